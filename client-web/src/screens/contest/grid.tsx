// The standings: a row for each entrant, and a column for each level.

import type { JSX } from "preact";
import { url } from "../../browser/router";
import { type ContestProps, useNow } from "../../contests/feed";
import { t } from "../../contests/words";
import type { ContestView, Standing } from "../../generated/server";
import { t as common, titleOf } from "../../i18n";
import { Icon } from "../../ui/icon";
import { Moderate } from "../../ui/moderate";

/** A longer table is cut into several, which stand side by side on a wide screen. */
const MOST_ROWS = 16;
const MOST_TABLES = 2;

type Props = ContestProps & {
  /** Given for the organiser. */
  onEntrant?: (entrant: Standing) => void;
};

export function minutesOn({ on_since_ms }: Standing, now: number): number {
  return Math.max(0, Math.floor((now - (on_since_ms ?? now)) / 60_000));
}

export function Grid({ feed, contest, onEntrant }: Props): JSX.Element {
  const now = useNow(feed, 5000);
  const { standings, you, levels } = contest;
  const rows = you && !standings.some(({ id }) => id === you.id) ? [...standings, you] : standings;
  const tables = rows.length > MOST_ROWS && levels.length <= 8 ? MOST_TABLES : 1;
  const size = Math.ceil(rows.length / tables);
  return (
    <div class="contest-grid">
      {Array.from({ length: tables }, (_, table) => (
        <section
          key={table}
          class="card"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          tabIndex={0}
          aria-label={`${t("standings")} ${table + 1}`}
        >
          <table>
            <thead>
              <tr>
                <th scope="col">#</th>
                <th scope="col">{t("grid.name")}</th>
                {levels.map((level, index) => (
                  <th key={index} scope="col" class="level" title={titleOf(level)}>
                    {index + 1}
                  </th>
                ))}
                <th scope="col">{t("grid.turns")}</th>
              </tr>
            </thead>
            <tbody>
              {rows.slice(table * size, (table + 1) * size).map((entrant) => (
                <Row key={entrant.id} {...{ contest, entrant, now, onEntrant }} />
              ))}
            </tbody>
          </table>
        </section>
      ))}
    </div>
  );
}

type RowProps = Pick<Props, "onEntrant"> & { contest: ContestView; entrant: Standing; now: number };

function Row({ contest, entrant, now, onEntrant }: RowProps): JSX.Element {
  const name = nameOfEntrant(entrant);
  return (
    <tr class={entrant.id === contest.you?.id ? "you" : undefined}>
      <td class="place">
        <Moderate of={{ entrant: entrant.id }} name={entrant.nickname} />
        {entrant.won > 0 ? entrant.place : ""}
      </td>
      <th scope="row">
        {onEntrant ? (
          <button type="button" class="plain" onClick={() => onEntrant(entrant)}>
            {name}
          </button>
        ) : (
          name
        )}
      </th>
      {entrant.levels.map((_, index) => (
        <td key={index} class="level">
          <Cell {...{ contest, entrant, now }} number={index + 1} />
        </td>
      ))}
      <td>{entrant.won > 0 ? entrant.turns : ""}</td>
    </tr>
  );
}

export function nameOfEntrant({ nickname, bot }: Standing): string {
  return (nickname || common("anonymous")) + (bot ? ` (${t("bot")})` : "");
}

/** The organiser's link names the entrant and not his room, since her screen is seen by all. */
function Cell({
  contest,
  entrant,
  now,
  number,
}: RowProps & { number: number }): JSX.Element | null {
  const level = entrant.levels[number - 1];
  if (!level) return null;
  const isOn = contest.status === "running" && entrant.on_level === number;
  const state = level.turns !== null ? "won" : isOn ? "on" : "tried";
  const minutes = minutesOn(entrant, now);
  const label = t(`grid.${state}`, {
    name: entrant.nickname,
    number,
    turns: level.turns ?? 0,
    minutes,
  });
  const content = {
    won: level.turns,
    on: minutes > 0 && minutes < 100 ? `${minutes}′` : <Icon name="play" />,
    tried: "·",
  }[state];
  const watch = contest.organiser && url("contest", contest.code, entrant.id, number);
  const href = contest.status === "ended" && level.replay ? url("replay", level.replay) : watch;
  const look = { class: `cell ${state}${isOn ? " now" : ""}`, title: label, "aria-label": label };
  return href ? (
    <a {...look} href={href}>
      {content}
    </a>
  ) : (
    <span {...look} role="img">
      {content}
    </span>
  );
}
