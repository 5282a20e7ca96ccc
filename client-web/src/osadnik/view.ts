import type { Pos } from "../generated/engine";
import type {
  Dir,
  Edge,
  Event,
  Item,
  Move,
  Offer,
  Recipe,
  Scene,
  Terrain,
  You,
} from "../generated/osadnik";
import { TERRAIN } from "../generated/osadnik-book";
import { isSame, keyOf, type View } from "../net/view";

export type Osadnik = { you: You; scene: Scene; event: Event; move: Move };
export type OsadnikView = View<Osadnik>;
export type Open = Extract<Offer, { move: Move }>;

export const STEPS: Record<Dir, Pos> = { left: [-1, 0], up: [0, -1], down: [0, 1], right: [1, 0] };
export const DIRS = Object.keys(STEPS) as Dir[];

export function isOpen(offer: Offer): offer is Open {
  return "move" in offer;
}

export function openOffer({ you }: OsadnikView, id: string): Open | undefined {
  return you.offers.filter(isOpen).find((offer) => offer.id === id);
}

export function beside([column, row]: Pos, dir: Dir): Pos {
  return [column + STEPS[dir][0], row + STEPS[dir][1]];
}

export function distance(a: Pos, b: Pos): number {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
}

export function terrainAt({ cells }: OsadnikView, at: Pos): Terrain {
  return TERRAIN[cells.get(keyOf(...at)) ?? ""] ?? "grass";
}

/** The cells of the window, nearest to the player first. */
export function cellsAround({ window: [left, top, width, height], you }: OsadnikView): Pos[] {
  const cell = (_: unknown, n: number): Pos => [left + (n % width), top + Math.floor(n / width)];
  const cells = Array.from({ length: width * height }, cell);
  return cells.sort((a, b) => distance(a, you.at) - distance(b, you.at));
}

export function lyingAt({ ground }: OsadnikView, at: Pos): Item[] {
  return ground.filter((item) => isSame(item.at, at));
}

/** What can be picked up, by cell: from the ground, or from a settler who is long away. */
export function takeable({ ground, unattended = [] }: OsadnikView): (Item & { at: Pos })[] {
  return [
    ...ground,
    ...unattended.flatMap(({ at, items }) => items.map((item) => ({ ...item, at }))),
  ];
}

/** The items, and all that is inside them. */
export function unpacked(items: Item[]): Item[] {
  return items.flatMap((item) => [item, ...unpacked(item.contents ?? [])]);
}

export function atHand(view: OsadnikView): Item[] {
  return unpacked([...view.you.carried, ...lyingAt(view, view.you.at)]);
}

/** Without the contents of containers, unless they are `unpacked`. */
export function massOf(items: Item[]): number {
  return Math.round(items.reduce((sum, { mass }) => sum + mass, 0) * 1e6) / 1e6;
}

/** The items in groups of equal keys, in the order of each group's first. */
export function grouped<T>(items: T[], key: (item: T) => string | number): [T, ...T[]][] {
  const groups = new Map<string | number, [T, ...T[]]>();
  for (const item of items) {
    if (!groups.get(key(item))?.push(item)) groups.set(key(item), [item]);
  }
  return [...groups.values()];
}

/** Names the edge between two neighbouring cells, in whichever order they are given. */
export function edgeKey(a: Pos, b: Pos): string {
  return `${a[0] + b[0]},${a[1] + b[1]}`;
}

export function edgeAt({ edges }: OsadnikView, at: Pos, dir: Dir): Edge | undefined {
  const key = edgeKey(at, beside(at, dir));
  return edges.find(({ between }) => edgeKey(...between) === key);
}

/** Eating, drinking and sprinkling, which use a thing up and make nothing. */
export function isConsuming({ id }: Recipe): boolean {
  return /^(eat|drink|sprinkle)-/.test(id);
}
