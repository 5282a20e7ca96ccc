import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { url } from "../browser/router";
import { aboutGame } from "../games";
import type { AdminLevel, AdminPack, AdminPacks, AdminVersion } from "../generated/server";
import { titleOf } from "../i18n";
import { adminRequest } from "../net/admin-token";
import { Failure } from "../ui/failure";
import { toastFailure } from "../ui/load";
import { type ListPage, ShowMore, usePages } from "../ui/pages";
import { isUnsolved, LevelDialog, solve, verdictOf } from "./level";
import { t } from "./words";

const PACKS_AT_ONCE = 20;
const LEVELS_AT_ONCE = 25;

/** Tells a level from all others, in any pack. */
const keyOf = ({ pack, name }: AdminLevel): string => `${pack}/${name.toLowerCase()}`;
const currentOf = ({ versions, current }: AdminLevel): AdminVersion | undefined =>
  versions.find(({ level }) => level.version === current);

async function packsWith(search: string, after?: string): Promise<ListPage<AdminPack>> {
  const query = { search, after, limit: PACKS_AT_ONCE };
  const page: AdminPacks = await (await adminRequest(["admin", "packs"], { query })).json();
  return { items: page.packs, next: page.next };
}

async function levelsOf(
  pack: string,
  search: string,
  after?: string,
): Promise<ListPage<AdminLevel>> {
  // One more than is shown tells whether there are more.
  const query = { pack, search, after, limit: LEVELS_AT_ONCE + 1 };
  const levels: AdminLevel[] = await (await adminRequest(["admin", "levels"], { query })).json();
  const last = levels.length > LEVELS_AT_ONCE && levels[LEVELS_AT_ONCE - 1];
  return { items: levels.slice(0, LEVELS_AT_ONCE), next: last ? keyOf(last) : null };
}

/** Everything is loaded again when the number of `uploads` changes. */
export function Levels({ uploads }: { uploads: number }): JSX.Element {
  const [search, setSearch] = useState("");
  const words = search.trim();
  const packs = usePages((after) => packsWith(words, after), [words, uploads]);

  return (
    <section class="card stack" aria-label={t("levels.title")}>
      <div class="spread">
        <h2>{t("levels.title")}</h2>
        <input
          type="search"
          aria-label={t("levels.search")}
          placeholder={t("levels.search")}
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      </div>
      <Failure of={packs} />
      {packs.value?.length === 0 && <p class="muted">{t("levels.none")}</p>}
      <div>
        {packs.value?.map((pack) => (
          <Pack key={pack.name} pack={pack} search={words} uploads={uploads} />
        ))}
      </div>
      <ShowMore onClick={packs.showMore} />
    </section>
  );
}

type PackProps = { pack: AdminPack; search: string; uploads: number };

function Pack(props: PackProps): JSX.Element {
  const { name, count, builtin } = props.pack;
  const [listed, setListed] = useState(!props.pack.unlisted);
  async function list(listed: boolean): Promise<void> {
    setListed(listed);
    const sent = adminRequest(["packs", name, "listed"], { method: "PUT", json: { listed } });
    if (!(await toastFailure(sent))) setListed(!listed);
  }
  const isSearching = props.search !== "";
  const [isOpen, setOpen] = useState(false);
  useEffect(() => setOpen(isSearching), [isSearching]);
  return (
    <details
      class="pack"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        {name} <small>{t("levels.count", { count })}</small>{" "}
        {builtin && <span class="badge">{t("levels.builtin")}</span>}{" "}
        {!listed && <span class="badge">{t("levels.unlisted")}</span>}
      </summary>
      {isOpen && (
        <div class="row">
          <label class="check grow">
            <input type="checkbox" checked={listed} onChange={() => list(!listed)} />
            {t("levels.listed")}
          </label>
          <a href={url("pack", name)}>{t("levels.page")}</a>
        </div>
      )}
      {isOpen && <PackLevels {...props} />}
    </details>
  );
}

function PackLevels({ pack: { name }, search, uploads }: PackProps): JSX.Element {
  const pages = usePages((after) => levelsOf(name, search, after), [name, search, uploads]);
  const [opened, setOpened] = useState<AdminLevel>();
  const levels = pages.value ?? [];
  const versions = levels.flatMap((level) => (level.retired ? [] : (currentOf(level) ?? [])));
  return (
    <>
      <Failure of={pages} />
      {levels.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>{t("levels.level")}</th>
              <th class="roomy-only">{t("levels.version")}</th>
              <th class="roomy-only">{t("levels.warnings")}</th>
              <th>{t("levels.verdict")}</th>
              <th>{t("levels.plays")}</th>
              <th class="roomy-only">{t("levels.wins")}</th>
            </tr>
          </thead>
          <tbody>
            {levels.map((level) => (
              <Row key={level.name} level={level} onOpen={() => setOpened(level)} />
            ))}
          </tbody>
        </table>
      )}
      <ShowMore onClick={pages.showMore} />
      <SolveAll versions={versions.filter(isUnsolved)} onChange={pages.reload} />
      {opened && (
        <LevelDialog
          level={levels.find((level) => keyOf(level) === keyOf(opened)) ?? opened}
          onChange={pages.reload}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}

function Row({ level, onOpen }: { level: AdminLevel; onOpen: () => void }): JSX.Element | null {
  const version = currentOf(level);
  if (!version) return null;
  const { game, width, height } = version.level;
  const title = titleOf(version.level);
  return (
    <tr>
      <th scope="row">
        <button type="button" class="plain level-link" onClick={onOpen}>
          <span>{title}</span> {level.retired && <span class="badge">{t("levels.retired")}</span>}
          <small>
            {title !== level.name && `${level.name} · `}
            {aboutGame(game, "name")} · {width}&nbsp;×&nbsp;{height}
          </small>
        </button>
      </th>
      <td class="roomy-only">
        {t("levels.of", { current: level.current, all: level.versions.length })}
      </td>
      <td class="roomy-only">{version.warnings.length}</td>
      <td class={version.verdict ?? "muted"}>{verdictOf(version)}</td>
      <td>{version.plays}</td>
      <td class="roomy-only">{version.wins}</td>
    </tr>
  );
}

/** Runs the solver on one level after another, until it is stopped or out of view. */
function SolveAll({
  versions,
  onChange,
}: {
  versions: AdminVersion[];
  onChange: () => void;
}): JSX.Element | null {
  const [isRunning, setRunning] = useState(false);
  const queue = useRef(versions);
  queue.current = versions;
  useEffect(() => {
    let isWanted = isRunning;
    async function run(): Promise<void> {
      for (const version of queue.current) {
        if (!isWanted || !(await toastFailure(solve(version)))) break;
        onChange();
      }
      if (isWanted) setRunning(false);
    }
    run();
    return () => {
      isWanted = false;
    };
  }, [isRunning]);
  if (versions.length === 0) return null;
  return (
    <button type="button" onClick={() => setRunning(!isRunning)}>
      {t(isRunning ? "levels.stop" : "levels.solve-all", { number: versions.length })}
    </button>
  );
}
