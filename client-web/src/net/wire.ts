// The messages of docs/protocol.md, put together from their generated parts.

import type { Forecast, PlayerId, Pos, Reason, Status, Walks, Window } from "../generated/engine";
import type { Place, RoomKeys, ViewKeys } from "../generated/server";

/** The keys that every game's view has. `you` and `events` are the game's own. */
type WorldKeys = {
  turn: number;
  status: Status;
  window: Window;
  cells: [column: number, row: number, code: string][];
  you: object;
  events?: unknown[];
};

export type ViewFrame = {
  type: "view";
  ack?: number;
  round?: number;
  finale?: Partial<WorldKeys & RoomKeys>;
} & ViewKeys &
  WorldKeys &
  RoomKeys;
export type DiffFrame = { type: "diff"; ack?: number } & Partial<WorldKeys & RoomKeys>;
export type Frame = ViewFrame | DiffFrame;

export type Wish<Move> = { move: Move } | { to: Pos };
export type Route<Move> = { path: Pos[]; moves: Move[] };
export type Ping = { player: PlayerId } & Place;

export type ToClient =
  | Frame
  | ({ type: "refused"; ack: number } & Reason)
  | ({ type: "preview" } & Wish<unknown> & Route<unknown>)
  | ({ type: "forecast"; walks?: Walks<unknown> } & Forecast<unknown>)
  | ({ type: "ping" } & Ping)
  | ({ type: "error" } & Reason)
  | { type: "pulse" };

export type ToServer =
  | { type: "hello"; session?: string; client?: string; reconnect?: boolean; follow?: PlayerId }
  | { type: "move"; seq: number; move: unknown; round?: number; continues?: boolean }
  | { type: "forecast"; walks?: boolean }
  | ({ type: "preview" } & Wish<unknown>)
  | { type: "ping"; at: Pos }
  | { type: "follow"; player: PlayerId };
