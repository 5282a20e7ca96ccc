// What the screen shows of a year: the day, the settler's body, the dangers, and the spring.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import type { Body, Calendar, Score } from "../../generated/osadnik";
import { YEAR } from "../../generated/osadnik-book";
import { Dialog } from "../../ui/dialog";
import { FIRE, spriteOf } from "../art";
import { tree } from "../art/growth";
import { boar, heart, moon, snowflake, sun, wolf } from "../art/year-figures";
import { countdownOf, dateOf } from "../describe-year";
import type { OsadnikView } from "../view";
import { t } from "../words";
import { PAUSE } from "./keys";

const GAUGES = [
  ["health", heart],
  ["food", spriteOf("bread")],
  ["warmth", FIRE],
] as const;

type Props = { year: Calendar; body?: Body; turn: number };

export function YearCard({ year, body, turn }: Props): JSX.Element {
  const share = (at: number): string =>
    `${(100 * (at - year.dawn)) / (year.next_dawn - year.dawn)}%`;
  const dangers = [
    year.boars > 0 &&
      ([boar(false), t("year.boars-today", { number: year.boars }), year.boars] as const),
    year.wolves > 0 &&
      ([wolf(false), t("year.wolves-tonight", { number: year.wolves }), year.wolves] as const),
    year.frost && ([snowflake, t("year.frost-tonight"), ""] as const),
  ].filter((danger) => danger !== false);

  return (
    <section class="year-card" aria-label={t("year.title")}>
      <div class="date">
        <Drawing sprite={year.phase === "night" ? moon : sun} size={26} />
        <p class="grow">
          <b>{dateOf(year)}</b>
          <small>
            {year.number > 1 && `${t("year.number", { number: year.number })} · `}
            {countdownOf(year, turn)}
          </small>
        </p>
        {dangers.map(([sprite, label, number]) => (
          <span key={label} class="danger-sign" role="img" aria-label={label} title={label}>
            <Drawing sprite={sprite} size={24} />
            <b>{number}</b>
          </span>
        ))}
      </div>
      <div
        class="day"
        style={{ "--dusk": share(year.dusk), "--night": share(year.night), "--now": share(turn) }}
      />
      <div class="gauges">
        {body &&
          GAUGES.map(([what, sprite]) => {
            const isFalling = what === "warmth" && body.cooling;
            const label = t(`year.${what}`) + (isFalling ? `, ${t("year.cooling")}` : "");
            return (
              <span
                key={what}
                class={body[what] < YEAR.low ? `gauge ${what} low` : `gauge ${what}`}
                title={label}
              >
                <Drawing sprite={isFalling ? snowflake : sprite} size={20} />
                <progress max={100} value={body[what]} aria-label={label} />
                <b aria-hidden="true">{body[what]}</b>
              </span>
            );
          })}
      </div>
    </section>
  );
}

/** Opens when a year ends before the player's eyes. Later, the journal has the score. */
export function Spring({ view: { year, status } }: { view: OsadnikView }): JSX.Element | null {
  const [greeted, setGreeted] = useState(year?.number ?? 1);
  if (year && year.number < greeted) setGreeted(year.number);
  if (!year?.score || year.number <= greeted || status !== "playing") return null;
  const close = (): void => setGreeted(year.number);
  return (
    <Dialog title={t("year.spring")} class="ending spring" onClose={close} interrupts pause={PAUSE}>
      <div class="blossoms">
        {[tree(1, "spring"), sun, tree(1, "spring")].map((sprite, index) => (
          <Drawing key={index} sprite={sprite} size={72} />
        ))}
      </div>
      <p>{t("year.spring-means", { number: year.number - 1 })}</p>
      <ScoreTable score={year.score} />
      <button type="button" class="primary" onClick={close}>
        {t("year.go-on")}
      </button>
    </Dialog>
  );
}

export function ScoreTable({ score, caption }: { score: Score; caption?: string }): JSX.Element {
  return (
    <table class="score">
      {caption && <caption>{caption}</caption>}
      <tbody>
        {score.parts.map(({ part, count, points }) => (
          <tr key={part}>
            <th scope="row">{t(`year.part.${part}`)}</th>
            <td>{count}</td>
            <td>+{points}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{t("year.total")}</th>
          <td colSpan={2}>{score.total}</td>
        </tr>
      </tfoot>
    </table>
  );
}
