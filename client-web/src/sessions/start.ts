import { navigate, url } from "../browser/router";
import { clock } from "../browser/settings";
import type { Clock } from "../generated/engine";
import type { Setting } from "../generated/osadnik";
import type { Seated } from "../generated/server";
import { api } from "../net/api";
import { ensureProfile, firstNickname, me } from "../profile/me";

export type Start =
  | { level: string; pack: string | null; clock?: Clock }
  | { draft: string; clock?: Clock }
  | { year: { seed?: number; setting: Setting } }
  | { invite: string }
  | { contest: string; number: number; resume: boolean };

/** A second click, while the first is on its way, must not start a second game. */
let starting: Promise<void> | undefined;

/** Makes sure of the profile and its nickname. Gives the nickname, if no profile can carry it. */
async function introduce(): Promise<string | undefined> {
  await ensureProfile();
  return me.peek() ? undefined : firstNickname.peek();
}

/** Starts a game under the player's nickname and clock, and opens it. Throws an `ApiError`. */
export function startGame(what: Start, { replace = false } = {}): Promise<void> {
  const timing = "invite" in what || "contest" in what ? {} : { clock: clock.peek() };
  starting ??= introduce()
    .then((nickname) => api<Seated>(["sessions"], { json: { ...timing, ...what, nickname } }))
    .then(({ id }) => navigate(url("play", id), { replace }))
    .finally(() => {
      starting = undefined;
    });
  return starting;
}

/** Makes a new game of a save file, and opens it. Throws an `ApiError`. */
export async function restoreGame(file: Blob): Promise<void> {
  await introduce();
  const { id } = await api<Seated>(["saves"], { body: file });
  navigate(url("play", id));
}
