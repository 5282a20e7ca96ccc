// Changes to a sketch. A sketch is never changed in place, so undo can keep the old ones.

import { clamp } from "../board/camera";
import type { Detail, Pos, Sketch, SketchedItem } from "../generated/engine";

export type Side = "up" | "down" | "left" | "right";
/** The first and last column and row of some cells. */
export type Area = { left: number; top: number; right: number; bottom: number };
/** A copied area, whose positions count from its own corner. */
export type Clip = { piece: Sketch; from: Pos };

export const MAX_SIDE = 1000;
export const STEPS: Record<Side, Pos> = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

export function emptySketch(width: number, height: number, symbol: string): Sketch {
  const texts = { title: null, title_pl: null, author: null, hint: null, hint_pl: null };
  const about = { ...texts, par: null, players: null };
  const cells = symbol.repeat(width * height);
  return {
    width,
    height,
    cells,
    details: [],
    start: null,
    items: [],
    goals: [],
    about,
    next: null,
  };
}

export function areaOf(a: Pos, b: Pos = a): Area {
  const [left, right] = [Math.min(a[0], b[0]), Math.max(a[0], b[0])];
  return { left, right, top: Math.min(a[1], b[1]), bottom: Math.max(a[1], b[1]) };
}

export function wholeOf({ width, height }: Sketch): Area {
  return areaOf([1, 1], [width, height]);
}

export function isIn({ left, top, right, bottom }: Area, [column, row]: Pos): boolean {
  return left <= column && column <= right && top <= row && row <= bottom;
}

export function nearestOn({ width, height }: Sketch, [column, row]: Pos): Pos {
  return [clamp(column, 1, width), clamp(row, 1, height)];
}

export function shifted([column, row]: Pos, [across, down]: Pos): Pos {
  return [column + across, row + down];
}

export function* cellsOf({ left, top, right, bottom }: Area): Generator<Pos> {
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) yield [column, row];
  }
}

/** The cells from one to another, so that a quick stroke has no gaps. */
export function* lineOf(from: Pos, to: Pos): Generator<Pos> {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.max(Math.abs(across), Math.abs(down));
  yield from;
  for (let step = 1; step <= steps; step++) {
    yield shifted(from, [Math.round((across * step) / steps), Math.round((down * step) / steps)]);
  }
}

/** The cells that can be reached from one, side by side, over its own symbol. */
export function* patchOf(sketch: Sketch, from: Pos): Generator<Pos> {
  const symbol = symbolAt(sketch, ...from);
  const seen = new Uint8Array(sketch.cells.length);
  const open = [from];
  for (let at = open.pop(); at; at = open.pop()) {
    if (symbolAt(sketch, ...at) !== symbol || seen[indexOf(sketch, at)]) continue;
    seen[indexOf(sketch, at)] = 1;
    yield at;
    for (const step of Object.values(STEPS)) open.push(shifted(at, step));
  }
}

function indexOf({ width }: Sketch, [column, row]: Pos): number {
  return (row - 1) * width + column - 1;
}

/** Nothing, off the board. */
export function symbolAt(sketch: Sketch, column: number, row: number): string | undefined {
  const { width, height, cells } = sketch;
  if (column < 1 || column > width || row < 1 || row > height) return undefined;
  return cells[(row - 1) * width + column - 1];
}

export function detailAt({ details }: Sketch, [column, row]: Pos): Detail | undefined {
  return details.find(({ at }) => at[0] === column && at[1] === row);
}

const itemsByCell = new WeakMap<SketchedItem[], Map<string, SketchedItem[]>>();

/** What lies on a cell, and what stands on its four edges. */
export function itemsAt({ items }: Sketch, at: Pos): SketchedItem[] {
  let cells = itemsByCell.get(items);
  if (!cells) {
    cells = new Map();
    for (const item of items) {
      for (const key of placesOf(item).map(String)) {
        if (!cells.get(key)?.push(item)) cells.set(key, [item]);
      }
    }
    itemsByCell.set(items, cells);
  }
  return cells.get(String(at)) ?? [];
}

/** An item's cell; or the two that a segment stands between, in reading order. */
export function placesOf({ at, side }: Pick<SketchedItem, "at" | "side">): [Pos] | [Pos, Pos] {
  if (!side) return [at];
  const other = shifted(at, STEPS[side as Side]);
  return side === "up" || side === "left" ? [other, at] : [at, other];
}

/** A working copy of a sketch. */
export class Edit {
  readonly items: Set<SketchedItem>;
  start: Sketch["start"];
  private readonly cells: Uint8Array;
  private readonly details: Map<number, Detail>;

  constructor(readonly base: Sketch) {
    this.cells = new TextEncoder().encode(base.cells);
    this.details = new Map(base.details.map((detail) => [indexOf(base, detail.at), detail]));
    this.items = new Set(base.items);
    this.start = base.start;
  }

  put(at: Pos, symbol: string, detail?: Omit<Detail, "at">): this {
    if (!symbolAt(this.base, ...at)) return this;
    const index = indexOf(this.base, at);
    this.cells[index] = symbol.charCodeAt(0);
    if (detail) this.details.set(index, { ...detail, at });
    else this.details.delete(index);
    return this;
  }

  replaceAll(symbol: string, by: string): this {
    const [from, to] = [symbol.charCodeAt(0), by.charCodeAt(0)];
    for (let index = this.cells.indexOf(from); index >= 0; index = this.cells.indexOf(from)) {
      this.cells[index] = to;
    }
    return this;
  }

  /** A segment takes the place of the one on its edge. Nothing goes off the board or on its rim. */
  add(item: SketchedItem): this {
    const places = placesOf(item);
    if (!places.every((at) => symbolAt(this.base, ...at))) return this;
    for (const old of item.side ? itemsAt(this.base, item.at) : []) {
      if (String(placesOf(old)) === String(places)) this.items.delete(old);
    }
    this.items.add(item);
    return this;
  }

  clear(area: Area, blank: string): this {
    for (const at of cellsOf(area)) this.put(at, blank);
    for (const item of this.items) if (isIn(area, item.at)) this.items.delete(item);
    return this;
  }

  done(): Sketch {
    const { base, start } = this;
    const [cells, details] = [new TextDecoder().decode(this.cells), [...this.details.values()]];
    const items = [...this.items];
    const sameItems = items.length === base.items.length && items.every(isAsIn(base.items));
    return { ...base, cells, details, start, items: sameItems ? base.items : items };
  }
}

function isAsIn<T>(list: T[]): (each: T, index: number) => boolean {
  return (each, index) => each === list[index];
}

export function isSame(a: Sketch, b: Sketch): boolean {
  return (
    a.cells === b.cells && JSON.stringify({ ...a, cells: 0 }) === JSON.stringify({ ...b, cells: 0 })
  );
}

export function copied(sketch: Sketch, area: Area): Clip {
  const { left, top, right, bottom } = area;
  const within = <T extends { at: Pos }>(things: T[]): T[] =>
    things
      .filter(({ at }) => isIn(area, at))
      .map((thing) => ({ ...thing, at: shifted(thing.at, [1 - left, 1 - top]) }));
  const piece = emptySketch(right - left + 1, bottom - top + 1, "");
  for (let row = top; row <= bottom; row++) {
    piece.cells += sketch.cells.slice(
      indexOf(sketch, [left, row]),
      indexOf(sketch, [right + 1, row]),
    );
  }
  const [details, items] = [within(sketch.details), within(sketch.items)];
  return { piece: { ...piece, details, items }, from: [left, top] };
}

/** A teleport that led into the copied area leads into the pasted one. */
export function pasted(sketch: Sketch, { piece, from }: Clip, corner: Pos): Sketch {
  const [offset, far]: [Pos, Pos] = [
    shifted(corner, [-1, -1]),
    [piece.width - 1, piece.height - 1],
  ];
  const edit = new Edit(sketch).clear(areaOf(corner, shifted(corner, far)), "?");
  for (const at of cellsOf(wholeOf(piece)))
    edit.put(shifted(at, offset), symbolAt(piece, ...at) ?? "?");
  for (const detail of piece.details) {
    let { to } = detail;
    if (to && isIn(areaOf(from, shifted(from, far)), to)) {
      const [column, row] = shifted(to, [corner[0] - from[0], corner[1] - from[1]]);
      // A target that is lost stays off the board, where the server will point it out.
      to = [Math.max(0, column), Math.max(0, row)];
    }
    edit.put(shifted(detail.at, offset), symbolAt(piece, ...detail.at) ?? "?", { ...detail, to });
  }
  for (const item of piece.items) edit.add({ ...item, at: shifted(item.at, offset) });
  return edit.done();
}

/** `anchor` is the part of the change, from 0 to 1, that falls on the left and on the top. */
export function resized(sketch: Sketch, [width, height]: Pos, anchor: Pos, blank: string): Sketch {
  const across = Math.trunc((width - sketch.width) * anchor[0]);
  const down = Math.trunc((height - sketch.height) * anchor[1]);
  const { about, next, goals, start } = sketch;
  const empty = { ...emptySketch(width, height, blank), about, next, goals };
  const moved = start && { ...start, at: nearestOn(empty, shifted(start.at, [across, down])) };
  return pasted({ ...empty, start: moved }, copied(sketch, wholeOf(sketch)), [
    across + 1,
    down + 1,
  ]);
}
