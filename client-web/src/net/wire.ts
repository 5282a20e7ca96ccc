// Short names for the generated messages of docs/protocol.md.

import type { ToClient } from "../generated/protocol";

export type { Route, Wish } from "../generated/engine";
export type { ToClient, ToServer } from "../generated/protocol";

type Message<Type> = Extract<ToClient, { type: Type }>;

export type ViewFrame = Message<"view">;
export type Frame = ViewFrame | Message<"diff">;
export type Ping = Omit<Message<"ping">, "type">;
export type Said = Omit<Message<"said">, "type">;
