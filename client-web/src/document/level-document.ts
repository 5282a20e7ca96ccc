// What the editor edits. This file has what all games' documents share; each game adds its own keys
// in its `editor/` folder. A document is never changed in place, so undo can keep the old ones.

import type { Detail, Pos, Sketch } from "../generated/engine";
import { indexOf, type Size, STEPS, shifted } from "./geometry";

/** More about a cell than its symbol says. A game may add keys. */
export type CellDetail = Pick<Detail, "at" | "typed">;

export type LevelDocument = Pick<Sketch, "width" | "height" | "cells" | "about"> & {
  details: CellDetail[];
};

export const MAX_SIDE = 1000;
/** The symbol of a cell that the server could not read. */
export const UNREADABLE = "?";

export function filledDocument({ width, height }: Size, symbol: string): LevelDocument {
  const texts = { title: null, title_pl: null, author: null, hint: null, hint_pl: null };
  const puzzle = { best: null, theme: null, spoiler: null, spoiler_pl: null, free_undo: false };
  const about = { ...texts, ...puzzle, par: null, players: null };
  return { width, height, cells: symbol.repeat(width * height), details: [], about };
}

/** Gives `undefined` for a cell that is off the board. */
export function symbolAt(level: LevelDocument, column: number, row: number): string | undefined {
  const { width, height, cells } = level;
  if (column < 1 || column > width || row < 1 || row > height) return undefined;
  return cells[(row - 1) * width + column - 1];
}

/** The cells that a fill covers: those with the symbol of `from` that are joined to it by sides. */
export function* connectedCells(level: LevelDocument, from: Pos): Generator<Pos> {
  const symbol = symbolAt(level, ...from);
  const visited = new Uint8Array(level.cells.length);
  const [pending, steps] = [[from], Object.values(STEPS)];
  for (let at = pending.pop(); at; at = pending.pop()) {
    if (symbolAt(level, ...at) !== symbol || visited[indexOf(level, at)]) continue;
    visited[indexOf(level, at)] = 1;
    yield at;
    for (const step of steps) pending.push(shifted(at, step));
  }
}

export function isSame(a: LevelDocument, b: LevelDocument): boolean {
  const others = new Map(Object.entries(b));
  return Object.entries(a).every(([key, value]) => {
    const other = others.get(key);
    return value === other || JSON.stringify(value) === JSON.stringify(other);
  });
}

/** Roughly how many bytes a document's cells and lists take, in memory or as JSON. */
export function bytesOf(level: LevelDocument): number {
  const lists = Object.values(level).filter(Array.isArray);
  return lists.reduce((sum, list) => sum + 40 * list.length, level.cells.length);
}
