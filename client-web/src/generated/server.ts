import type { Clock, PlayerId, Problem, Sketch, Status } from "./engine";
import type { GameKind, LevelInfo, Medals, ReplayId } from "./protocol";
export type { GameKind, LevelInfo, ReplayId };
// Generated from the Rust types: UPDATE_EXPECT=1 cargo test generated

/**
 * Lets anyone watch.
 */
export type RoomId = string;

/**
 * Secret: it is all that is needed to play a seat.
 */
export type SessionId = string;

/**
 * Secret: it seats a new player.
 */
export type Invite = string;

/**
 * Lets anyone play an unpublished level.
 */
export type DraftId = string;

export type ErrorBody = { status: number, title: string, 
/**
 * The same as `message`, under the name that RFC 9457 gives it.
 */
detail: string, 
/**
 * What is wrong with the level file.
 */
errors?: Array<Problem>, 
/**
 * What became, or would have become, of each file.
 */
files?: Array<FileReport>, code: string, args: Record<string, string | number>, message: string, };

/**
 * What was found in one level file, and what became of it.
 */
export type FileReport = { name: string, 
/**
 * Null if the file does not tell.
 */
game: GameKind | null, 
/**
 * Null unless the file was published.
 */
version: number | null, outcome: Outcome | null, errors: Array<Problem>, warnings: Array<Problem>, };

export type Outcome = "created" | "updated" | "unchanged" | "retired";

export type Uploaded = { files: Array<FileReport>, };

export type CheckReport = { game: GameKind | null, errors: Array<Problem>, warnings: Array<Problem>, };

export type ListedLevel = { 
/**
 * The name of the first level of its chain.
 */
campaign: string, 
/**
 * Its place in that chain, from 1.
 */
stage: number, builtin: boolean, 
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

export type Campaigns = { campaigns: Array<ListedCampaign>, 
/**
 * The `after` of the next page. Null on the last.
 */
next: string | null, };

/**
 * A chain of levels. A level that stands alone is a campaign too.
 */
export type ListedCampaign = { 
/**
 * Its first levels: 50 if it is built in, and otherwise 4. Their hints are null here, because
 * they would be most of the page.
 */
levels: Array<ListedLevel>, 
/**
 * How many levels it has in all.
 */
count: number, };

export type Scores = { by_turns: Array<Score>, 
/**
 * Empty in a game that has no points.
 */
by_points: Array<Score>, };

export type Score = { nickname: string, turns: number, points: number | null, replay: ReplayId, 
/**
 * In Unix seconds.
 */
finished: number, };

/**
 * Give one of `level`, `draft` and `invite`.
 */
export type NewSession = { 
/**
 * Starts a game on this published level.
 */
level?: string, 
/**
 * The level's pack; `default` if left out.
 */
pack?: string, 
/**
 * Starts a game on this draft.
 */
draft?: string, 
/**
 * Joins the game that this invite is to.
 */
invite?: string, 
/**
 * At most 40 characters.
 */
nickname?: string, clock?: Clock, };

export type Seated = { id: SessionId, room: RoomId, invite: Invite, };

export type SessionInfo = { id: SessionId, room: RoomId, game: GameKind, clock: Clock, 
/**
 * The name of the level being played.
 */
level: string, pack: string | null, about: LevelInfo, turn: number, status: Status, practice: boolean, player: PlayerId, nickname: string, host: boolean, 
/**
 * Null for a guest.
 */
invite: Invite | null, 
/**
 * The host has put the room on the front page. False for a guest.
 */
listed: boolean, 
/**
 * The room's latest 200 ended attempts, the oldest first.
 */
finished: Array<Finished>, };

/**
 * The idea of a level. Each text is null if the level has none.
 */
export type Spoiler = { spoiler: string | null, spoiler_pl: string | null, };

export type Finished = { replay: ReplayId, level: LevelInfo, status: Status, turns: number, points: number | null, ranked: boolean, 
/**
 * Present if the session has no result of its own. The replay and points are then this
 * player's.
 */
player?: PlayerId, };

export type NewInvite = { invite: Invite, };

export type Listing = { listed: boolean, };

export type Invitation = { room: RoomId, level: LevelInfo, clock: Clock, 
/**
 * A game that is won is over. One that is lost can be restarted by anyone in it.
 */
status: Status, 
/**
 * The host's nickname.
 */
host: string, seats_taken: number, seats: number, };

export type RoomInfo = { room: RoomId, level: LevelInfo, 
/**
 * The host's nickname.
 */
host: string, clock: Clock, 
/**
 * How many are connected.
 */
players: number, watchers: number, };

export type ReplayRange = { level: LevelInfo, nickname: string, clock: Clock, status: Status, turns: number, points: number | null, ranked: boolean, practice: boolean, 
/**
 * How many frames the whole replay has.
 */
total: number, 
/**
 * The frame at which the last round began: the last restart that was not undone, or else 0.
 */
start: number, from: number, 
/**
 * As on the WebSocket. The first is a `view`, and so is any after an undo or a restart.
 */
frames: unknown[], };

export type Draft = { id: DraftId, 
/**
 * Where a game on it starts.
 */
level: LevelInfo, };

export type NewDraft = { files: Array<FileReport>, id: DraftId, 
/**
 * Where a game on it starts.
 */
level: LevelInfo, };

export type Sketched = { 
/**
 * The file, decoded, with `\n` between its lines.
 */
text: string, 
/**
 * Null if the text is too broken to be drawn.
 */
sketch: Sketch | null, game: GameKind | null, errors: Array<Problem>, warnings: Array<Problem>, };

export type Drawing = { game: GameKind, 
/**
 * The file that was drawn on; empty for a new level.
 */
text: string, sketch: Sketch, };

export type Redrawn = { 
/**
 * The file, with only those lines changed that had to be.
 */
text: string, game: GameKind | null, errors: Array<Problem>, warnings: Array<Problem>, };

/**
 * The keys after `verdict` are there if it is `winnable`.
 */
export type Solved = { verdict: Finding, 
/**
 * The winning moves, as `plansza run` reads them.
 */
line?: string, shortest?: boolean, needs_luck?: boolean, needs_death?: boolean, 
/**
 * The line played out, as in a replay. Missing if it needs more luck than could be found.
 */
frames?: unknown[], };

export type Finding = "winnable" | "unwinnable" | "unknown";

export type AdminPacks = { packs: Array<AdminPack>, 
/**
 * The `after` of the next page. Null on the last.
 */
next: string | null, };

export type AdminPack = { name: string, builtin: boolean, 
/**
 * How many of its levels match the search, retired ones too.
 */
count: number, };

export type AdminLevel = { pack: string, name: string, builtin: boolean, retired: boolean, 
/**
 * The number of the version that new games get.
 */
current: number, 
/**
 * The newest first.
 */
versions: Array<AdminVersion>, };

export type AdminVersion = { level: LevelInfo, 
/**
 * In Unix seconds.
 */
uploaded: number, warnings: Array<Problem>, 
/**
 * Null until the solver has been run on it.
 */
verdict: Finding | null, 
/**
 * From 1,000 plays or wins on, both figures may be 30 seconds old.
 */
plays: number, wins: number, };

/**
 * A level's place in the chains of its pack. Retiring it cuts those chains.
 */
export type Neighbours = { 
/**
 * The names of the levels that lead to it.
 */
before: Array<string>, 
/**
 * The name of the level that it leads to.
 */
after: string | null, };

export type RollBack = { version: number, };
