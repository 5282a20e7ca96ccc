// All that the editor needs of a game: the default export of the game's `editor/index`. It
// holds no rule, since the server says what is wrong with a level.

import type { ComponentType } from "preact";
import type { Art } from "../board/art";
import type { Pen, Sprite } from "../board/pen";
import type { Pos } from "../generated/engine";
import type { Edit } from "./edit";
import type { Area, Side } from "./geometry";
import type { LevelDocument } from "./level-document";

export interface GameEditor<
  Level extends LevelDocument = LevelDocument,
  LevelEdit extends Edit<Level> = Edit<Level>,
> {
  art: Art;
  /** Stands for the game in lists. */
  icon: Sprite;
  newLevel(): Level;
  edit(level: Level): LevelEdit;
  /** In the author's language. The first brush is selected at first. */
  palette(): { name: string; brushes: Brush<LevelEdit>[] }[];
  /** Draws what stands on the cells in view. */
  overlay(pen: Pen, level: Level, inView: Area): void;
  /** Shown in place of the overlay when the cells are too small for it. */
  markers?(level: Level): { dots: { at: Pos }[]; outlined?: Pos };
  /** The cells that lead to another cell, which the editor draws as arrows. */
  links?(level: Level): { at: Pos; to?: Pos }[];
  /** A cell in words. */
  describe(level: Level, at: Pos): string;
  /** The choices for the cell under the cursor. */
  CellPanel: ComponentType<PanelProps<Level> & { at: Pos }>;
  /** What this game's levels have besides a title and a hint. */
  Settings: ComponentType<PanelProps<Level>>;
}

export type PanelProps<Level = LevelDocument> = {
  level: Level;
  /** The pack that the level would be published in. */
  pack: string;
  /** Quick changes to one `field` are undone together. */
  onChange(level: Level, field?: string): void;
  /** Makes the author's next click choose the cell that `from` leads to. */
  onChooseTarget(choice: TargetChoice<Level>): void;
};

export type TargetChoice<Level = LevelDocument> = {
  from: Pos;
  prompt: string;
  link(level: Level, to: Pos): Level;
};

export type Brush<LevelEdit = Edit> = {
  id: string;
  name: string;
  /** What the thing does, in one line. */
  help?: string;
  sprite: Sprite;
  /** A `single` brush paints only one cell, whichever tool is selected. */
  covers: "cells" | "edges" | "single";
  /** If given, a second click chooses the target that `put` gets as `to`. */
  targetPrompt?: string;
  put(edit: LevelEdit, at: Pos, more: { side: Side; to?: Pos }): void;
};

/** Hides a game's own types. The editor hands a game only documents of that game. */
export function defineGameEditor<Level extends LevelDocument, LevelEdit extends Edit<Level>>(
  editor: GameEditor<Level, LevelEdit>,
): GameEditor {
  return editor as unknown as GameEditor;
}
