// Cells, their sides, and rectangles of cells.

import { clamp } from "../board/camera";
import type { Pos } from "../generated/engine";

export type Side = "up" | "down" | "left" | "right";
export type Size = { width: number; height: number };
/** A rectangle of cells, given by its first and last column and row. */
export type Area = { left: number; top: number; right: number; bottom: number };

export const STEPS: Record<Side, Pos> = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

export function areaOf(a: Pos, b: Pos = a): Area {
  const [left, right] = [Math.min(a[0], b[0]), Math.max(a[0], b[0])];
  return { left, right, top: Math.min(a[1], b[1]), bottom: Math.max(a[1], b[1]) };
}

export function wholeOf({ width, height }: Size): Area {
  return { left: 1, top: 1, right: width, bottom: height };
}

export function isIn({ left, top, right, bottom }: Area, [column, row]: Pos): boolean {
  return left <= column && column <= right && top <= row && row <= bottom;
}

export function nearestOn({ width, height }: Size, [column, row]: Pos): Pos {
  return [clamp(column, 1, width), clamp(row, 1, height)];
}

export function shifted([column, row]: Pos, [across, down]: Pos): Pos {
  return [column + across, row + down];
}

export function shiftedArea({ left, top, right, bottom }: Area, offset: Pos): Area {
  return areaOf(shifted([left, top], offset), shifted([right, bottom], offset));
}

/** The cell's place in reading order, from 0. */
export function indexOf({ width }: Size, [column, row]: Pos): number {
  return (row - 1) * width + column - 1;
}

export function* cellsOf({ left, top, right, bottom }: Area): Generator<Pos> {
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) yield [column, row];
  }
}

/** The cell edges that enclose an area, cell by cell in reading order. */
export function* outlineOf({ left, top, right, bottom }: Area): Generator<[Pos, Side]> {
  for (const at of cellsOf({ left, top, right, bottom })) {
    if (at[1] === top) yield [at, "up"];
    if (at[1] === bottom) yield [at, "down"];
    if (at[0] === left) yield [at, "left"];
    if (at[0] === right) yield [at, "right"];
  }
}

/** The cells on a straight line, so that a quick stroke has no gaps. */
export function* lineOf(from: Pos, to: Pos): Generator<Pos> {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.max(Math.abs(across), Math.abs(down));
  yield from;
  for (let step = 1; step <= steps; step++) {
    yield shifted(from, [Math.round((across * step) / steps), Math.round((down * step) / steps)]);
  }
}
