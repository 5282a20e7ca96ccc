// What this browser remembers of the games played in it. The games themselves are on the server.

import { stored, writeStored } from "../browser/storage";
import type { LevelResult } from "../generated/protocol";
import type { LevelInfo } from "../generated/server";
import type { ViewFrame } from "../net/wire";

export type Played = Pick<ViewFrame, "game" | "turn" | "status"> & {
  id: string;
  level: Pick<LevelInfo, "pack" | "name" | "title" | "title_pl">;
  /** In Unix seconds. */
  last: number;
  /** It was started by "Try it" in the editor. */
  isTry?: boolean;
};

export type Best = LevelResult & { version: number | null };

type Named = Pick<LevelInfo, "pack" | "name" | "version">;

const MOST_PLAYED = 40;

/** Latest first. */
export const played = stored<Played[]>("played", []);
/** The game in which this browser last tried a level from its editor. */
export const tried = stored("tried", "");
const bests = stored<Record<string, Best>>("bests", {});

export function recordPlayed(id: string, view: Omit<Played, "id" | "last">): void {
  const { game, turn, status } = view;
  const { pack, name, title, title_pl } = view.level;
  const level = { pack, name, title, title_pl };
  const last = Math.floor(Date.now() / 1000);
  const isTry = tried.peek() === id || playedBefore(id)?.isTry;
  const others = played.peek().filter((other) => other.id !== id);
  played.value = [{ id, game, turn, status, level, last, isTry }, ...others];
  for (const old of surplus(played.peek())) forget(old.id);
}

export function playedBefore(id: string): Played | undefined {
  return played.peek().find((game) => game.id === id);
}

/**
 * The games to forget. Only the latest try from the editor is kept, and it takes no place from a
 * real game. If there are too many of those, the won ones go first, since they can't be continued.
 */
function surplus(games: Played[]): Played[] {
  const [latest, ...older] = games.filter(({ isTry }) => !isTry);
  const isWon = (game: Played): number => Number(game.status === "won");
  const byWorth = [latest ?? [], older.toSorted((a, b) => isWon(a) - isWon(b))].flat();
  return [...games.filter(({ isTry }) => isTry).slice(1), ...byWorth.slice(MOST_PLAYED)];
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
