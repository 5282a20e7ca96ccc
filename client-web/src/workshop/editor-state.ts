// The selected tool and brush, and what the author's gestures do with them. Mouse, touch and keys
// all end in `press`, `move` and `release`.

import { batch, computed, signal } from "@preact/signals";
import { type Clip, type Edit, EditRefused } from "../document/edit";
import type { Brush, PanelProps, TargetChoice } from "../document/game-editor";
import {
  type Area,
  areaOf,
  cellsOf,
  isIn,
  lineOf,
  nearestOn,
  outlineOf,
  type Side,
  type Size,
  wholeOf,
} from "../document/geometry";
import { connectedCells, type LevelDocument } from "../document/level-document";
import type { Pos } from "../generated/engine";
import type { GameKind } from "../generated/server";
import { toast } from "../ui/toast";
import { editorOf } from "./game-editors";
import type { OpenDocument } from "./open-document";

export const TOOLS = ["brush", "rectangle", "fill", "eraser", "select", "hand"] as const;
export type Tool = (typeof TOOLS)[number];

/** A cell, and its edge that is nearest to the pointer. */
export type Cursor = { at: Pos; side: Side };

type Gesture = { move(to: Cursor): void; release?(): void };
type Paint = Pick<Brush, "covers" | "targetPrompt" | "put">;
/** What the next click does in place of using the tool. */
type PendingClick = ({ is: "target" } & TargetChoice) | { is: "paste"; clip: Clip };

const ERASER: Paint = { covers: "cells", put: (edit, at) => edit.erase(at) };

/** Shared by all documents, so that an area can be copied from one to another. */
const clipboard = signal<Partial<Record<GameKind, Clip>>>({});

export class EditorState {
  readonly tool = signal<Tool>("brush");
  /** The cell that keys act on, and that the panel describes. */
  readonly cursor = signal<Cursor | undefined>(undefined);
  readonly hover = signal<Cursor | undefined>(undefined);
  readonly selection = signal<Area | undefined>(undefined);
  readonly pendingClick = signal<PendingClick | undefined>(undefined);
  /** A cell that the board should scroll into view. */
  readonly scrollTarget = signal<{ at: Pos } | undefined>(undefined);

  readonly game = computed(() => editorOf(this.doc.revision.value.game));
  readonly palette = computed(() => this.game.value.palette());
  readonly brush = computed(() => {
    const all = this.palette.value.flatMap(({ brushes }) => brushes);
    return all.find(({ id }) => id === this.brushId.value) ?? all[0];
  });
  readonly clip = computed(() => clipboard.value[this.doc.revision.value.game]);
  /** The level as the board shows it, with the unfinished gesture in it. */
  readonly shown = computed(() => this.preview.value ?? this.doc.revision.value.level);

  private readonly brushId = signal("");
  private readonly preview = signal<LevelDocument | undefined>(undefined);
  private gesture?: Gesture;

  constructor(readonly doc: OpenDocument) {}

  get isInGesture(): boolean {
    return this.gesture !== undefined;
  }

  /** What the game's own panels get. */
  panelProps(level: LevelDocument): PanelProps {
    return {
      level,
      pack: this.doc.packName,
      onChange: (changed, field) => this.doc.draw(changed, field),
      onChooseTarget: (choice) => (this.pendingClick.value = { is: "target", ...choice }),
    };
  }

  selectTool(tool: Tool): void {
    this.cancel();
    this.tool.value = tool;
    this.selection.value = undefined;
  }

  selectBrush(brush: Brush): void {
    const tool = this.tool.peek();
    this.selectTool(tool === "rectangle" || tool === "fill" ? tool : "brush");
    this.brushId.value = brush.id;
  }

  goTo(at: Pos): void {
    this.cursor.value = { at, side: "up" };
    this.scrollTarget.value = { at };
  }

  press(cursor: Cursor, tool = this.tool.peek()): void {
    const [level, pending] = [this.doc.drawable, this.pendingClick.peek()];
    // Whoever tries to draw on a locked board must see at once why nothing happens.
    if (this.doc.revision.peek().ahead === "text") this.doc.isDelayed.value = true;
    if (!level || this.gesture) return;
    this.gesture = pending ? this.finishClick(level, pending) : this.begin(level, cursor, tool);
    this.move(cursor);
  }

  move(cursor: Cursor | undefined): void {
    const [level, pending] = [this.doc.drawable, this.pendingClick.peek()];
    batch(() => {
      this.hover.value = cursor;
      if (!level || !cursor) return;
      if (this.gesture) this.gesture.move(cursor);
      else if (pending?.is === "paste") this.previewPaste(level, pending.clip, cursor.at);
    });
  }

  release(): void {
    const [gesture, level] = [this.gesture, this.preview.peek()];
    if (!gesture) return;
    this.gesture = undefined;
    batch(() => {
      this.preview.value = undefined;
      if (level) this.doc.draw(level);
      gesture.release?.();
    });
  }

  /** Drops the unfinished gesture, as when a second finger turns it into a pinch. */
  cancelGesture(): void {
    this.gesture = undefined;
    this.preview.value = undefined;
  }

  cancel(): void {
    this.cancelGesture();
    this.pendingClick.value = undefined;
  }

  selectAll(): void {
    const level = this.doc.drawable;
    this.selectTool("select");
    this.selection.value = level && wholeOf(level);
  }

  copy(): void {
    const [level, area] = [this.doc.drawable, this.selectedArea()];
    if (!level || !area) return;
    clipboard.value = { ...clipboard.peek(), [this.doc.revision.peek().game]: { level, area } };
  }

  clear(): void {
    const area = this.selectedArea();
    if (area) this.apply((edit) => edit.clear(area));
  }

  cut(): void {
    this.copy();
    this.clear();
  }

  /** Makes the next click put down what was copied. */
  paste(): void {
    const clip = this.clip.peek();
    if (!clip) return;
    this.selectTool(this.tool.peek());
    this.pendingClick.value = { is: "paste", clip };
    this.move(this.hover.peek() ?? this.cursor.peek());
  }

  /** `anchor` is the share of the change, from 0 to 1, that falls on the left and on the top. */
  resize(size: Size, anchor: Pos): void {
    this.selectTool(this.tool.peek());
    this.apply((edit) =>
      edit.resize(size, [
        Math.trunc((size.width - edit.base.width) * anchor[0]),
        Math.trunc((size.height - edit.base.height) * anchor[1]),
      ]),
    );
  }

  private apply(change: (edit: Edit) => void): void {
    const level = this.doc.drawable;
    const changed = level && tryEdit(this.game.peek().edit(level), change);
    if (changed) this.doc.draw(changed);
  }

  private previewEdit(level: LevelDocument, change: (edit: Edit) => void): void {
    this.preview.value = tryEdit(this.game.peek().edit(level), change);
  }

  private previewPaste(level: LevelDocument, clip: Clip, corner: Pos): void {
    const [column, row] = nearestOn(level, corner);
    const offset: Pos = [column - clip.area.left, row - clip.area.top];
    this.previewEdit(level, (edit) => edit.paste(clip, offset));
  }

  /** The selection, or else the cursor's cell. An undo may have left a part of it off the board. */
  private selectedArea(): Area | undefined {
    const [level, at] = [this.doc.drawable, this.cursor.peek()?.at];
    const area = this.selection.peek() ?? (at && areaOf(at));
    if (!level || !area) return undefined;
    return areaOf(
      nearestOn(level, [area.left, area.top]),
      nearestOn(level, [area.right, area.bottom]),
    );
  }

  private finishClick(level: LevelDocument, pending: PendingClick): Gesture {
    return {
      move: ({ at }) => {
        if (pending.is === "paste") this.previewPaste(level, pending.clip, at);
        else this.preview.value = unlessRefused(() => pending.link(level, nearestOn(level, at)));
      },
      release: () => this.cancel(),
    };
  }

  private begin(level: LevelDocument, first: Cursor, tool: Tool): Gesture | undefined {
    const paint = tool === "eraser" ? ERASER : this.brush.peek();
    const [from, side] = [nearestOn(level, first.at), first.side];
    const isOnBoard = isIn(wholeOf(level), first.at);
    const spanned = ({ at }: Cursor): Area => areaOf(from, nearestOn(level, at));
    const previewing = (change: (edit: Edit, to: Cursor) => void): Gesture => ({
      move: (to) => this.previewEdit(level, (edit) => change(edit, to)),
    });

    if (isOnBoard) this.cursor.value = first;
    if (tool === "select") return { move: (to) => (this.selection.value = spanned(to)) };
    if (!paint || tool === "hand") return undefined;
    // Only a stroke may begin beside the board.
    const isStroke = paint.covers !== "single" && (tool === "brush" || tool === "eraser");
    if (!isOnBoard && !isStroke) return undefined;
    const prompt = paint.targetPrompt;
    if (prompt) {
      const link: TargetChoice["link"] = (level, to) => {
        const edit = this.game.peek().edit(level);
        paint.put(edit, from, { side, to });
        return edit.done();
      };
      const release = (): unknown =>
        (this.pendingClick.value = { is: "target", from, prompt, link });
      return { move: () => {}, release };
    }
    if (paint.covers === "single") {
      return previewing((edit, { at }) => paint.put(edit, nearestOn(level, at), { side }));
    }
    if (tool === "rectangle") return previewing((edit, to) => paintArea(edit, paint, spanned(to)));
    if (tool === "fill" && paint.covers === "cells") {
      this.previewEdit(level, (edit) => {
        for (const at of connectedCells(level, from)) paint.put(edit, at, { side });
      });
      return { move: () => {} };
    }
    return this.stroke(level, paint, first);
  }

  /** Paints each cell once. A stroke on edges runs straight, along the edge that it began on. */
  private stroke(level: LevelDocument, paint: Paint, { at: first, side }: Cursor): Gesture {
    const [edit, painted] = [this.game.peek().edit(level), new Set<string>()];
    let last = first;
    return {
      move: ({ at: [column, row] }) => {
        const along: Pos = side === "up" || side === "down" ? [column, first[1]] : [first[0], row];
        const to: Pos = paint.covers === "edges" ? along : [column, row];
        const unpainted = [...lineOf(last, to)].filter(
          (at) => isIn(wholeOf(level), at) && !painted.has(String(at)),
        );
        last = to;
        if (unpainted.length === 0) return;
        this.preview.value = tryEdit(edit, () => {
          for (const at of unpainted) {
            painted.add(String(at));
            paint.put(edit, at, { side });
          }
        });
      },
    };
  }
}

/** Tells the author if the game refuses the change. */
function unlessRefused(change: () => LevelDocument): LevelDocument | undefined {
  try {
    return change();
  } catch (thrown) {
    if (!(thrown instanceof EditRefused)) throw thrown;
    toast(thrown.message, "bad");
    return undefined;
  }
}

function tryEdit(edit: Edit, change: (edit: Edit) => void): LevelDocument | undefined {
  return unlessRefused(() => {
    change(edit);
    return edit.done();
  });
}

/** Fills an area. A brush for edges encloses it instead. */
function paintArea(edit: Edit, paint: Paint, area: Area): void {
  if (paint.covers === "edges")
    for (const [at, side] of outlineOf(area)) paint.put(edit, at, { side });
  else for (const at of cellsOf(area)) paint.put(edit, at, { side: "up" });
}
