// All that the play screens need of a game. It decides nothing: it draws what the server shows, and
// sends the player's moves.
//
// A game has a line in games.ts, and a folder with the name that the server gives it. The folder's
// `index` exports a `Game`, its `editor/index` exports a `GameEditor`, and its en.json and pl.json
// have its words. "A third game" in docs/architecture.md lists the rest.

import type { ComponentChildren, ComponentType } from "preact";
import type { Graphics, Surface } from "./board/art";
import type { ExploredCells } from "./board/explored-cells";
import type { Controller } from "./controls/controller";
import type { Bindings } from "./controls/input";
import type { Pos } from "./generated/engine";
import type { GameTypes, Moment, View } from "./net/view";

export type Game<K extends GameTypes = GameTypes> = Basics<K> & (AroundBoard<K> | OwnScreen<K>);

interface Basics<K extends GameTypes> extends Graphics<K>, Bindings<K> {
  /**
   * Puts an event into words, for the log and for screen readers. Unimportant ones have none.
   * `isPlayer` is false for a watcher and in a replay, whose reader must not be called "you".
   */
  describeEvent(event: K["event"], view: View<K>, isPlayer: boolean): LogLine | undefined;
  /** What is around the player, for someone who can't see the board. */
  describeView(view: View<K>, isPlayer: boolean): string;

  /** The milliseconds between the moves of a held key, a walk or a repeat. */
  pace: number;
  /** If someone who keeps pressing does so slowly: the milliseconds for which an ending waits. */
  pause?: number;
  /** A click or tap on a cell of the window. */
  onCell?(at: Pos, view: View<K>, controller: Controller<K>): void;
  /** A move's name, in a game whose solver gives hints. */
  nameOf?(move: K["move"]): string;

  /** Over the board, for as long as they are true. Only the player sees them. */
  Notices?: ComponentType<PanelProps<K>>;
  /** The legend and the keys. Shown in the help dialog, and beside the board in the usual layout. */
  Legend: ComponentType<{ view?: View<K> }>;
  /** Why a lost game was lost. */
  lossReason?(moment: Moment<K>): string | undefined;
}

/** The parts of a game that takes the usual layout. */
export type AroundBoard<K extends GameTypes = GameTypes> = {
  /** A few `<Stat>`s above the board. The layout adds the turn. */
  Hud: ComponentType<PanelProps<K>>;
  /** Right under the board, in reach of a thumb. */
  Controls: ComponentType<PanelProps<K> & { controller: Controller<K> }>;
};

/** A game that lays out its screen itself. */
type OwnScreen<K extends GameTypes> = { Screen: ComponentType<GameScreenProps<K>> };

/** What every game's screen has, ready to be placed. */
export type GameScreenProps<K extends GameTypes = GameTypes> = PanelProps<K> & {
  /** The canvas with its notices. It fills the element that it is put in. */
  board: ComponentChildren;
  /** Missing until the board is on the page. */
  surface?: Surface;
  explored: ExploredCells;
  /** The turn, and whether this is practice. */
  figures: ComponentChildren;
  /** The state of the connection, and the button that shows the whole window. */
  badges: ComponentChildren;
  /** The level's hint, or an empty text. */
  hint: string;
  /** A player's undo and restart, or a replay's controls. */
  tools: ComponentChildren;
  /** The players, or the facts of a replay. Missing where only the board is wanted. */
  side: ComponentChildren;
};

export type LogLine = {
  text: string;
  /** With a tone, the text also shows over the board for a moment. */
  tone?: "good" | "bad" | "news";
  /** Ends a held key, a walk or a repeat. */
  stopsRun?: boolean;
};

export type PanelProps<K extends GameTypes = GameTypes> = {
  view: View<K>;
  /** The latest events and refusals, oldest first. */
  log: readonly (LogLine & { id: number; turn: number })[];
  /** Missing for a watcher, and in a replay. */
  controller?: Controller<K>;
};

/** Erases a game's own types. This is safe, since each view names the game that it belongs to. */
export function defineGame<K extends GameTypes>(game: Game<K>): Game {
  return game as unknown as Game;
}
