// What the author has in hand, and what his gestures do. Mouse, touch and keys all come down to
// `press`, `move` and `release`.

import { batch, computed, signal } from "@preact/signals";
import type { Pos, Sketch } from "../generated/engine";
import type { GameKind } from "../generated/server";
import type { Draft } from "./draft";
import {
  type Area,
  areaOf,
  type Clip,
  cellsOf,
  copied,
  Edit,
  isIn,
  lineOf,
  nearestOn,
  pasted,
  patchOf,
  placesOf,
  type Side,
  wholeOf,
} from "./edit";
import { KITS } from "./kits";
import type { Brush } from "./kits/kit";

export const TOOLS = ["brush", "rectangle", "fill", "eraser", "select", "hand"] as const;
export type Tool = (typeof TOOLS)[number];

/** A cell, and the edge of it that is meant. */
export type Spot = { at: Pos; side: Side };

type Gesture = { move(spot: Spot): void; release?(): void };
type Paint = Pick<Brush, "covers" | "put">;
/** What the next click is for, if not for the tool. */
type Errand =
  { is: "aim"; from: Pos; link: (edit: Edit, to: Pos) => void } | { is: "paste"; clip: Clip };

/** Shared by all drafts, so that a piece can go from one to another. */
const clipboard = signal<Partial<Record<GameKind, Clip>>>({});

export class Desk {
  readonly tool = signal<Tool>("brush");
  /** The cell that keys act on, and that the panel tells of. */
  readonly cursor = signal<Spot | undefined>(undefined);
  readonly hover = signal<Spot | undefined>(undefined);
  readonly selection = signal<Area | undefined>(undefined);
  readonly errand = signal<Errand | undefined>(undefined);
  /** A cell that the board should bring into view. */
  readonly sought = signal<{ at: Pos } | undefined>(undefined);

  readonly kit = computed(() => KITS[this.draft.now.value.game]);
  readonly trays = computed(() => this.kit.value.trays());
  readonly brush = computed(() => {
    const all = this.trays.value.flatMap(({ brushes }) => brushes);
    return all.find(({ id }) => id === this.brushId.value) ?? all[0];
  });
  readonly clip = computed(() => clipboard.value[this.draft.now.value.game]);
  /** The picture with the unfinished gesture in it. */
  readonly shown = computed(() => this.preview.value ?? this.draft.now.value.sketch);

  private readonly brushId = signal("");
  private readonly preview = signal<Sketch | undefined>(undefined);
  private gesture?: Gesture;

  constructor(readonly draft: Draft) {}

  get isBusy(): boolean {
    return this.gesture !== undefined;
  }

  take(tool: Tool): void {
    this.cancel();
    this.tool.value = tool;
    this.selection.value = undefined;
  }

  dip(brush: Brush): void {
    const tool = this.tool.peek();
    this.take(tool === "rectangle" || tool === "fill" ? tool : "brush");
    this.brushId.value = brush.id;
  }

  change(work: (edit: Edit) => void): void {
    const sketch = this.draft.drawable;
    if (sketch) this.draft.draw(edited(sketch, work));
  }

  /** Makes the next click choose where the teleport at `from` leads. */
  aim(from: Pos, link: (edit: Edit, to: Pos) => void): void {
    this.errand.value = { is: "aim", from, link };
  }

  show(at: Pos): void {
    this.cursor.value = { at, side: "up" };
    this.sought.value = { at };
  }

  press(spot: Spot, tool = this.tool.peek()): void {
    const sketch = this.draft.drawable;
    if (!sketch || this.gesture) return;
    const isOnBoard = isIn(wholeOf(sketch), spot.at);
    this.gesture = this.errand.peek()
      ? this.runErrand(sketch)
      : this.begin(sketch, spot, tool, isOnBoard);
    this.move(spot);
  }

  move(spot: Spot | undefined): void {
    const [sketch, errand] = [this.draft.drawable, this.errand.peek()];
    batch(() => {
      this.hover.value = spot;
      if (!sketch || !spot) return;
      if (this.gesture) this.gesture.move(spot);
      else if (errand?.is === "paste")
        this.preview.value = this.stamped(sketch, errand.clip, spot.at);
    });
  }

  release(): void {
    const [gesture, sketch] = [this.gesture, this.preview.peek()];
    if (!gesture) return;
    this.gesture = undefined;
    batch(() => {
      this.preview.value = undefined;
      if (sketch) this.draft.draw(sketch);
      gesture.release?.();
    });
  }

  /** Drops the gesture, as when a second finger turns it into a pinch. */
  abandon(): void {
    this.gesture = undefined;
    this.preview.value = undefined;
  }

  cancel(): void {
    this.abandon();
    this.errand.value = undefined;
  }

  selectAll(): void {
    const sketch = this.draft.drawable;
    this.take("select");
    this.selection.value = sketch && wholeOf(sketch);
  }

  copy(): void {
    const [sketch, area] = [this.draft.drawable, this.chosen()];
    if (!sketch || !area) return;
    clipboard.value = { ...clipboard.peek(), [this.draft.now.peek().game]: copied(sketch, area) };
  }

  clear(): void {
    const area = this.chosen();
    if (area) this.change((edit) => edit.clear(area, this.kit.peek().art.blank));
  }

  cut(): void {
    this.copy();
    this.clear();
  }

  /** Makes the next click put down what was copied. */
  paste(): void {
    const clip = this.clip.peek();
    if (!clip) return;
    this.take(this.tool.peek());
    this.errand.value = { is: "paste", clip };
    this.move(this.hover.peek() ?? this.cursor.peek());
  }

  /** The selection, or else the cursor's cell; after an undo, only what is still on the board. */
  private chosen(): Area | undefined {
    const [sketch, at] = [this.draft.drawable, this.cursor.peek()?.at];
    const area = this.selection.peek() ?? (at && areaOf(at));
    if (!sketch || !area) return undefined;
    return areaOf(
      nearestOn(sketch, [area.left, area.top]),
      nearestOn(sketch, [area.right, area.bottom]),
    );
  }

  private stamped(sketch: Sketch, clip: Clip, at: Pos): Sketch {
    const { unique, art } = this.kit.peek();
    const cells =
      unique && sketch.cells.includes(unique)
        ? clip.piece.cells.replaceAll(unique, art.blank)
        : clip.piece.cells;
    return pasted(sketch, { ...clip, piece: { ...clip.piece, cells } }, nearestOn(sketch, at));
  }

  private runErrand(sketch: Sketch): Gesture {
    const errand = this.errand.peek();
    return {
      move: ({ at }) => {
        if (errand?.is === "paste") this.preview.value = this.stamped(sketch, errand.clip, at);
        else
          this.preview.value = edited(sketch, (edit) => errand?.link(edit, nearestOn(sketch, at)));
      },
      release: () => this.cancel(),
    };
  }

  private begin(sketch: Sketch, first: Spot, tool: Tool, isOnBoard: boolean): Gesture | undefined {
    const eraser: Paint = { covers: "cells", put: this.kit.peek().erase };
    const paint = tool === "eraser" ? eraser : this.brush.peek();
    const from = nearestOn(sketch, first.at);
    const spanned = ({ at }: Spot): Area => areaOf(from, nearestOn(sketch, at));
    const showing = (work: (edit: Edit, spot: Spot) => void): Gesture => ({
      move: (spot) => (this.preview.value = edited(sketch, (edit) => work(edit, spot))),
    });

    if (isOnBoard) this.cursor.value = first;
    if (tool === "select") return { move: (spot) => (this.selection.value = spanned(spot)) };
    if (!paint || tool === "hand" || (!isOnBoard && tool !== "brush" && tool !== "eraser"))
      return undefined;
    const { side } = first;
    if (paint.covers === "link") {
      const link = (edit: Edit, to: Pos): void => paint.put(edit, from, { side, to });
      return isOnBoard ? { move: () => {}, release: () => this.aim(from, link) } : undefined;
    }
    if (paint.covers === "single") {
      return isOnBoard
        ? showing((edit, { at }) => paint.put(edit, nearestOn(sketch, at), { side }))
        : undefined;
    }
    if (tool === "rectangle") return showing((edit, spot) => cover(edit, paint, spanned(spot)));
    if (tool === "fill" && paint.covers === "cells") {
      this.preview.value = edited(sketch, (edit) => {
        for (const at of patchOf(sketch, from)) paint.put(edit, at, { side });
      });
      return { move: () => {} };
    }
    return this.stroke(sketch, paint, first);
  }

  /** Paints each cell once. A stroke of segments runs straight, along the edge that it began on. */
  private stroke(sketch: Sketch, paint: Paint, { at: first, side }: Spot): Gesture {
    const [edit, painted] = [new Edit(sketch), new Set<string>()];
    let last = first;
    return {
      move: ({ at: [column, row] }) => {
        const along: Pos = side === "up" || side === "down" ? [column, first[1]] : [first[0], row];
        const to: Pos = paint.covers === "edges" ? along : [column, row];
        const fresh = [...lineOf(last, to)].filter(
          (at) => isIn(wholeOf(sketch), at) && !painted.has(String(at)),
        );
        for (const at of fresh) {
          painted.add(String(at));
          paint.put(edit, at, { side });
        }
        last = to;
        if (fresh.length > 0) this.preview.value = edit.done();
      },
    };
  }
}

function edited(sketch: Sketch, work: (edit: Edit) => void): Sketch {
  const edit = new Edit(sketch);
  work(edit);
  return edit.done();
}

/** Fills an area; or, with segments, encloses it. */
function cover(edit: Edit, paint: Paint, area: Area): void {
  const sides: Side[] = ["up", "down", "left", "right"];
  for (const at of cellsOf(area)) {
    if (paint.covers !== "edges") paint.put(edit, at, { side: "up" });
    else
      for (const side of sides) {
        if (!placesOf({ at, side }).every((place) => isIn(area, place)))
          paint.put(edit, at, { side });
      }
  }
}
