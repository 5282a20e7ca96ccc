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
 * A small graph of the states that the next few moves would put a player in.
 */
export type Forecast<Move> = { moves: Array<Move>, 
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
 * `[path, next, pushes]`: what one move would do.
 *
 * `path` has the cells where the player would turn or stop. `next` is the index of the state that
 * he would be in, or null if the forecast ends here. `pushes` counts the things that he would
 * push ahead of him.
 */
export type Transition = [Array<Pos>, number | null, number];

/**
 * The walks to all the cells of a window at once.
 */
export type Walks<Move> = { 
/**
 * Each move of a walk, with the columns and rows that it goes by.
 */
steps: Array<[Move, number, number]>, 
/**
 * One character for each cell of the window, in reading order: the index in `steps` of the
 * last step of the walk to that cell, or `.` if no walk ends there.
 */
cells: string, };

/**
 * What a player is thinking of doing.
 */
export type Wish<Move> = { "move": Move } | { "to": Pos };

/**
 * The cells that a wish leads through, after the player's own, and the moves that fulfil it.
 */
export type Route<Move> = { path: Array<Pos>, moves: Array<Move>, };

/**
 * How far an order has got.
 */
export type OrderProgress = { done: number, 
/**
 * 0 if the work can't be counted.
 */
total: number, 
/**
 * The name of the next piece of work, or of the one that was just done.
 */
doing?: string, };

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
players: number | null, 
/**
 * The fewest turns in which the level can be won.
 */
best: number | null, 
/**
 * The name of the level's look.
 */
theme: string | null, 
/**
 * The level's idea, which a player sees only if he asks for it.
 */
spoiler: string | null, spoiler_pl: string | null, 
/**
 * The file says `# undo: free`.
 */
free_undo: boolean, };

/**
 * What can be drawn of a level file, which need not be playable. A game ignores the keys of other
 * games.
 */
export type Sketch = { width: number, height: number, 
/**
 * One symbol for each cell, in reading order, without its brackets. `?` could not be read.
 */
cells: string, details: Array<Detail>, 
/**
 * Osadnik's start.
 */
start: PlacedStart | null, 
/**
 * Present if a level of Osadnik is a year in the wild.
 */
year?: PlacedYear, 
/**
 * Osadnik's items.
 */
items: Array<PlacedItem>, 
/**
 * Osadnik's goals.
 */
goals: Array<PlacedGoal>, about: About, 
/**
 * Zbieracz's next level.
 */
next: string | null, };

/**
 * More about a cell than its symbol says.
 */
export type Detail = { at: Pos, 
/**
 * The symbol that a surprise of Zbieracz hides.
 */
hides?: string, 
/**
 * Where a teleport of Zbieracz leads.
 */
to?: Pos, 
/**
 * The text that could not be read.
 */
typed?: string, };

export type PlacedStart = { at: Pos, 
/**
 * What a player can carry, in kg.
 */
limit: number, };

export type PlacedYear = { setting: "gentle" | "hard", 
/**
 * The day of the year on which the game begins, if that is not the first.
 */
day?: number, };

export type PlacedItem = { kind: string, at: Pos, 
/**
 * A container's capacity, or a divisible item's mass.
 */
kg?: number, quality?: number, 
/**
 * The side of its cell on which a segment stands: `up`, `down`, `left` or `right`.
 */
side?: string, };

export type PlacedGoal = { 
/**
 * An entry of the journal.
 */
aim: string, times: number, 
/**
 * The fewest cells of a house or an enclosure.
 */
cells?: number, 
/**
 * A cell that the house or enclosure must hold.
 */
at?: Pos, };
