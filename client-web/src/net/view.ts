import type { Pos, Window } from "../generated/engine";
import type { Frame, ViewFrame } from "./wire";

/** The generated types in which games differ. */
export type GameTypes = { you: { at?: Pos }; scene: object; event: unknown; move: unknown };

/** All that a player sees. It is never changed: each frame makes a new one. */
export type View<K extends GameTypes = GameTypes> = Omit<ViewFrame, Transient | "cells" | "you"> &
  K["scene"] & {
    you: K["you"];
    /** By `keyOf`. A cell of the window that is missing is the game's blank. */
    cells: ReadonlyMap<number, string>;
  };

/** The keys of a frame that are not kept in the view. */
type Transient = "type" | "ack" | "events" | "finale";

type AnyFrame = ViewFrame & Pick<Extract<Frame, { type: "diff" }>, "block">;

/** A view, and how it came about. `before` is missing after a jump in time, such as an undo. */
export type Moment<K extends GameTypes = GameTypes> = {
  view: View<K>;
  before?: View<K>;
  events: K["event"][];
  /** How the move that this moment answers was shown ahead of time, if it was. */
  prediction?: Prediction<K>;
};

/** What a move will probably do, by the server's forecast. */
export type Prediction<K extends GameTypes = GameTypes> = {
  move: K["move"];
  from: Pos;
  /** The cells where the player turns or stops. Empty if he stays where he is. */
  path: Pos[];
  /** How many things he pushes ahead of him. */
  pushes: number;
};

/** No board is as wide as this. */
const STRIDE = 1024;

export function keyOf(column: number, row: number): number {
  return row * STRIDE + column;
}

export function isSame(a: Pos, b: Pos): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export function endOf({ from, path }: Prediction): Pos {
  return path.at(-1) ?? from;
}

export function contains([left, top, width, height]: Window, column: number, row: number): boolean {
  return column >= left && column < left + width && row >= top && row < top + height;
}

/** Applies a frame to the last moment. A diff can only follow a view. */
export function advance(last: Moment | undefined, frame: Frame): Moment {
  const before = frame.type === "view" ? undefined : last?.view;
  return { view: patch(before, frame), before, events: frame.events ?? [] };
}

/** The end of the old level, which a view of the next one carries. */
export function finaleOf(last: Moment | undefined, frame: Frame): Moment | undefined {
  const finale = frame.type === "view" && frame.finale;
  return last && finale ? advance(last, { ...finale, type: "diff" }) : undefined;
}

function patch(before: View | undefined, frame: Frame): View {
  const { type, ack, events, finale, cells: changed, block, you, ...keys } = frame as AnyFrame;
  const view = merge(before, keys) as View;
  const cells = new Map<number, string>();
  for (const [key, code] of before?.cells ?? []) {
    if (contains(view.window, key % STRIDE, Math.floor(key / STRIDE))) cells.set(key, code);
  }
  for (const [column, row, code] of changed ?? []) cells.set(keyOf(column, row), code);
  const [left = 0, top = 0, width = 0, codes = ""] = block ?? [];
  for (const [index, code] of [...codes].entries()) {
    cells.set(keyOf(left + (index % width), top + Math.floor(index / width)), code);
  }
  return { ...view, cells, you: you ? merge(before?.you, you) : view.you };
}

function merge(old: object | undefined, changes: object): object {
  const merged: Record<string, unknown> = { ...old };
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) delete merged[key];
    else merged[key] = edited(merged[key], value);
  }
  return merged;
}

/** A key's new value. A list may come as edits to the old one: see docs/protocol.md. */
function edited(old: unknown, value: unknown): unknown {
  if (!Array.isArray(old) || Array.isArray(value)) return value;
  const parts: unknown[][] = [];
  let at = 0;
  for (const edit of (value as { edit: unknown[] }).edit) {
    if (typeof edit === "number") {
      if (edit > 0) parts.push(old.slice(at, at + edit));
      at += Math.abs(edit);
    } else if (Array.isArray(edit)) {
      const entry = old[at++];
      parts.push([{ ...entry, contents: edited(entry.contents, edit[0]) }]);
    } else {
      parts.push([edit]);
    }
  }
  return [...parts, old.slice(at)].flat();
}

export function isHost({ players, me }: View): boolean {
  return players[0]?.id === me;
}

/** One player, turn by turn. Only then are there undo and hints. */
export function isSolo({ players, clock }: View): boolean {
  return players.length === 1 && clock === "turns";
}

/** Whether the server would accept a restart from the player whose view this is. */
export function mayRestart(view: View): boolean {
  if (view.status !== "playing") return view.status === "lost";
  return isHost(view) || view.guests_can_restart === true;
}
