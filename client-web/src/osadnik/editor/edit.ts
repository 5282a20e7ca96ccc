// Osadnik's part of the editor's document: the start, the items and the goals.

import { type Clip, Edit, EditRefused } from "../../document/edit";
import {
  type Area,
  indexOf,
  isIn,
  nearestOn,
  type Side,
  type Size,
  STEPS,
  shifted,
  shiftedArea,
  wholeOf,
} from "../../document/geometry";
import type { LevelDocument } from "../../document/level-document";
import type { Pos, Sketch } from "../../generated/engine";
import { MAX_ITEMS } from "../../generated/osadnik-book";
import { t } from "../words";

export type Land = LevelDocument & Pick<Sketch, "start" | "items" | "goals" | "year">;
/** An item that lies on a cell, or with a `side` a segment that stands on an edge. */
export type Item = Land["items"][number];

export const GRASS = "T";
export const DEFAULT_CARRY_LIMIT = 35;

/** An item's cell, or the two cells that a segment stands between, in reading order. */
export function cellsOfItem({ at, side }: Item): [Pos] | [Pos, Pos] {
  if (!side) return [at];
  const other = shifted(at, STEPS[side as Side]);
  return side === "up" || side === "left" ? [other, at] : [at, other];
}

/** A segment on an area's outline belongs to the area, from whichever side it was drawn. */
function touches(area: Area, item: Item): boolean {
  return cellsOfItem(item).some((at) => isIn(area, at));
}

function isInside(area: Area, item: Item): boolean {
  return cellsOfItem(item).every((at) => isIn(area, at));
}

const itemsByCell = new WeakMap<Item[], Map<number, Item[]>>();

/** What lies on a cell, and what stands on its four edges. */
export function itemsAt({ items }: Land, at: Pos): Item[] {
  // An item may be off the board, so the board's own width would give two cells one key.
  const keyOf = (at: Pos): number => indexOf({ width: 2 ** 17, height: 1 }, at);
  let index = itemsByCell.get(items);
  if (!index) {
    index = new Map();
    for (const item of items) {
      for (const key of cellsOfItem(item).map(keyOf)) {
        if (!index.get(key)?.push(item)) index.set(key, [item]);
      }
    }
    itemsByCell.set(items, index);
  }
  return index.get(keyOf(at)) ?? [];
}

export class LandEdit extends Edit<Land> {
  private readonly items: Set<Item>;
  private start: Land["start"];
  private goals: Land["goals"];
  private year: Land["year"];

  constructor(base: Land) {
    super(base, GRASS);
    this.items = new Set(base.items);
    this.start = base.start;
    this.goals = base.goals;
    this.year = base.year;
  }

  /** Switches the year's rules on, unless they are on already. */
  withYear(): this {
    this.year ??= { setting: "gentle" };
    return this;
  }

  moveStart(at: Pos): this {
    this.start = { at, limit: this.start?.limit ?? DEFAULT_CARRY_LIMIT };
    return this;
  }

  /** A segment replaces the one on its edge. Nothing is put off the board or on its outer edge. */
  add(item: Item): this {
    if (!isInside(wholeOf(this.size), item)) return this;
    for (const old of item.side ? itemsAt(this.base, item.at) : []) {
      if (String(cellsOfItem(old)) === String(cellsOfItem(item))) this.items.delete(old);
    }
    if (this.items.add(item).size <= MAX_ITEMS) return this;
    throw new EditRefused(t("editor.too-many", { most: MAX_ITEMS }));
  }

  /** Removes the cell's items. If it has none, its segments. If it has neither, its terrain. */
  override erase(at: Pos): this {
    const all = itemsAt(this.base, at);
    const lying = all.filter(({ side }) => !side);
    for (const item of lying.length > 0 ? lying : all) this.items.delete(item);
    return all.length > 0 ? this : super.erase(at);
  }

  override clear(area: Area): this {
    for (const item of this.items) if (touches(area, item)) this.items.delete(item);
    return super.clear(area);
  }

  /** A segment on the outline of the pasted area stays, unless the copy has one on that edge. */
  override paste(clip: Clip<Land>, offset: Pos): this {
    const covered = shiftedArea(clip.area, offset);
    for (const item of this.items) if (isInside(covered, item)) this.items.delete(item);
    for (const item of clip.level.items) {
      if (touches(clip.area, item)) this.add({ ...item, at: shifted(item.at, offset) });
    }
    return super.paste(clip, offset);
  }

  override resize(size: Size, offset: Pos): this {
    if (this.start) this.moveStart(nearestOn(size, shifted(this.start.at, offset)));
    this.goals = this.goals.map((goal) =>
      goal.at ? { ...goal, at: nearestOn(size, shifted(goal.at, offset)) } : goal,
    );
    this.items.clear();
    return super.resize(size, offset);
  }

  /** Keeps the same list of items if none has changed, so that its index and memory are shared. */
  override done(): Land {
    const [items, old] = [[...this.items], this.base.items];
    const isSame = items.length === old.length && items.every((item, i) => item === old[i]);
    return {
      ...super.done(),
      start: this.start,
      goals: this.goals,
      year: this.year,
      items: isSame ? old : items,
    };
  }
}
