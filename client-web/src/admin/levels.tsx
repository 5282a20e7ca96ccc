import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { aboutGame } from "../games";
import type { AdminLevel, AdminVersion } from "../generated/server";
import { titleOf } from "../i18n";
import type { Loaded } from "../ui/load";
import { toastFailure } from "../ui/load";
import { Failure, isUnsolved, LevelDialog, solve, verdictOf } from "./level";
import { t } from "./words";

/** Tells a level from all others, in any pack. */
const keyOf = ({ pack, name }: AdminLevel): string => `${pack}/${name.toLowerCase()}`;
const currentOf = ({ versions, current }: AdminLevel): AdminVersion | undefined =>
  versions.find(({ level }) => level.version === current);

export function Levels({ of: levels }: { of: Loaded<AdminLevel[]> }): JSX.Element {
  const [search, setSearch] = useState("");
  const [opened, setOpened] = useState<string>();
  const words = search.trim().toLowerCase();
  const packs = new Map<string, AdminLevel[]>();
  for (const level of levels.value ?? []) {
    const titles = level.versions.map((version) => titleOf(version.level));
    if (![keyOf(level), ...titles].some((text) => text.toLowerCase().includes(words))) continue;
    if (!packs.get(level.pack)?.push(level)) packs.set(level.pack, [level]);
  }
  const level = levels.value?.find((level) => keyOf(level) === opened);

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
      <Failure of={levels} />
      {levels.value && packs.size === 0 && <p class="muted">{t("levels.none")}</p>}
      <div>
        {[...packs].map(([name, list]) => (
          <Pack
            key={name}
            name={name}
            levels={list}
            isSearching={words !== ""}
            onOpen={(level) => setOpened(keyOf(level))}
            onChange={levels.reload}
          />
        ))}
      </div>
      {level && (
        <LevelDialog level={level} onChange={levels.reload} onClose={() => setOpened(undefined)} />
      )}
    </section>
  );
}

type PackProps = {
  name: string;
  levels: AdminLevel[];
  isSearching: boolean;
  onOpen: (level: AdminLevel) => void;
  onChange: () => void;
};

function Pack({ name, levels, isSearching, onOpen, onChange }: PackProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => setOpen(isSearching), [isSearching]);
  const versions = levels.flatMap((level) => (level.retired ? [] : (currentOf(level) ?? [])));
  return (
    <details
      class="pack"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        {name} <small>{t("levels.count", { count: levels.length })}</small>{" "}
        {levels[0]?.builtin && <span class="badge">{t("levels.builtin")}</span>}
      </summary>
      {isOpen && (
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
              <Row key={level.name} level={level} onOpen={() => onOpen(level)} />
            ))}
          </tbody>
        </table>
      )}
      {isOpen && <SolveAll versions={versions.filter(isUnsolved)} onChange={onChange} />}
    </details>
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
