import type { JSX } from "preact";
import { type ScreenProps, url } from "../browser/router";
import type { ListedLevel } from "../generated/server";
import { t } from "../i18n";
import { api } from "../net/api";
import { PUZZLES_PACK } from "../play/collection";
import { bestOf } from "../sessions/history";
import { useLoad } from "../ui/load";
import { DeadEnd, Page, Pending } from "../ui/page";
import { LevelCard } from "./front/campaigns";
import { MedalCounts, namesOf } from "./front/chapters";

/** One chapter of the puzzles: the numbered one, or else the first that is not finished. */
export default function Puzzles({ parts: [number] }: ScreenProps): JSX.Element {
  const loaded = useLoad(
    () => api<ListedLevel[]>(["levels"], { query: { pack: PUZZLES_PACK } }),
    [],
  );
  const all = loaded.value;
  if (!all) return <Pending of={loaded} />;
  const firsts = all.filter(({ stage }) => stage === 1);
  const chapters = firsts.map(({ name }) => all.filter(({ campaign }) => campaign === name));
  const unfinished = chapters.find((levels) => !levels.every(bestOf)) ?? chapters[0];
  const levels = number ? chapters[Number(number) - 1] : unfinished;
  if (!levels) return <DeadEnd title={t("page.missing")} />;
  const { name, ideas } = namesOf(levels);

  return (
    <Page title={name}>
      <div class="stack">
        <nav class="chapter-tabs" aria-label={t("front.puzzles")}>
          {chapters.map((each, index) => (
            <a
              key={each[0]?.name}
              class={each === levels ? "button primary" : "button"}
              href={url("puzzles", index + 1)}
              aria-current={each === levels ? "page" : undefined}
            >
              {index + 1} <span class="wide-only">{namesOf(each).name}</span>
            </a>
          ))}
        </nav>
        <div class="row chapter-heading">
          <div class="grow">
            <h1>{name}</h1>
            <p class="muted">{ideas}</p>
          </div>
          <MedalCounts levels={levels} />
        </div>
        <ol class="cards puzzles">
          {levels.map((level) => (
            <LevelCard key={level.name} level={level} numbered />
          ))}
        </ol>
        <small>{t("medal.explained")}</small>
      </div>
    </Page>
  );
}
