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
 * Of the file, from 1.
 */
line: number, 
/**
 * In characters of that line, from 1.
 */
column: number, 
/**
 * The cell of the board, where one is to blame.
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
