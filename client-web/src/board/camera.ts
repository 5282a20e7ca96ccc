import type { Pos, Window } from "../generated/engine";

/** What the canvas shows: the point of the board in its middle, and the lit window's corner. */
export type Shot = { x: number; y: number; left: number; top: number };
export type Size = { width: number; height: number };

/** In CSS pixels. */
const CELL = { smallest: 24, cropped: 28, largest: 76 };
/** The cells' worth of room that is left for the board's frame, if there is any to spare. */
const FRAME = 0.6;
/** The milliseconds in which the camera makes up about two thirds of its lag. */
const LAG = 110;

/** The size of a cell: the whole window if it fits or `whole` insists, and else a crop of it. */
export function cellSize(canvas: Size, [, , columns, rows]: Window, whole: boolean): number {
  const fit = (spare: number): number =>
    Math.min(canvas.width / (columns + spare), canvas.height / (rows + spare), CELL.largest);
  if (fit(FRAME) >= CELL.smallest) return fit(FRAME);
  return whole || fit(0) >= CELL.smallest ? fit(0) : CELL.cropped;
}

/** The window that a player at this cell would have. */
export function windowAround([column, row]: Pos, [, , width, height]: Window, board: Size): Window {
  const start = (middle: number, length: number, limit: number): number =>
    clamp(middle - Math.floor(length / 2), 1, limit - length + 1);
  return [start(column, width, board.width), start(row, height, board.height), width, height];
}

/** The shot that centres the window, or crops it around the focus. `span` is in cells. */
export function frame(span: Size, [left, top, width, height]: Window, [column, row]: Pos): Shot {
  const middle = (room: number, start: number, length: number, at: number): number =>
    room >= length
      ? start + length / 2
      : clamp(at + 0.5, start + room / 2, start + length - room / 2);
  const x = middle(span.width, left, width, column);
  return { x, y: middle(span.height, top, height, row), left, top };
}

/** The shot after some milliseconds of gliding; `goal` itself once it is there, or far away. */
export function glide(shot: Shot, goal: Shot, elapsed: number): Shot {
  const keys = ["x", "y", "left", "top"] as const;
  const gap = Math.max(...keys.map((key) => Math.abs(goal[key] - shot[key])));
  if (gap < 0.01 || gap > 30) return goal;
  const share = 1 - Math.exp(-elapsed / LAG);
  const next = { ...shot };
  for (const key of keys) next[key] += (goal[key] - shot[key]) * share;
  return next;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
