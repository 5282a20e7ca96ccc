import type { Clock, OrderProgress, PlayerId, Pos, Reason, Status, Transition, Walks, Window, Wish } from "./engine";
// Generated from the Rust types: UPDATE_EXPECT=1 cargo test generated

export type GameKind = "zbieracz" | "osadnik";

/**
 * Lets anyone watch an attempt that has ended.
 */
export type ReplayId = string;

export type Medal = "won" | "gems" | "shortest";

/**
 * A set of medals. It is a list in JSON, and a number in a column.
 */
export type Medals = Medal[];

export type ToServer = { "type": "hello" } & Hello | { "type": "move", seq: number, move: AnyMove, 
/**
 * The round that the player saw when he made the move. In any other it is refused.
 */
round?: number, 
/**
 * The move goes on with a held key, a walk or a repeat. It is refused if that has stopped.
 */
continues?: boolean, } | { "type": "forecast", walks?: boolean, } | { "type": "preview" } & Wish<AnyMove> | { "type": "plan", order: AnyOrder, } | { "type": "choices", at: Pos, item?: number, } | { "type": "ping", at: Pos, } | { "type": "say", phrase: Phrase, } | { "type": "follow", player: PlayerId, };

export type Hello = { session?: string, 
/**
 * Tells one browser tab from another.
 */
client?: string, reconnect?: boolean, follow?: PlayerId, 
/**
 * Any session of a watcher's own. It lets him watch a daily puzzle that his profile has solved.
 */
own_session?: string, 
/**
 * Asks for diffs that hold only what has changed within a list.
 */
changes?: boolean, };

export type ToClient = { "type": "view" } & ViewFrame | { "type": "diff" } & DiffFrame | { "type": "refused", ack: number, code: string, args: Record<string, string | number>, message: string, } | { "type": "preview" } & Preview | { "type": "forecast" } & ForecastFrame | { "type": "plan", order: AnyOrder, plan: unknown, } | { "type": "choices", at: Pos, item?: number, choices: unknown[], } | { "type": "ping", player: PlayerId, at?: Pos, 
/**
 * Past which edges of the window it lies: -1, 0 or 1, across and down.
 */
towards?: [number, number], } | { "type": "said", player: PlayerId, phrase: Phrase, } | { "type": "error" } & Reason | { "type": "pulse" };

/**
 * What players can say to one another. There is no free text, so nothing needs moderating.
 */
export type Phrase = "wait" | "go" | "help" | "sorry" | "thanks";

/**
 * A move of any game. Only the room knows which moves its game has.
 */
export type AnyMove = unknown;

/**
 * An order of any game.
 */
export type AnyOrder = unknown;

/**
 * The wish again, and its route.
 */
export type Preview = ({ "move": AnyMove } | { "to": Pos }) & { path: Array<Pos>, moves: Array<AnyMove>, };

export type ForecastFrame = { walks?: Walks<AnyMove>, moves: Array<AnyMove>, 
/**
 * The first is the present. Each has an entry for each of `moves`, which is null if the move
 * seems impossible.
 */
states: Array<Array<Transition | null>>, 
/**
 * The fewest milliseconds between two moves that the clock can keep up with.
 */
interval: number, };

/**
 * Everything that a player can see.
 */
export type ViewFrame = { 
/**
 * The `seq` of his last move. A watcher gets none.
 */
ack?: number, game: GameKind, clock: Clock, level: Stage, 
/**
 * Whose view this is.
 */
me: PlayerId, 
/**
 * Rises with each new level and each restart of the room. A replay has none.
 */
round?: number, 
/**
 * The diff that ended the previous level.
 */
finale?: Partial<WorldKeys & RoomKeys>, turn: number, status: Status, window: Window, 
/**
 * Column, row and code.
 */
cells: Array<[number, number, string]>, you: object, 
/**
 * Only a diff has events.
 */
events?: unknown[], 
/**
 * The host is the first.
 */
players: Array<Player>, watchers: number, practice: boolean, can_undo: boolean, paused: boolean, hint?: Hint, 
/**
 * How far the player's order has got.
 */
order?: OrderProgress, result?: LevelResult, 
/**
 * Who began this round by restarting the level, if the server still knows.
 */
restarted_by?: PlayerId, 
/**
 * Present while guests may restart the level, because the host is long away.
 */
guests_can_restart?: boolean, 
/**
 * Present if undo is switched off in this game.
 */
no_undo?: boolean, 
/**
 * Present if hints are switched off in this game.
 */
no_hints?: boolean, };

/**
 * The keys that have changed. `ack` is there only in the answer to a move. A client that asked for
 * `changes` may get a `block` in place of `cells`, and `{edit: [...]}` in place of a list.
 */
export type DiffFrame = { ack?: number, block?: [column: number, row: number, width: number, codes: string] } & Partial<WorldKeys & RoomKeys>;

/**
 * The keys that the engine writes for every game. A game may add keys of its own.
 */
export type WorldKeys = { turn: number, status: Status, window: Window, 
/**
 * Column, row and code.
 */
cells: Array<[number, number, string]>, you: object, 
/**
 * Only a diff has events.
 */
events?: unknown[], };

/**
 * The keys of a view or diff that are about the room, and not about the world.
 */
export type RoomKeys = { 
/**
 * The host is the first.
 */
players: Array<Player>, watchers: number, practice: boolean, can_undo: boolean, paused: boolean, hint?: Hint, 
/**
 * How far the player's order has got.
 */
order?: OrderProgress, result?: LevelResult, 
/**
 * Who began this round by restarting the level, if the server still knows.
 */
restarted_by?: PlayerId, 
/**
 * Present while guests may restart the level, because the host is long away.
 */
guests_can_restart?: boolean, 
/**
 * Present if undo is switched off in this game.
 */
no_undo?: boolean, 
/**
 * Present if hints are switched off in this game.
 */
no_hints?: boolean, };

/**
 * A level, as one step of a game.
 */
export type Stage = { 
/**
 * Counts this game's levels from 1.
 */
stage: number, 
/**
 * A win here ends the game.
 */
last: boolean, 
/**
 * Null for a draft's or a save file's level.
 */
pack: string | null, name: string, 
/**
 * Counts the uploads of this name, from 1.
 */
version: number | null, game: GameKind, 
/**
 * The name, if the file gives no title.
 */
title: string, title_pl: string | null, author: string | null, hint: string | null, hint_pl: string | null, 
/**
 * The turns that a good solution takes.
 */
par: number | null, 
/**
 * How many players it is made for.
 */
players: number | null, 
/**
 * The fewest turns in which it can be won.
 */
best?: number, 
/**
 * The name of its look.
 */
theme?: string, 
/**
 * A player can ask for its spoiler.
 */
has_spoiler?: boolean, 
/**
 * Undo costs neither medals nor ranking.
 */
free_undo?: boolean, 
/**
 * Those that can be earned on it.
 */
medals: Medals, width: number, height: number, 
/**
 * The level's other versions that have the same board. They share their rankings.
 */
same_board?: Array<number>, };

/**
 * What anyone may know of a level.
 */
export type LevelInfo = { 
/**
 * Null for a draft's or a save file's level.
 */
pack: string | null, name: string, 
/**
 * Counts the uploads of this name, from 1.
 */
version: number | null, game: GameKind, 
/**
 * The name, if the file gives no title.
 */
title: string, title_pl: string | null, author: string | null, hint: string | null, hint_pl: string | null, 
/**
 * The turns that a good solution takes.
 */
par: number | null, 
/**
 * How many players it is made for.
 */
players: number | null, 
/**
 * The fewest turns in which it can be won.
 */
best?: number, 
/**
 * The name of its look.
 */
theme?: string, 
/**
 * A player can ask for its spoiler.
 */
has_spoiler?: boolean, 
/**
 * Undo costs neither medals nor ranking.
 */
free_undo?: boolean, 
/**
 * Those that can be earned on it.
 */
medals: Medals, width: number, height: number, 
/**
 * The level's other versions that have the same board. They share their rankings.
 */
same_board?: Array<number>, };

export type Player = { id: PlayerId, nickname: string, 
/**
 * From 0 to 7.
 */
colour: number, 
/**
 * He is connected.
 */
here: boolean, waiting?: boolean, 
/**
 * He can only watch, until the level is restarted.
 */
out?: boolean, at?: Pos, 
/**
 * Past which edges of the window it lies: -1, 0 or 1, across and down.
 */
towards?: [number, number], };

/**
 * Where something is: exactly inside the window, and only roughly outside it.
 */
export type Place = { at?: Pos, 
/**
 * Past which edges of the window it lies: -1, 0 or 1, across and down.
 */
towards?: [number, number], };

export type Hint = { "verdict": "winnable", move: AnyMove, } | { "verdict": "unwinnable" };

/**
 * How a level ended.
 */
export type LevelResult = { replay: ReplayId, turns: number, points: number | null, ranked: boolean, 
/**
 * Missing if it earned none.
 */
medals?: Medals, 
/**
 * Present if the viewer took no part. The replay and the points are then this player's.
 */
player?: PlayerId, };
