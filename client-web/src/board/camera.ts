import type { Pos, Window } from "../generated/engine";

/** What the canvas shows: the point of the board in its middle, and the window's corner. */
export type Camera = { x: number; y: number; left: number; top: number };
export type Size = { width: number; height: number };

/** In CSS pixels. */
const CELL = { smallest: 24, cropped: 28, largest: 76 };
/** A board of this size is a puzzle to be thought about as a whole, so it is never cropped. */
const PUZZLE: Size = { width: 16, height: 14 };
/** A cropped board shrinks its cells, as far as they may, to show this many each way. */
const FEWEST_CELLS = 13;
/** The space for the board's frame, in cells. It is left out on a small canvas. */
const FRAME = 0.6;
/** For land that covers the canvas: sizes of a cell in CSS pixels, and the other two in cells. */
const COVERING = { smallest: 34, largest: 96, fewestCells: 7.8, clearance: 3 };
/** The milliseconds in which the camera covers about two thirds of the way to its goal. */
const LAG = 110;

export function isPuzzleSized({ width, height }: Size): boolean {
  return width <= PUZZLE.width && height <= PUZZLE.height;
}

/** The size of a cell. The window is cropped if its cells would be too small, unless `whole`. */
export function cellSize(canvas: Size, [, , columns, rows]: Window, whole: boolean): number {
  const fit = (spare: number): number =>
    Math.min(canvas.width / (columns + spare), canvas.height / (rows + spare), CELL.largest);
  if (fit(FRAME) >= CELL.smallest) return fit(FRAME);
  const shorterSide = Math.min(canvas.width, canvas.height);
  const cropped = clamp(shorterSide / FEWEST_CELLS, CELL.smallest, CELL.cropped);
  const isPuzzle = isPuzzleSized({ width: columns, height: rows });
  return whole || isPuzzle || fit(0) >= CELL.smallest ? fit(0) : cropped;
}

/** The size of a cell where the window should cover the canvas, as far as cells stay a good size. */
export function coveringCellSize(canvas: Size, window: Window, whole: boolean): number {
  const sizes = [canvas.width / window[2], canvas.height / window[3]];
  const shorterSide = Math.min(canvas.width, canvas.height);
  const largest = Math.min(shorterSide / COVERING.fewestCells, COVERING.largest);
  if (whole) return Math.min(...sizes, largest);
  return Math.max(COVERING.smallest, Math.min(Math.max(...sizes), largest));
}

/** Moves a camera so that a cell is clear of the canvas's edges, where buttons lie over the land. */
export function keepClear(camera: Camera, span: Size, [column, row]: Pos): Camera {
  const middle = (now: number, space: number, at: number): number => {
    const play = Math.max(0, space / 2 - COVERING.clearance);
    return clamp(now, at + 0.5 - play, at + 0.5 + play);
  };
  const [x, y] = [middle(camera.x, span.width, column), middle(camera.y, span.height, row)];
  return { ...camera, x, y };
}

/** The window that a player at this cell would have. */
export function windowAround([column, row]: Pos, [, , width, height]: Window, board: Size): Window {
  const start = (middle: number, length: number, limit: number): number =>
    clamp(middle - Math.floor(length / 2), 1, limit - length + 1);
  return [start(column, width, board.width), start(row, height, board.height), width, height];
}

/** Centres the window if it fits, and otherwise the given cell. `span` is in cells. */
export function cameraOn(
  span: Size,
  [left, top, width, height]: Window,
  [column, row]: Pos,
): Camera {
  const middle = (space: number, start: number, length: number, at: number): number =>
    space >= length
      ? start + length / 2
      : clamp(at + 0.5, start + space / 2, start + length - space / 2);
  const x = middle(span.width, left, width, column);
  return { x, y: middle(span.height, top, height, row), left, top };
}

/** The camera after `elapsed` milliseconds. It snaps to a goal that is very near or very far. */
export function glide(camera: Camera, goal: Camera, elapsed: number): Camera {
  const keys = ["x", "y", "left", "top"] as const;
  const gap = Math.max(...keys.map((key) => Math.abs(goal[key] - camera[key])));
  if (gap < 0.01 || gap > 30) return goal;
  const share = 1 - Math.exp(-elapsed / LAG);
  const next = { ...camera };
  for (const key of keys) next[key] += (goal[key] - camera[key]) * share;
  return next;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
