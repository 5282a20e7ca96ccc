// What this browser remembers of the games played in it. The games themselves are on the server.

import type { LevelInfo, LevelResult } from "./generated/server";
import type { ViewFrame } from "./net/wire";
import { keep, stored } from "./stored";

export type Played = Pick<ViewFrame, "game" | "turn" | "status"> & {
  id: string;
  level: Pick<LevelInfo, "pack" | "name" | "title" | "title_pl">;
  /** In Unix seconds. */
  last: number;
};

export type Best = LevelResult & { version: number | null };

type Named = Pick<LevelInfo, "pack" | "name" | "version">;

const MOST_PLAYED = 40;

/** Latest first. */
export const played = stored<Played[]>("played", []);
const bests = stored<Record<string, Best>>("bests", {});

export function notePlayed(id: string, view: Omit<Played, "id" | "last">): void {
  const { game, turn, status } = view;
  const { pack, name, title, title_pl } = view.level;
  const level = { pack, name, title, title_pl };
  const last = Math.floor(Date.now() / 1000);
  const others = played.peek().filter((other) => other.id !== id);
  for (const old of others.splice(MOST_PLAYED - 1)) keep(seenKey(old.id), undefined);
  played.value = [{ id, game, turn, status, level, last }, ...others];
}

export function forget(id: string): void {
  played.value = played.peek().filter((other) => other.id !== id);
  keep(seenKey(id), undefined);
}

/** Where a game's minimap is kept. */
export function seenKey(id: string): string {
  return `seen.${id}`;
}

/** The player's best win of this version of a level. */
export function bestOf(level: Named): Best | undefined {
  const best = bests.value[`${level.pack}/${level.name}`];
  return best?.version === level.version ? best : undefined;
}

/** A ranked win beats any that is not, and otherwise the fewer turns the better. */
export function noteWin(level: Named, result: LevelResult): void {
  const best = bestOf(level);
  const beats =
    !best || (best.ranked === result.ranked ? result.turns < best.turns : result.ranked);
  if (!level.pack || !beats) return;
  const entry = { ...result, version: level.version };
  bests.value = { ...bests.peek(), [`${level.pack}/${level.name}`]: entry };
}
