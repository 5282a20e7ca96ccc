// What a game supplies so that its board can be drawn.

import type { Pos } from "../generated/engine";
import type { GameTypes, Moment, Prediction, View } from "../net/view";
import type { Pen } from "./pen";

/** A game's pictures. They need no running game, so the editor uses them too. */
export interface Art {
  /** The code of the cells that frames leave out. */
  blank: string;
  /** The code that fills a puzzle's picture beside and above its board. */
  surround?: string;
  /**
   * Draws the cell [column, row] with its ground. `codeAt` gives the code of any cell, or
   * `undefined` if it is off the board or unexplored. In the editor a code is any file symbol,
   * such as a start or a troll, without its brackets.
   */
  cell(pen: Pen, column: number, row: number, codeAt: CodeAt): void;
  /** One colour for a cell, on the minimap and wherever cells are too small to draw. */
  tint(code: string, dark: boolean): string;
}

export type CodeAt = (column: number, row: number) => string | undefined;

/** Draws what stands on the cells. The state is already final, so animations can be cut short. */
export interface Animator<K extends GameTypes = GameTypes> {
  /**
   * Starts the animation and sounds of a new moment, and gives the milliseconds until the player's
   * own figure is at rest. Times are `performance.now()`. Under `reducedMotion`, nothing slides.
   */
  begin(moment: Moment<K>, now: number): number;
  /** As `begin`, for a move that is not answered yet. The figure then waits where the move ends. */
  predict(prediction: Prediction<K>, now: number): number;
  /** The predictions were wrong, so the figure glides back. A moment may `begin` at the same time. */
  withdraw(now: number): void;
  /** Draws over the cells, and says whether anything still moves. If not, drawing stops. */
  draw(pen: Pen, now: number): boolean;
  /** Whether something flickers, such as a fire. The board then draws a few frames a second. */
  flickers?(): boolean;
  /** The code to draw a cell with, while the animation has not caught up with its change. */
  codeAt?(column: number, row: number, now: number): string | undefined;
  /** The cell for the camera to follow, while the figure has not yet reached the player's cell. */
  cameraTarget?(now: number): Pos | undefined;
}

export type Graphics<K extends GameTypes = GameTypes> = {
  art: Art;
  /** The art for one view, in a game whose land changes its look. */
  artOf?(view: View<K>): Art;
  /** The land reaches the canvas's edges, and has no frame. Beyond the window it is as last seen. */
  fillsCanvas?: boolean;
  /** Makes the animator for one board. */
  animator(): Animator<K>;
};

/** Lets a game's screen point at its board, and draw on it. */
export interface Surface {
  /** The point of the board under a pointer. The cell [c, r] spans from (c, r) to (c + 1, r + 1). */
  pointAt(pointer: { clientX: number; clientY: number }): Pos;
  /** Where a cell is on the page. */
  boxOf(cell: Pos): DOMRect;
  /** Draws over everything else in every frame, until it is called again. */
  showMarks(draw?: (pen: Pen) => void): void;
}
