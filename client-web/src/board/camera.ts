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

/** The shot that shows most of the window and least beyond the board. `span` is in cells. */
export function frame(span: Size, window: Window, focus: Pos, board: Size): Shot {
  const [left, top, width, height] = window;
  return {
    x: middleOf(span.width, left, width, focus[0], board.width),
    y: middleOf(span.height, top, height, focus[1], board.height),
    left,
    top,
  };
}

function middleOf(span: number, start: number, length: number, at: number, board: number): number {
  if (span >= board) return 1 + board / 2;
  if (span < length) return clamp(at + 0.5, start + span / 2, start + length - span / 2);
  const rim = Math.min(FRAME / 2, (span - length) / 2);
  return clamp(start + length / 2, 1 - rim + span / 2, 1 + board + rim - span / 2);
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
