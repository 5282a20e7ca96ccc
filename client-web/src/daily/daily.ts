import { useEffect } from "preact/hooks";
import { navigate, url } from "../browser/router";
import type { Daily } from "../generated/server";
import { api } from "../net/api";
import { type Best, bestOf, played } from "../sessions/history";
import { startGame } from "../sessions/start";
import { type Loaded, toastFailure, useLoad } from "../ui/load";
import { followTheClock, today } from "./dates";

export const DAILY_PACK = "zbieracz-daily";

/** The puzzle of this date, or else of today. */
export function useDaily(date = today.value): Loaded<Daily> {
  useEffect(followTheClock, []);
  // A win changes the streak, and so does becoming another person.
  const isSolved = winOn(date) !== undefined;
  return useLoad(() => api<Daily>(["daily", date]), [date, isSolved]);
}

export function winOn(date: string): Best | undefined {
  return bestOf({ pack: DAILY_PACK, name: date, version: 1 });
}

/** The ID of the player's unfinished game of this puzzle. */
export function gameOf({ pack, name }: Daily): string | undefined {
  return played.value.find(
    ({ level, status }) => status !== "won" && level.pack === pack && level.name === name,
  )?.id;
}

/** Goes on with the player's game of this puzzle, or starts one. */
export function playDaily(daily: Daily): void {
  const game = gameOf(daily);
  if (game) navigate(url("play", game));
  else toastFailure(startGame({ level: daily.name, pack: daily.pack, clock: "turns" }));
}
