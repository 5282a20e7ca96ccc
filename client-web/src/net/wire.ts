// Short names for the generated messages of docs/protocol.md.

import type { Forecast, Walks } from "../generated/engine";
import type * as Generated from "../generated/protocol";

export type { Route, Wish } from "../generated/engine";

type Message<Type> = Extract<Generated.ToClient, { type: Type }>;

export type ViewFrame = Message<"view"> & { round?: number };
export type Frame = ViewFrame | Message<"diff">;
export type Ping = Omit<Message<"ping">, "type">;
export type Said = Omit<Message<"said">, "type">;

// Rounds and forecasts are written out here until the server's own types have them.
export type ToClient =
  Generated.ToClient | ({ type: "forecast"; walks?: Walks<unknown> } & Forecast<unknown>);
export type ToServer =
  | Generated.ToServer
  | { type: "move"; seq: number; move: unknown; round?: number; continues?: boolean }
  | { type: "forecast"; walks?: boolean };
