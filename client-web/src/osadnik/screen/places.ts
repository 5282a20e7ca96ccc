// Keeps things in their places on the screen, so that a second tap never meets something else.

import type { Item } from "../../generated/osadnik";
import { ITEMS } from "../../generated/osadnik-book";
import { grouped } from "../view";

/** Items that share a slot. */
export type Like = [Item, ...Item[]];

/** Rounded down, so that the first wear shows, but never to 0. */
export function shownQuality(like: Like): number {
  const sum = like.reduce((total, { quality }) => total + quality, 0);
  return Math.max(1, Math.floor(sum / like.length));
}

/** Items with the same key share a slot. Tools must be equally worn, and containers empty. */
function likeness(item: Item): string | number {
  const { id, kind, capacity, contents } = item;
  if (contents?.length) return id;
  return [kind, capacity, ITEMS[kind].wear > 0 && shownQuality([item])].join();
}

export function likeItems(items: Item[]): Like[] {
  return grouped(items, likeness);
}

/** Things stay in their slots. What has gone leaves a hole, and what is new takes the first hole. */
export function keepSlots(before: (Like | undefined)[], items: Item[]): (Like | undefined)[] {
  const unplaced = new Set(likeItems(items));
  const groupOf = new Map(
    [...unplaced].flatMap((like) => like.map(({ id }) => [id, like] as const)),
  );
  const slots = before.map((old) => {
    const like = old?.map(({ id }) => groupOf.get(id)).find((each) => each && unplaced.has(each));
    if (like) unplaced.delete(like);
    return like;
  });
  for (const like of unplaced)
    slots[slots.includes(undefined) ? slots.indexOf(undefined) : slots.length] = like;
  return slots;
}

/** Rows stay in their order. One that has gone is kept and marked, and new ones go last. */
export function keepRows<Row extends { id: string }>(
  before: Row[],
  now: Row[],
): (Row & { isGone?: true })[] {
  const kept = before.map(
    (old) => now.find(({ id }) => id === old.id) ?? { ...old, isGone: true as const },
  );
  return [...kept, ...now.filter(({ id }) => before.every((old) => old.id !== id))];
}
