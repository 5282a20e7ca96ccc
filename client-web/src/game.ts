// All that the client needs of a game. A game is a folder whose index exports one `Game`, and a
// line in games.ts. It knows no rule: it draws what the server shows, and sends wishes.

import type { ComponentType } from "preact";
import type { Pen } from "./board/pen";
import type { Pos } from "./generated/engine";
import type { Kinds, Moment, View } from "./net/view";
import type { PadButton } from "./play/gamepad";
import type { Seat } from "./play/seat";

export interface Game<K extends Kinds = Kinds> {
  art: Art;
  /** Makes the animation of one board. */
  show(): Show<K>;
  /** An event in words, for the log and for screen readers; nothing if it is not worth telling. */
  tell(event: K["event"], view: View<K>): Told | undefined;
  /** What is around the player, for someone who can't see the board. */
  describe(view: View<K>): string;

  /** By `KeyboardEvent.code`. Z, U, Backspace, R, H, M, P and ? mean the same in every game. */
  keys: Record<string, K["move"]>;
  /** The triggers (undo, hint), Back and Start mean the same in every game. */
  pad: Partial<Record<PadButton, K["move"]>>;
  /** Told of every press of the pad, for buttons that are no move. */
  onPad?(button: PadButton): void;
  /** The milliseconds between the moves of a held key, a walk or a repeat. */
  pace: number;
  /** A click or tap on a cell of the window. */
  onCell?(at: Pos, view: View<K>, seat: Seat<K>): void;
  /** A move's name, in a game whose solver gives hints. */
  nameOf?(move: K["move"]): string;

  /** A few `<Stat>`s above the board. The turn is there already. */
  Hud: ComponentType<PanelProps<K>>;
  /** Right under the board, in reach of a thumb. */
  Controls: ComponentType<PanelProps<K> & { seat: Seat<K> }>;
  /** Beside the board, or below the controls on a phone. */
  Panels?: ComponentType<PanelProps<K>>;
  /** The legend and the game's own keys: in the help dialog, and with a `view` in place of `Panels`. */
  Legend: ComponentType<{ view?: View<K> }>;
  /** Why a lost game was lost. */
  epitaph?(moment: Moment<K>): string | undefined;
}

/** A game's pictures. They need no running game, so the editor uses them too. */
export interface Art {
  /** The code of the cells that frames leave out. */
  blank: string;
  /**
   * Draws the cell [column, row], ground and all. `codeAt` gives its code and its neighbours', and
   * nothing off the board or where nobody has looked. In the editor a code is any file symbol,
   * such as a start or a troll, without its brackets.
   */
  cell(pen: Pen, column: number, row: number, codeAt: CodeAt): void;
  /** One colour for a cell, on the minimap and wherever cells are too small to draw. */
  tint(code: string, dark: boolean): string;
}

export type CodeAt = (column: number, row: number) => string | undefined;

/** Draws what stands on the cells. It trails a state that is already final, and may skip ahead. */
export interface Show<K extends Kinds = Kinds> {
  /**
   * Plans the animation and sounds of a new moment, and gives the milliseconds until the player's
   * own figure is at rest. Times are `performance.now()`. When `calm` is set, nothing should slide.
   */
  begin(moment: Moment<K>, now: number): number;
  /** Draws over the cells, and says whether anything still moves. If not, drawing stops. */
  draw(pen: Pen, now: number): boolean;
  /** The code to draw a cell with, while the animation has not caught up with its change. */
  codeAt?(column: number, row: number, now: number): string | undefined;
  /** The cell for the camera to follow, while that is not yet the player's own. */
  gaze?(now: number): Pos | undefined;
}

export type Told = {
  text: string;
  /** With a tone, the text also shows over the board for a moment. */
  tone?: "good" | "bad";
  /** Ends a held key, a walk or a repeat. */
  startles?: boolean;
};

export type PanelProps<K extends Kinds = Kinds> = {
  view: View<K>;
  /** What was told and refused lately, oldest first. */
  log: readonly (Told & { id: number; turn: number })[];
  /** Missing for a watcher, and in a replay. */
  seat?: Seat<K>;
};

/** Forgets a game's own types: the server names the game in the view that it sends for it. */
export function defineGame<K extends Kinds>(game: Game<K>): Game {
  return game as unknown as Game;
}
