// Browsing the shelf. The search and the order are kept in the page's address, so that Back and a
// copied link lead to the same list.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { url } from "../browser/router";
import { shelfMode } from "../browser/site";
import { aboutGame, gameNames } from "../games";
import type { ShelfPage } from "../generated/server";
import { api } from "../net/api";
import { ShelfCard } from "../screens/cards";
import { Failure } from "../ui/failure";
import { Icon } from "../ui/icon";
import { DeadEnd, Page } from "../ui/page";
import { ShowMore, usePages } from "../ui/pages";
import { Segments } from "../ui/segments";
import { t } from "./words";
import "./style.css";

const SORTS = ["new", "liked", "hard"] as const;
const GAMES = ["", ...gameNames];
/** In milliseconds after the last key. */
const SEARCH_DELAY = 200;

export default function Shelf(): JSX.Element {
  const given = new URLSearchParams(location.search);
  const [typed, setTyped] = useState(given.get("search") ?? "");
  const [search, setSearch] = useState(typed);
  const [sort, setSort] = useState(SORTS.find((sort) => sort === given.get("sort")) ?? "new");
  const [game, setGame] = useState(GAMES.find((game) => game === given.get("game")) ?? "");

  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), SEARCH_DELAY);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => {
    const chosen = Object.entries({ search, game, sort: sort === "new" ? "" : sort });
    const address = new URL(url("shelf"));
    address.search = `${new URLSearchParams(chosen.filter(([, value]) => value))}`;
    history.replaceState(null, "", address);
  }, [search, sort, game]);
  const levels = usePages(
    async (after) => {
      const page = await api<ShelfPage>(["shelf"], { query: { search, sort, game, after } });
      return { items: page.levels, next: page.next };
    },
    [search, sort, game],
  );

  if (shelfMode === "off") return <DeadEnd title={t("code.shelf-off")} />;
  return (
    <Page title={t("title")}>
      <div class="stack shelf">
        <div class="row">
          <h1 class="grow">{t("title")}</h1>
          <a class="button" href={url("shelf", "mine")}>
            {t("mine.title")}
          </a>
          <a class="button primary" href={url("editor")}>
            <Icon name="pencil" /> {t("draw")}
          </a>
        </div>
        <p class="muted">{t("lead")}</p>
        <div class="row filters">
          <input
            type="search"
            aria-label={t("search")}
            placeholder={t("search")}
            maxLength={100}
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
          <Segments
            label={t("game")}
            choices={GAMES}
            value={game}
            nameOf={(game) => (game ? aboutGame(game, "name") : t("all"))}
            onValue={setGame}
          />
          <Segments
            label={t("sort.title")}
            choices={SORTS}
            value={sort}
            nameOf={(sort) => t(`sort.${sort}`)}
            onValue={setSort}
          />
        </div>
        <Failure of={levels} />
        <p role="status">{levels.value?.length === 0 && t(search || game ? "none" : "empty")}</p>
        <ul class="cards">
          {levels.value?.map((level) => (
            <ShelfCard key={level.id} level={level} />
          ))}
        </ul>
        <ShowMore onClick={levels.showMore} />
      </div>
    </Page>
  );
}
