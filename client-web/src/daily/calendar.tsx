import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { url } from "../browser/router";
import { t as common } from "../i18n";
import { IconButton } from "../ui/icon";
import { winOn } from "./daily";
import { monthFrom, today, weeksOf } from "./dates";
import { inWords, t } from "./words";

/** A month of puzzles, from the date `first` to today, with what the player has earned on each. */
export function Calendar({ shown, first }: { shown: string; first: string }): JSX.Element {
  const [month, setMonth] = useState(monthFrom(shown, 0));
  const weeks = weeksOf(month);
  return (
    <section class="card calendar" aria-label={t("calendar")}>
      <div class="spread">
        <IconButton
          class="quiet"
          icon="left"
          label={t("earlier")}
          disabled={month <= first}
          onClick={() => setMonth(monthFrom(month, -1))}
        />
        <h2 aria-live="polite">{inWords(month, { month: "long", year: "numeric" })}</h2>
        <IconButton
          class="quiet"
          icon="right"
          label={t("later")}
          disabled={monthFrom(month, 1) > today.value}
          onClick={() => setMonth(monthFrom(month, 1))}
        />
      </div>
      <table>
        <thead>
          <tr>
            {weeks[1]?.map((date = "") => (
              <th key={date}>{inWords(date, { weekday: "short" })}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {weeks.map((week) => (
            <tr key={week.join()}>
              {week.map((date, weekday) => (
                <td key={date ?? weekday}>
                  {date && (
                    <Day {...{ date, shown }} hasPuzzle={first <= date && date <= today.value} />
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

type DayProps = { date: string; shown: string; hasPuzzle: boolean };

function Day({ date, shown, hasPuzzle }: DayProps): JSX.Element {
  const [number, win] = [Number(date.slice(8)), winOn(date)];
  if (!hasPuzzle) return <span class="muted">{number}</span>;
  const medals = win?.medals ?? [];
  const earned = medals.map((medal) => common(`medal.${medal}`)).join(", ") || t("helped");
  return (
    <a
      href={url("daily", date)}
      class={win && "solved"}
      aria-current={date === shown ? "page" : undefined}
      aria-label={win ? `${inWords(date)}: ${earned}` : inWords(date)}
    >
      {number}
      <span>
        {medals.map((medal) => (
          <i key={medal} class={`medal earned for-${medal}`} />
        ))}
      </span>
    </a>
  );
}
