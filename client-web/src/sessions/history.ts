// The player's games: his profile's, and any others that were opened in this browser.

import { computed } from "@preact/signals";
import { readStored, stored, writeStored } from "../browser/storage";
import type { LevelInfo, SeatOwner, SessionInfo } from "../generated/server";
import { request } from "../net/api";
import type { ViewFrame } from "../net/wire";
import { me } from "../profile/me";
import { disowned, isDisowned } from "./disowned";

export { type Best, bestOf, hasWonIn, playTheSame } from "./bests";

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
  /** The first release did not store it. Its games had no owner. */
  owner?: SeatOwner;
};

const MOST_PLAYED = 40;

/** The games that were opened here, the latest first. */
const opened = stored<Played[]>("played", []);
/** The game in which this browser last tried a level from its editor. */
export const tried = stored("tried", "");
/** The device that this browser was when it noted `opened`. */
const lastDevice = stored("device", "");

/** Latest first. */
export const played = computed((): Played[] => {
  const own = me.value?.games ?? [];
  // The profile knows which games it has, unless the server could not be asked.
  const isListed = ({ id, owner }: Played): boolean =>
    own.some((game) => game.id === id) ||
    (owner === "you" ? me.value === undefined : !isDisowned(id));
  const here = opened.value.filter(isListed).map((game) => {
    const now = own.find(({ id }) => id === game.id);
    const hasGoneOn = now && (now.turn !== game.turn || now.level.name !== game.level.name);
    return { ...game, ...now, last: hasGoneOn ? now.last : game.last };
  });
  const elsewhere = own.filter(({ id }) => !here.some((game) => game.id === id));
  return [...here, ...elsewhere].sort((a, b) => b.last - a.last);
});

/** Those that the profile could adopt. */
export const unownedGames = computed(() =>
  played.value.filter(
    ({ id, owner = "nobody" }) =>
      owner === "nobody" && !me.value?.games.some((game) => game.id === id),
  ),
);

// Whoever uses the browser next must not find the games of the profile that has left it.
me.subscribe((profile) => {
  if (profile === undefined) return;
  if (lastDevice.peek() !== "" && lastDevice.peek() !== profile?.device) {
    for (const { id, owner = "nobody" } of opened.peek()) if (owner !== "nobody") dropNote(id);
    disowned.value = [];
  }
  lastDevice.value = profile?.device ?? "";
});

export function recordPlayed(
  { id, room, owner }: Pick<SessionInfo, "id" | "room" | "owner">,
  view: Pick<ViewFrame, "game" | "turn" | "status" | "level">,
): void {
  const { game, turn, status } = view;
  const { pack, name, title, title_pl, stage } = view.level;
  const level = { pack, name, title, title_pl };
  const now = { id, room, game, turn, status, level, last: Math.floor(Date.now() / 1000) };
  const isTry = tried.peek() === id || playedBefore(id)?.isTry;
  const others = <T extends { id: string }>(games: T[]): T[] => games.filter((it) => it.id !== id);
  const profile = me.peek();
  if (owner === "you" && profile === null) return;
  if (owner === "you" && profile) me.value = { ...profile, games: [now, ...others(profile.games)] };
  opened.value = [{ ...now, stage, isTry, owner }, ...others(opened.peek())];
  for (const old of surplus(opened.peek())) {
    if (old.isTry) hide(old.id).catch(() => {});
    else dropNote(old.id);
  }
}

/** For games that the profile has just adopted. Any that it was refused are another's. */
export function markOwned(ids: string[]): void {
  const ownerOf = (id: string): SeatOwner =>
    me.peek()?.games.some((game) => game.id === id) ? "you" : "another";
  opened.value = opened
    .peek()
    .map((game) => (ids.includes(game.id) ? { ...game, owner: ownerOf(game.id) } : game));
}

/** The game that he has in the room to which an invite leads. */
export function playedIn(room: string, invite: string): Played | undefined {
  // The first release stored no rooms, but it kept the session that the last invite gave.
  const joined = readStored<Record<string, string>>("joined")?.[invite];
  return played.peek().find((game) => game.room === room || game.id === joined);
}

/** As this browser last saw it. */
export function playedBefore(id: string): Played | undefined {
  return opened.peek().find((game) => game.id === id);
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

function dropNote(id: string): void {
  opened.value = opened.peek().filter((other) => other.id !== id);
  writeStored(exploredKey(id), undefined);
  writeStored(logKey(id), undefined);
}

/** Takes a game off the list in this browser. That is enough for a game that no longer exists. */
export function forget(id: string): void {
  dropNote(id);
  const profile = me.peek();
  if (profile?.games.some((game) => game.id === id))
    me.value = { ...profile, games: profile.games.filter((game) => game.id !== id) };
}

/** Takes a game off the list on all his devices. Throws an `ApiError`. */
export async function hide(id: string): Promise<void> {
  if (me.peek()?.games.some((game) => game.id === id))
    await request(["me", "games", id], { method: "DELETE" });
  forget(id);
}

/** A game that was taken off the list comes back when its owner opens it. */
export function unhide({ id, owner }: SessionInfo): void {
  const isHidden = owner === "you" && !me.peek()?.games.some((game) => game.id === id);
  if (isHidden) request(["me", "games", id], { method: "PUT" }).catch(() => {});
}

/** The storage key of a game's explored cells. */
export function exploredKey(id: string): string {
  return `explored.${id}`;
}

/** The storage key of a game's log. */
export function logKey(id: string): string {
  return `log.${id}`;
}
