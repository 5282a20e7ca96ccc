// Generated from the Rust types: UPDATE_EXPECT=1 cargo test generated

/**
 * `[column, row]`, counted from 1 from the top left.
 */
export type Pos = [column: number, row: number];

/**
 * `[column, row, width, height]` of the cells a player sees.
 */
export type Window = [column: number, row: number, width: number, height: number];

/**
 * A player's number in his room. It is public, and never reused there.
 */
export type PlayerId = number;

/**
 * What makes time pass.
 */
export type Clock = "turns" | "realtime";

export type Status = "playing" | "won" | "lost";

/**
 * A stable code, the values that belong in its sentence, and that sentence in English.
 */
export type Reason = { code: string, args: Record<string, string | number>, message: string, };

/**
 * An error or warning about a level file.
 */
export type Problem = { 
/**
 * The line of the file, from 1.
 */
line: number, 
/**
 * The character in that line, from 1.
 */
column: number, 
/**
 * The cell of the board, if the problem is about one.
 */
at?: Pos, code: string, args: Record<string, string | number>, message: string, };

/**
 * What a level's comments say about it.
 */
export type About = { title: string | null, title_pl: string | null, author: string | null, hint: string | null, hint_pl: string | null, 
/**
 * The turns that a good solution takes.
 */
par: number | null, 
/**
 * How many players the level is made for.
 */
players: number | null, };

/**
 * Whatever can be drawn of a level file, which need not be playable. A game ignores the parts
 * that its files have no place for.
 */
export type Sketch = { width: number, height: number, 
/**
 * One symbol a cell, in reading order, without its brackets. `?` could not be read.
 */
cells: string, details: Array<Detail>, 
/**
 * In a game whose start is no cell.
 */
start: SketchedStart | null, items: Array<SketchedItem>, goals: Array<SketchedGoal>, about: About, 
/**
 * The name of the next level.
 */
next: string | null, };

/**
 * What a cell's symbol leaves untold.
 */
export type Detail = { at: Pos, 
/**
 * The symbol that a surprise hides.
 */
hides?: string, 
/**
 * Where a teleport leads.
 */
to?: Pos, 
/**
 * The text that could not be read.
 */
typed?: string, };

export type SketchedStart = { at: Pos, 
/**
 * What a player can carry, in kg.
 */
limit: number, };

export type SketchedItem = { kind: string, at: Pos, 
/**
 * A container's capacity, or a divisible item's mass.
 */
kg?: number, quality?: number, 
/**
 * The side of its cell on which a segment stands: `up`, `down`, `left` or `right`.
 */
side?: string, };

export type SketchedGoal = { 
/**
 * An entry of the journal.
 */
aim: string, times: number, };
