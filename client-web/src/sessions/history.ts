// What this browser remembers of the games played in it. The games themselves are on the server.

import { readStored, stored, writeStored } from "../browser/storage";
import type { LevelResult } from "../generated/protocol";
import type { LevelInfo, SessionInfo } from "../generated/server";
import type { ViewFrame } from "../net/wire";

export type Played = Pick<ViewFrame, "game" | "turn" | "status"> & {
  id: string;
  level: Pick<LevelInfo, "pack" | "name" | "title" | "title_pl">;
  /** The first release stored neither of these. */
  room?: string;
  stage?: number;
  /** In Unix seconds. */
  last: number;
  /** It was started by "Try it" in the editor. */
  isTry?: boolean;
};

type Versioned = Pick<LevelInfo, "version" | "same_board">;
type Named = Versioned & Pick<LevelInfo, "pack" | "name">;

export type Best = LevelResult & Versioned;

const MOST_PLAYED = 40;

/** Latest first. */
export const played = stored<Played[]>("played", []);
/** The game in which this browser last tried a level from its editor. */
export const tried = stored("tried", "");
const bests = stored<Record<string, Best>>("bests", {});

export function recordPlayed(
  { id, room }: Pick<SessionInfo, "id" | "room">,
  view: Pick<ViewFrame, "game" | "turn" | "status" | "level">,
): void {
  const { game, turn, status } = view;
  const { pack, name, title, title_pl, stage } = view.level;
  const level = { pack, name, title, title_pl };
  const last = Math.floor(Date.now() / 1000);
  const isTry = tried.peek() === id || playedBefore(id)?.isTry;
  const others = played.peek().filter((other) => other.id !== id);
  played.value = [{ id, room, game, turn, status, level, stage, last, isTry }, ...others];
  for (const old of surplus(played.peek())) forget(old.id);
}

/** The game that this browser has in the room to which an invite leads. */
export function playedIn(room: string, invite: string): Played | undefined {
  // The first release stored no rooms, but it kept the session that the last invite gave.
  const joined = readStored<Record<string, string>>("joined")?.[invite];
  return played.peek().find((game) => game.room === room || game.id === joined);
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

/** Whether two versions of a level have the same board. The older may not know of the newer. */
export function playTheSame(a: Versioned, b: Versioned): boolean {
  const lists = (one: Versioned, other: Versioned): boolean =>
    (one.same_board ?? []).some((version) => version === other.version);
  return a.version === b.version || lists(a, b) || lists(b, a);
}

/** The player's best win of this level's board, in whichever version he won it. */
export function bestOf(level: Named): Best | undefined {
  const best = bests.value[`${level.pack}/${level.name}`];
  return best && playTheSame(best, level) ? best : undefined;
}

export function hasWonIn(pack: string | null): boolean {
  return Object.keys(bests.value).some((key) => key.startsWith(`${pack}/`));
}

/** Whether his best is of a newer version that has another board. */
export function hasWonNewerVersion(level: Named): boolean {
  const newest = bests.peek()[`${level.pack}/${level.name}`]?.version ?? 0;
  return newest > (level.version ?? 0) && !bestOf(level);
}

/**
 * Keeps the better win: a ranked one beats an unranked one, and otherwise fewer turns win.
 * Another player's result is ignored.
 */
export function recordWin(level: Named, result: LevelResult): void {
  const { replay, turns, points, ranked, player } = result;
  const best = bestOf(level);
  const beats = !best || (best.ranked === ranked ? turns < best.turns : ranked);
  if (!level.pack || !beats || player !== undefined) return;
  const entry = {
    replay,
    turns,
    points,
    ranked,
    version: level.version,
    same_board: level.same_board,
  };
  bests.value = { ...bests.peek(), [`${level.pack}/${level.name}`]: entry };
}
