// Taking what this browser remembers from before it had a profile into the profile.

import type { Adoption } from "../generated/server";
import { deadlineFor, request } from "../net/api";
import { ensureProfile, refreshMe } from "../profile/me";
import { forgetBests, unownedBests } from "./bests";
import { disowned } from "./disowned";
import { markOwned, unownedGames } from "./history";

/** The most items that the server takes in one list. */
const AT_ONCE = 50;

/** Adopts these games, and the stars if he wants them. The rest is disowned. Throws an `ApiError`. */
export async function adopt(sessions: string[], withStars: boolean): Promise<void> {
  const remembered = withStars ? [...unownedBests.peek()] : [];
  const bests = remembered.map(([key, { version, turns }]) => {
    const [pack = "", name = ""] = key.split("/");
    return { pack, name, version: version ?? 0, turns };
  });
  await ensureProfile();
  for (let from = 0; from < Math.max(sessions.length, bests.length); from += AT_ONCE) {
    const part = <T>(list: T[]): T[] => list.slice(from, from + AT_ONCE);
    const json: Adoption = { sessions: part(sessions), bests: part(bests) };
    await request(["me", "adoptions"], { json, signal: deadlineFor(0) });
  }
  await refreshMe();
  markOwned(sessions);
  forgetBests(remembered.map(([key]) => key));
  disownTheRest();
}

export function disownTheRest(): void {
  const games = unownedGames.peek().map(({ id }) => id);
  const wins = [...unownedBests.peek().values()].map(({ replay }) => replay);
  disowned.value = [...disowned.peek(), ...games, ...wins];
}
