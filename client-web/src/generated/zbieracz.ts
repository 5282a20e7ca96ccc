// Generated from the Rust types: UPDATE_EXPECT=1 cargo test generated

import type { PlayerId, Pos } from "./engine";

/**
 * A collector's move. For a flyer each of the three jumps is a step up.
 */
export type Move = "left" | "right" | "jump" | "jump-left" | "jump-right" | "wait";

/**
 * -1 is left and 1 is right.
 */
export type Side = -1 | 1;

/**
 * `X` is an eater, `Z` a killer and `Y` a bomber.
 */
export type TrollKind = "X" | "Z" | "Y";

/**
 * What a player knows of himself.
 */
export type You = { 
/**
 * Missing while he is dead or out.
 */
at?: Pos, score: number, 
/**
 * The lives in reserve: a death at 0 puts him out.
 */
lives: number, 
/**
 * His next jump will be high.
 */
high_jump: boolean, 
/**
 * The turns of flight left, or 0 on foot.
 */
flight: number, 
/**
 * He has no life left, and watches.
 */
out: boolean, };

/**
 * A troll in the window. Its id stays the same for the whole level.
 */
export type VisibleTroll = [column: number, row: number, symbol: TrollKind, id: number, facing: Side];

/**
 * An armed mine in the window. It shows 5 right after arming.
 */
export type Fuse = [column: number, row: number, turns_left: number];

/**
 * From a teleport to its target, or from a detonator to a bomb within its reach.
 */
export type Link = { from: Pos, to: Pos, 
/**
 * False while a teleport's target is solid.
 */
works: boolean, };

/**
 * What will regrow in a cell, or a bomber's next bomb. At 0 turns it waits for the cell to be free.
 */
export type Coming = [column: number, row: number, symbol: string, turns_left: number];

/**
 * What is in the window besides cells and collectors.
 */
export type Scene = { 
/**
 * In the order of the level file.
 */
trolls: Array<VisibleTroll>, 
/**
 * In reading order.
 */
fuses: Array<Fuse>, 
/**
 * Only in a puzzle.
 */
links?: Array<Link>, 
/**
 * Only in a puzzle.
 */
coming?: Array<Coming>, };

/**
 * Who or what an event is about: a collector, a troll by its id, or a loose thing.
 */
export type Mover = { player: PlayerId, } | { troll: number, symbol: TrollKind, } | { thing: "K" | "B", };

/**
 * What killed. `stone` and `bomb` fell on the victim, and `wall` grew back over him.
 */
export type Cause = "abyss" | "killer" | "blast" | "stone" | "bomb" | "wall";

/**
 * Something to animate. Events come in the order they happened, limited to what the player could
 * see. A jump or a collector's fall is split into several events if something happens on the way.
 */
export type Event = { "type": "step", to: Pos, } & ({ player: PlayerId, } | { troll: number, symbol: TrollKind, } | { thing: "K" | "B", }) | { "type": "jump", path: Array<Pos>, } & ({ player: PlayerId, } | { troll: number, symbol: TrollKind, } | { thing: "K" | "B", }) | { "type": "fall", from: Pos, to: Pos, } & ({ player: PlayerId, } | { troll: number, symbol: TrollKind, } | { thing: "K" | "B", }) | { "type": "teleport", from?: Pos, to?: Pos, } & ({ player: PlayerId, } | { troll: number, symbol: TrollKind, } | { thing: "K" | "B", }) | { "type": "push", things: [column: number, row: number, symbol: "K" | "B"][], by: Side, } | { "type": "take", player: PlayerId, at: Pos, symbol: "1" | "2" | "3" | "4" | "5" | "6", } | { "type": "reveal", at: Pos, symbol: string, } | { "type": "arm", at: Pos, } | { "type": "detonate", at: Pos, } | { "type": "blast", centres: Array<Pos>, cells: Array<Pos>, } | { "type": "regrow", at: Pos, symbol: string, } | { "type": "drop", at: Pos, } | { "type": "vanish", at: Pos, thing: "K" | "B", } | { "type": "eaten", player: PlayerId, at?: Pos, points: number, } | { "type": "death", at?: Pos, cause: Cause, } & ({ player: PlayerId, } | { troll: number, symbol: TrollKind, } | { thing: "K" | "B", }) | { "type": "respawn", player: PlayerId, at: Pos, } | { "type": "exit", player: PlayerId, at: Pos, };
