// The player's best wins. His profile has those of its own games, and the browser keeps the others.

import { computed } from "@preact/signals";
import { stored } from "../browser/storage";
import type { LevelResult } from "../generated/protocol";
import type { LevelInfo, Win } from "../generated/server";
import { me } from "../profile/me";
import { isDisowned } from "./disowned";

type Versioned = Pick<LevelInfo, "version" | "same_board">;
type Named = Versioned & Pick<LevelInfo, "pack" | "name">;

export type Best = Versioned &
  Pick<Win, "turns" | "ranked" | "replay"> &
  Partial<Pick<Win, "points" | "medals" | "hinted" | "first_won">>;

/** By `PACK/NAME`. */
const storedBests = stored<Record<string, Best>>("bests", {});

/** Those that no profile has taken, by `PACK/NAME`. */
export const unownedBests = computed(() => {
  const all = Object.entries(storedBests.value);
  return new Map(all.filter(([, { replay }]) => !isDisowned(replay)));
});

const ownWins = computed(() => {
  const byLevel = new Map<string, Best[]>();
  for (const win of me.value?.wins ?? [])
    byLevel.set(keyOf(win), [...(byLevel.get(keyOf(win)) ?? []), win]);
  return byLevel;
});

function keyOf({ pack, name }: Pick<Named, "pack" | "name">): string {
  return `${pack}/${name}`;
}

/** Whether two versions of a level have the same board. The older may not know of the newer. */
export function playTheSame(a: Versioned, b: Versioned): boolean {
  const lists = (one: Versioned, other: Versioned): boolean =>
    (one.same_board ?? []).some((version) => version === other.version);
  return a.version === b.version || lists(a, b) || lists(b, a);
}

/** The player's best win of this level's board, in whichever version he won it. */
export function bestOf(level: Named): Best | undefined {
  const own = ownWins.value.get(keyOf(level))?.find((win) => playTheSame(win, level));
  const unowned = unownedBestOf(level);
  return own && unowned ? better(own, unowned) : (own ?? unowned);
}

function unownedBestOf(level: Named): Best | undefined {
  const best = unownedBests.value.get(keyOf(level));
  return best && playTheSame(best, level) ? best : undefined;
}

/** A ranked win beats an unranked one, and otherwise fewer turns win. It gets the medals of both. */
function better(old: Best, other: Best): Best {
  const beats = old.ranked === other.ranked ? other.turns < old.turns : other.ranked;
  const medals = [...new Set([old, other].flatMap((win) => win.medals ?? []))];
  return { ...(beats ? other : old), medals, first_won: old.first_won };
}

export function hasWonIn(pack: string | null): boolean {
  const keys = [...ownWins.value.keys(), ...unownedBests.value.keys()];
  return keys.some((key) => key.startsWith(`${pack}/`));
}

/** Whether the browser's best is of a newer version that has another board. */
export function hasWonNewerVersion(level: Named): boolean {
  const newest = storedBests.peek()[keyOf(level)]?.version ?? 0;
  return newest > (level.version ?? 0) && !unownedBestOf(level);
}

/** For a game that is not the profile's. Another player's result is ignored. */
export function recordWin(level: Named, result: LevelResult): void {
  const { replay, turns, points, ranked, medals, player } = result;
  if (!level.pack || player !== undefined) return;
  const { version, same_board } = level;
  const [old, win] = [
    unownedBestOf(level),
    { replay, turns, points, ranked, medals, version, same_board },
  ];
  storedBests.value = { ...storedBests.peek(), [keyOf(level)]: old ? better(old, win) : win };
}

export function forgetBests(keys: string[]): void {
  const kept = Object.entries(storedBests.peek()).filter(([key]) => !keys.includes(key));
  storedBests.value = Object.fromEntries(kept);
}
