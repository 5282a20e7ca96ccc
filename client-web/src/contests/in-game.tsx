// What the play screen shows of the contest that its game belongs to.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { url } from "../browser/router";
import type { ContestGame, ContestView } from "../generated/server";
import { startGame } from "../sessions/start";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { TimeLeft } from "./clock";
import { useContestFeed } from "./feed";
import { t } from "./words";
import "./style.css";

type Props = { game: ContestGame };

/** Opens his unfinished game of that level, or else a new one. */
export function playLevel(contest: string, number: number): void {
  toastFailure(startGame({ contest, number, resume: true }));
}

/** In a race, both scores. Otherwise his place, once he has one. */
function standingOf({ race, standings, you, entrant_count }: ContestView): string {
  if (!you) return "";
  const other = race && standings.find(({ id }) => id !== you.id);
  if (other) return `${you.won} : ${other.won}`;
  return you.won > 0 ? t("place-short", { place: you.place, all: entrant_count }) : "";
}

type BarProps = Props & {
  /** The game belongs to this browser's profile. */
  isOwn: boolean;
  isPlaying: boolean;
};

/** For the top bar: the time left and his place, as a link to the contest's page. */
export function Bar({ game, isOwn, isPlaying }: BarProps): JSX.Element {
  const feed = useContestFeed(game.code);
  const contest = feed.contest.value;
  const [isDismissed, dismiss] = useState(false);
  const isRemoved = isOwn && contest !== undefined && !contest.you;
  const isOver = isRemoved || contest?.status === "ended" || feed.error.value?.status === 404;
  const page = url("contest", game.code);
  return (
    <>
      <a class="button contest-bar" href={page} title={t("back")}>
        <Icon name="trophy" />
        <span class="visually-hidden">{t("back")}</span>
        {contest && !isOver && <TimeLeft feed={feed} contest={contest} />}
        {contest && <span data-testid="place">{standingOf(contest)}</span>}
      </a>
      {isOver && isPlaying && !isDismissed && (
        <Dialog title={t(isRemoved ? "removed" : "over")} onClose={() => dismiss(true)} interrupts>
          <a class="button primary" href={page}>
            <Icon name="trophy" /> {t(isRemoved ? "back" : "see-results")}
          </a>
        </Dialog>
      )}
    </>
  );
}

/** The ways on, after a win. The buttons stay in their places while the standings change. */
export function AfterWin({ game: { code, number } }: Props): JSX.Element {
  const contest = useContestFeed(code).contest.value;
  const levels = contest?.you?.levels ?? [];
  const others = levels.map((_, index) => ((number + index) % levels.length) + 1).slice(0, -1);
  const next = others.find((other) => levels[other - 1]?.turns == null);
  const isRunning = contest?.status === "running";
  const goesOn = isRunning && next !== undefined;
  return (
    <>
      {goesOn && (
        <button type="button" class="primary" onClick={() => playLevel(code, next)}>
          {t("next-level")} <Icon name="right" />
        </button>
      )}
      <a class={goesOn ? "button" : "button primary"} href={url("contest", code)}>
        <Icon name="trophy" /> {t("standings")}
      </a>
      {isRunning && (
        <button type="button" onClick={() => playLevel(code, number)}>
          <Icon name="restart" /> {t("improve")}
        </button>
      )}
    </>
  );
}
