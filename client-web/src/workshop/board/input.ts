// Mouse, fingers and keys on the editor's board.

import type { Pos } from "../../generated/engine";
import type { Desk, Tool } from "../desk";
import { nearestOn, type Side, STEPS, shifted } from "../edit";
import type { Lens } from "./lens";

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

/** One pointer uses the tool. Two, the middle button or the hand pan; two and the wheel zoom. */
export function takePointers(
  canvas: HTMLCanvasElement,
  desk: Desk,
  lens: Lens,
  redraw: () => void,
): () => void {
  const pointers = new Map<number, Pos>();
  let isPanning = false;
  const listening = new AbortController();
  const pointOf = ({ offsetX, offsetY }: MouseEvent): Pos => [
    offsetX * lens.density,
    offsetY * lens.density,
  ];

  /** The middle of the pointers, and how far apart they are. */
  function grip(): [x: number, y: number, spread: number] {
    const [a = [0, 0], b = a] = pointers.values();
    return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, Math.hypot(a[0] - b[0], a[1] - b[1])];
  }

  function down(event: PointerEvent): void {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    const isHand = desk.tool.peek() === "hand" && !desk.errand.peek();
    isPanning = pointers.size > 1 || event.button === MIDDLE_BUTTON || isHand;
    desk.abandon();
    if (isPanning) return;
    const spot = lens.spotAt(...pointOf(event));
    if (event.button === LEFT_BUTTON) desk.press(spot);
    else if (desk.errand.peek()) desk.cancel();
    else desk.press(spot, "eraser");
  }

  function move(event: PointerEvent): void {
    if (!isPanning) desk.move(lens.spotAt(...pointOf(event)));
    if (!pointers.has(event.pointerId)) return;
    const [fromX, fromY, was] = grip();
    pointers.set(event.pointerId, pointOf(event));
    if (!isPanning) return;
    const [x, y, spread] = grip();
    lens.pan(x - fromX, y - fromY);
    if (was > 0 && spread > 0) lens.zoomBy(spread / was, x, y);
    redraw();
  }

  function up(event: PointerEvent): void {
    pointers.delete(event.pointerId);
    isPanning &&= pointers.size > 0;
    if (event.type === "pointerup") desk.release();
    else desk.abandon();
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    // A touchpad's pinch comes as small turns of the wheel with Ctrl.
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
    lens.zoomBy(
      2 ** (-Math.max(-150, Math.min(150, pixels * (event.ctrlKey ? 5 : 1))) / 400),
      ...pointOf(event),
    );
    desk.move(lens.spotAt(...pointOf(event)));
    redraw();
  }

  const options = { signal: listening.signal, passive: false };
  canvas.addEventListener("pointerdown", down, options);
  canvas.addEventListener("pointermove", move, options);
  canvas.addEventListener("pointerup", up, options);
  canvas.addEventListener("pointercancel", up, options);
  canvas.addEventListener("pointerleave", () => desk.move(undefined), options);
  canvas.addEventListener("wheel", wheel, options);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  return () => listening.abort();
}

/** The keys of the focused board: arrows move the cursor, and Space or Enter use the tool. */
export function boardKey(event: KeyboardEvent, desk: Desk): void {
  const [sketch, side] = [desk.shown.peek(), ARROWS[event.code]];
  const isUse = ["Space", "Enter"].includes(event.code);
  if (!sketch || event.ctrlKey || event.metaKey || event.altKey || (!side && !isUse)) return;
  event.preventDefault();
  const before = desk.cursor.peek() ?? { at: [1, 1], side: "up" };
  const tool = desk.tool.peek();
  // With segments in hand, an arrow first turns the cursor to that edge.
  const turns = tool === "brush" && desk.brush.peek()?.covers === "edges" && side !== before.side;
  const at = nearestOn(sketch, side && !turns ? shifted(before.at, STEPS[side]) : before.at);
  const spot = { at, side: side ?? before.side };
  desk.cursor.value = spot;
  desk.sought.value = { at };
  desk.move(spot);
  if (desk.isBusy) {
    if (isUse) desk.release();
    return;
  }
  if (!isUse && !event.shiftKey) return;
  const spans = (tool === "rectangle" || tool === "select") && !desk.errand.peek();
  desk.press(spans && side ? before : spot);
  if (spans) desk.move(spot);
  else desk.release();
}

/** The keys that work wherever the focus is, short of a field or a dialog. */
export function shortcut(event: KeyboardEvent, desk: Desk, lens: Lens): (() => void) | undefined {
  const { draft } = desk;
  const travel = (way: "undo" | "redo") => (): void => {
    desk.cancel();
    draft[way]();
  };
  const key = event.key.toUpperCase();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) {
    const keys: Record<string, () => void> = {
      Z: travel(event.shiftKey ? "redo" : "undo"),
      Y: travel("redo"),
      A: () => desk.selectAll(),
      C: () => desk.copy(),
      X: () => desk.cut(),
      V: () => desk.paste(),
    };
    return key === "C" && getSelection()?.toString() ? undefined : keys[key];
  }
  const keys: Record<string, () => void> = {
    ESCAPE: () => desk.take(desk.tool.peek()),
    DELETE: () => desk.clear(),
    BACKSPACE: () => desk.clear(),
    "+": () => lens.zoomBy(ZOOM_STEP),
    "=": () => lens.zoomBy(ZOOM_STEP),
    "-": () => lens.zoomBy(1 / ZOOM_STEP),
    "0": () => lens.fit(),
  };
  const tool = (Object.keys(TOOL_KEYS) as Tool[]).find((tool) => TOOL_KEYS[tool] === key);
  return tool ? () => desk.take(tool) : keys[key];
}
