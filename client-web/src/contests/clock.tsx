import type { JSX } from "preact";
import { type ContestProps, useNow } from "./feed";
import { clockOf, t } from "./words";

/** The clock turns red for this many milliseconds at the end. */
const HURRY = 30_000;

export function TimeLeft({ feed, contest }: ContestProps): JSX.Element {
  const left = (contest.ends_ms ?? 0) - useNow(feed);
  return (
    <span class={left < HURRY ? "time-left hurry" : "time-left"} role="timer">
      <span class="visually-hidden">{t("time-left")} </span>
      {clockOf(left)}
    </span>
  );
}

export function Countdown({ feed, contest }: ContestProps): JSX.Element {
  const left = (contest.starts_ms ?? 0) - useNow(feed, 100);
  return (
    <div class="countdown">
      <p role="status">{t("starts-in")}</p>
      <b role="timer">{left < 60_000 ? Math.max(1, Math.ceil(left / 1000)) : clockOf(left)}</b>
    </div>
  );
}
