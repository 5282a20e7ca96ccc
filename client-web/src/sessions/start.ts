import { navigate, url } from "../browser/router";
import { clock, nickname } from "../browser/settings";
import type { Clock } from "../generated/engine";
import type { Seated } from "../generated/server";
import { api } from "../net/api";

export type Start =
  | { level: string; pack: string | null; clock?: Clock }
  | { draft: string; clock?: Clock }
  | { invite: string };

/** A second click, while the first is on its way, must not start a second game. */
let starting: Promise<void> | undefined;

/** Starts a game under the player's nickname and clock, and opens it. Throws an `ApiError`. */
export function startGame(what: Start, { replace = false } = {}): Promise<void> {
  const timing = "invite" in what ? {} : { clock: clock.peek() };
  const json = { ...timing, ...what, nickname: nickname.peek().trim() };
  starting ??= api<Seated>(["sessions"], { json })
    .then(({ id }) => navigate(url("play", id), { replace }))
    .finally(() => {
      starting = undefined;
    });
  return starting;
}

/** Makes a new game of a save file, and opens it. Throws an `ApiError`. */
export async function restoreGame(file: Blob): Promise<void> {
  const { id } = await api<Seated>(["saves"], { body: file });
  navigate(url("play", id));
}
