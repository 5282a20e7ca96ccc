// All that the editor needs of a game. It holds no rule: the server says what is wrong with a level.

import type { ComponentType } from "preact";
import type { Art } from "../../board/art";
import type { Pen, Sprite } from "../../board/pen";
import type { Pos, Sketch } from "../../generated/engine";
import type { Desk } from "../desk";
import type { Area, Edit, Side } from "../edit";

export interface Kit {
  art: Art;
  hero: Sprite;
  /** What a new draft opens with. */
  starter(): Sketch;
  /** The palette, in the author's language. Its first brush is in hand at first. */
  trays(): { name: string; brushes: Brush[] }[];
  erase(edit: Edit, at: Pos): void;
  /** A symbol that a board has once, so that pasting must not double it. */
  unique?: string;
  /** Draws what stands on the cells in view. */
  overlay(pen: Pen, sketch: Sketch, inView: Area): void;
  /** A cell in words. */
  describe(sketch: Sketch, at: Pos): string;
  /** The choices for the cell under the cursor. */
  Cell: ComponentType<KitProps & { at: Pos }>;
  /** What this game's levels have besides a title and a hint. */
  Settings: ComponentType<KitProps>;
}

export type KitProps = { desk: Desk; sketch: Sketch };

export type Brush = {
  id: string;
  name: string;
  /** What the thing does, in a line. */
  means?: string;
  sprite: Sprite;
  /** Whatever the tool, a `single` goes on one cell, and a `link` asks for its target too. */
  covers: "cells" | "edges" | "single" | "link";
  put(edit: Edit, at: Pos, more: { side: Side; to?: Pos }): void;
};
