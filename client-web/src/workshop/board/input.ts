// Mouse, fingers and keys on the editor's board.

import { nearestOn, type Side, STEPS, shifted } from "../../document/geometry";
import type { Pos } from "../../generated/engine";
import type { EditorState, Tool } from "../editor-state";
import type { Viewport } from "./viewport";

export const TOOL_KEYS: Record<Tool, string> = {
  brush: "B",
  rectangle: "R",
  fill: "F",
  eraser: "E",
  select: "S",
  hand: "H",
};
export const ZOOM_STEP = 1.4;

const ARROWS: Record<string, Side> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
const [LEFT_BUTTON, MIDDLE_BUTTON] = [0, 1];

/**
 * One pointer uses the tool. Two fingers, the middle button and the hand tool pan the view. A pinch
 * and the wheel zoom it.
 */
export function listenToPointers(
  canvas: HTMLCanvasElement,
  editor: EditorState,
  viewport: Viewport,
  redraw: () => void,
): () => void {
  const pointers = new Map<number, Pos>();
  let isPanning = false;
  const listening = new AbortController();
  const pointOf = ({ offsetX, offsetY }: MouseEvent): Pos => [
    offsetX * viewport.density,
    offsetY * viewport.density,
  ];

  /** The middle of the pointers, and how far apart they are. */
  function pointerSpan(): [x: number, y: number, spread: number] {
    const [a = [0, 0], b = a] = pointers.values();
    return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, Math.hypot(a[0] - b[0], a[1] - b[1])];
  }

  function down(event: PointerEvent): void {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    const isHand = editor.tool.peek() === "hand" && !editor.pendingClick.peek();
    isPanning = pointers.size > 1 || event.button === MIDDLE_BUTTON || isHand;
    editor.cancelGesture();
    if (isPanning) return;
    const cursor = viewport.cursorAt(...pointOf(event));
    if (event.button === LEFT_BUTTON) editor.press(cursor);
    else if (editor.pendingClick.peek()) editor.cancel();
    else editor.press(cursor, "eraser");
  }

  function move(event: PointerEvent): void {
    if (!isPanning) editor.move(viewport.cursorAt(...pointOf(event)));
    if (!pointers.has(event.pointerId)) return;
    const [fromX, fromY, was] = pointerSpan();
    pointers.set(event.pointerId, pointOf(event));
    if (!isPanning) return;
    const [x, y, spread] = pointerSpan();
    viewport.pan(x - fromX, y - fromY);
    if (was > 0 && spread > 0) viewport.zoomBy(spread / was, x, y);
    redraw();
  }

  function up(event: PointerEvent): void {
    pointers.delete(event.pointerId);
    isPanning &&= pointers.size > 0;
    if (event.type === "pointerup") editor.release();
    else editor.cancelGesture();
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    // A touchpad's pinch comes as small turns of the wheel with Ctrl.
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
    viewport.zoomBy(
      2 ** (-Math.max(-150, Math.min(150, pixels * (event.ctrlKey ? 5 : 1))) / 400),
      ...pointOf(event),
    );
    editor.move(viewport.cursorAt(...pointOf(event)));
    redraw();
  }

  const options = { signal: listening.signal, passive: false };
  canvas.addEventListener("pointerdown", down, options);
  canvas.addEventListener("pointermove", move, options);
  canvas.addEventListener("pointerup", up, options);
  canvas.addEventListener("pointercancel", up, options);
  canvas.addEventListener("pointerleave", () => editor.move(undefined), options);
  canvas.addEventListener("wheel", wheel, options);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  return () => listening.abort();
}

/** The keys of the focused board: arrows move the cursor, and Space or Enter use the tool. */
export function boardKey(event: KeyboardEvent, editor: EditorState): void {
  const [level, side] = [editor.shown.peek(), ARROWS[event.code]];
  const isUse = ["Space", "Enter"].includes(event.code);
  if (!level || event.ctrlKey || event.metaKey || event.altKey || (!side && !isUse)) return;
  event.preventDefault();
  const before = editor.cursor.peek() ?? { at: [1, 1], side: "up" };
  const tool = editor.tool.peek();
  // With a brush for edges, an arrow first turns the cursor to that edge.
  const turns = tool === "brush" && editor.brush.peek()?.covers === "edges" && side !== before.side;
  const at = nearestOn(level, side && !turns ? shifted(before.at, STEPS[side]) : before.at);
  const cursor = { at, side: side ?? before.side };
  editor.cursor.value = cursor;
  editor.scrollTarget.value = { at };
  editor.move(cursor);
  if (editor.isInGesture) {
    if (isUse) editor.release();
    return;
  }
  if (!isUse && !event.shiftKey) return;
  const spans = (tool === "rectangle" || tool === "select") && !editor.pendingClick.peek();
  editor.press(spans && side ? before : cursor);
  if (spans) editor.move(cursor);
  else editor.release();
}

/** The keys that work wherever the focus is, except in a field or a dialog. */
export function shortcut(
  event: KeyboardEvent,
  editor: EditorState,
  viewport: Viewport,
): (() => void) | undefined {
  const { doc } = editor;
  const history = (way: "undo" | "redo") => (): void => {
    editor.cancel();
    doc[way]();
  };
  const key = event.key.toUpperCase();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    const keys: Record<string, () => void> = {
      Z: history(event.shiftKey ? "redo" : "undo"),
      Y: history("redo"),
      A: () => editor.selectAll(),
      C: () => editor.copy(),
      X: () => editor.cut(),
      V: () => editor.paste(),
    };
    return key === "C" && getSelection()?.toString() ? undefined : keys[key];
  }
  const keys: Record<string, () => void> = {
    ESCAPE: () => editor.selectTool(editor.tool.peek()),
    DELETE: () => editor.clear(),
    BACKSPACE: () => editor.clear(),
    "+": () => viewport.zoomBy(ZOOM_STEP),
    "=": () => viewport.zoomBy(ZOOM_STEP),
    "-": () => viewport.zoomBy(1 / ZOOM_STEP),
    "0": () => viewport.fit(),
  };
  const tool = (Object.keys(TOOL_KEYS) as Tool[]).find((tool) => TOOL_KEYS[tool] === key);
  return tool ? () => editor.selectTool(tool) : keys[key];
}
