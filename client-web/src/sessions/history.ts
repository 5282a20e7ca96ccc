// What this browser remembers of the games played in it. The games themselves are on the server.

import { stored, writeStored } from "../browser/storage";
import type { LevelInfo, LevelResult } from "../generated/server";
import type { ViewFrame } from "../net/wire";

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

export function recordPlayed(id: string, view: Omit<Played, "id" | "last">): void {
  const { game, turn, status } = view;
  const { pack, name, title, title_pl } = view.level;
  const level = { pack, name, title, title_pl };
  const last = Math.floor(Date.now() / 1000);
  const others = played.peek().filter((other) => other.id !== id);
  for (const old of others.splice(MOST_PLAYED - 1)) writeStored(exploredKey(old.id), undefined);
  played.value = [{ id, game, turn, status, level, last }, ...others];
}

export function forget(id: string): void {
  played.value = played.peek().filter((other) => other.id !== id);
  writeStored(exploredKey(id), undefined);
}

/** The storage key of a game's explored cells. */
export function exploredKey(id: string): string {
  return `explored.${id}`;
}

/** The player's best win of this version of a level. */
export function bestOf(level: Named): Best | undefined {
  const best = bests.value[`${level.pack}/${level.name}`];
  return best?.version === level.version ? best : undefined;
}

/** Keeps the better win: a ranked one beats an unranked one, and otherwise fewer turns win. */
export function recordWin(level: Named, result: LevelResult): void {
  const best = bestOf(level);
  const beats =
    !best || (best.ranked === result.ranked ? result.turns < best.turns : result.ranked);
  if (!level.pack || !beats) return;
  const entry = { ...result, version: level.version };
  bests.value = { ...bests.peek(), [`${level.pack}/${level.name}`]: entry };
}
