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

export type Packs = { packs: Array<ListedPack>, 
/**
 * The `after` of the next page. Null on the last.
 */
next: string | null, };

export type ListedPack = { name: string, 
/**
 * False if only its link leads to it.
 */
listed: boolean, 
/**
 * How many of its levels can be played.
 */
count: number, first: ListedLevel, };

/**
 * A level that a player has submitted, in all its versions.
 */
export type ShelfId = string;

export type OwnWin = { 
/**
 * Null if you have none.
 */
replay: ReplayId | null, };

export type AdminPerson = { nickname: string, 
/**
 * Null if he plays without one. A ban can't keep him out then.
 */
profile: ProfileId | null, banned: boolean, };

export type PersonChange = { "nickname": string } | { "banned": boolean };

export type Sort = "new" | "liked" | "hard";

export type ShelfPage = { levels: Array<ShelfLevel>, 
/**
 * The `after` of the next page. Null on the last.
 */
next: string | null, };

export type ShelfLevel = { id: ShelfId, 
/**
 * The author's.
 */
profile: ProfileId, likes: number, 
/**
 * Whether the caller likes it.
 */
liked: boolean, 
/**
 * The games that were begun on it.
 */
plays: number, 
/**
 * How many in a hundred games on its present board were won. Null before the first.
 */
win_rate: number | null, 
/**
 * In Unix seconds. Null until it has been on the shelf.
 */
published: number | null, based_on: Credit | null, 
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
 * What has become of the version that a level's author sent last.
 */
export type ShelfStatus = "waiting" | "published" | "refused" | "withdrawn";

/**
 * The level that another is a remix of.
 */
export type Credit = { id: ShelfId, 
/**
 * Null while it is not on the shelf.
 */
title: string | null, author: string | null, };

export type Submitted = { 
/**
 * The author's own win of a draft.
 */
replay: string, 
/**
 * A draft with the same board, to be published in its place. So a new title needs no new win.
 */
draft?: string, };

/**
 * A level as its author and the admin see it: in the version that he sent last.
 */
export type Submission = { status: ShelfStatus, 
/**
 * This version or an earlier one is on the shelf.
 */
live: boolean, 
/**
 * Why the admin last turned it down. Empty if that came with a ban.
 */
refusal: string | null, 
/**
 * The author's win.
 */
replay: ReplayId | null, 
/**
 * In Unix seconds.
 */
submitted: number, id: ShelfId, 
/**
 * The author's.
 */
profile: ProfileId, likes: number, 
/**
 * Whether the caller likes it.
 */
liked: boolean, 
/**
 * The games that were begun on it.
 */
plays: number, 
/**
 * How many in a hundred games on its present board were won. Null before the first.
 */
win_rate: number | null, 
/**
 * In Unix seconds. Null until it has been on the shelf.
 */
published: number | null, based_on: Credit | null, 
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

export type Submissions = { levels: Array<Submission>, 
/**
 * The `after` of the next page. Null on the last.
 */
next: string | null, };

export type Reports = { 
/**
 * The 50 levels with the most reports.
 */
levels: Array<Reported>, };

export type Reported = { level: ShelfLevel, count: number, 
/**
 * The latest 20.
 */
reports: Array<Report>, };

export type Report = { profile: ProfileId, nickname: string, reason: string, 
/**
 * In Unix seconds.
 */
reported: number, };

/**
 * Its JSON is a stored format.
 */
export type Act = "approve" | "refuse" | "dismiss-reports" | "rename" | "ban" | "unban" | "erase" | "remove-score" | "close-room" | "delete-game" | "delete-draft";

export type AdminLog = { acts: Array<LoggedAct>, 
/**
 * The `after` of the next page. Null on the last.
 */
next: string | null, };

export type LoggedAct = { 
/**
 * In Unix seconds.
 */
time: number, act: Act, 
/**
 * `shelf/ID`, `profile/ID`, `replay/ID`, `room/ID`, `room/ID/PLAYER` or `draft/ID`.
 */
subject: string, };

export type Daily = { 
/**
 * From 1 on Monday to 7 on Sunday.
 */
difficulty: number, 
/**
 * When the day is over everywhere on Earth, in Unix seconds.
 */
ends: number, 
/**
 * Its replays are open to the caller: the day is over, or he has solved it.
 */
open: boolean, 
/**
 * How many days in a row the caller has solved in time, up to this day or the one before it.
 */
streak: number, 
/**
 * The date on which the calendar begins.
 */
first: string, 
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

export type Scores = { by_turns: Array<Score>, 
/**
 * Empty in a game that has no points.
 */
by_points: Array<Score>, all_by_turns: Overview, all_by_points: Overview, };

export type Score = { 
/**
 * From 1. Among equal results, the earlier is ahead.
 */
place: number, nickname: string, turns: number, points: number | null, replay: ReplayId, 
/**
 * False if the game has expired, and only its record is kept.
 */
has_replay: boolean, 
/**
 * In Unix seconds.
 */
finished: number, 
/**
 * It belongs to the profile that asked.
 */
you: boolean, };

/**
 * A whole ranking. From 1,000 people on, its counts may be 30 seconds old.
 */
export type Overview = { people: number, 
/**
 * Bars of one width, from the lowest result up. Only a bar of very poor results may be wider.
 */
histogram: Array<Bar>, 
/**
 * The entry of the profile that asked, wherever it stands.
 */
own: Score | null, };

/**
 * How many people have from `from` to `to` turns or points, both included.
 */
export type Bar = { from: number, to: number, people: number, };

/**
 * One person. It is public.
 */
export type ProfileId = string;

/**
 * One browser or script that holds a key to a profile.
 */
export type DeviceId = string;

/**
 * In seconds since something was last used.
 */
export type Retention = { 
/**
 * A game without a move, and a profile that holds nothing.
 */
unplayed: number, 
/**
 * Null for ever.
 */
played: number | null, 
/**
 * A draft's link.
 */
drafts: number, 
/**
 * Records outlive their games.
 */
keeps_records: boolean, };

export type NewProfile = { id: ProfileId, 
/**
 * Secret. It is never shown again.
 */
key: string, };

export type Me = { id: ProfileId, nickname: string, banned: boolean, 
/**
 * It has said that it is a program, and is ranked with other bots.
 */
bot: boolean, 
/**
 * The device that asked. It keeps its ID when its profile is merged into another.
 */
device: DeviceId, 
/**
 * He has asked for a recovery code.
 */
has_recovery: boolean, 
/**
 * It holds nothing: no game, win, level, like or contest.
 */
is_empty: boolean, 
/**
 * The latest 100 that he has opened, except those of contests that have closed.
 */
games: Array<OwnGame>, wins: Array<Win>, };

export type OwnGame = { id: SessionId, room: RoomId, game: GameKind, level: OwnGameLevel, turn: number, status: Status, 
/**
 * When it was last opened or left, in Unix seconds.
 */
last: number, };

export type OwnGameLevel = { pack: string | null, name: string, title: string, title_pl: string | null, };

export type Win = { pack: string, name: string, version: number | null, 
/**
 * The other versions that play the same.
 */
same_board: Array<number>, turns: number, points: number | null, ranked: boolean, 
/**
 * It was made with hints.
 */
hinted: boolean, 
/**
 * Null if the game is no longer kept, or if only a browser remembered the win.
 */
replay: ReplayId | null, 
/**
 * Of all his wins of this board.
 */
medals: Medals, 
/**
 * When he first won it, in Unix seconds. Null if only a browser remembered the win.
 */
first_won: number | null, };

export type Device = { id: DeviceId, 
/**
 * Its browser and system, such as "Firefox, Android". Empty if neither is known.
 */
name: string, 
/**
 * In Unix seconds.
 */
created: number, 
/**
 * In Unix seconds, to within an hour.
 */
seen: number, };

export type NewCode = { 
/**
 * Letter case, spaces and dashes don't matter when it is used.
 */
code: string, 
/**
 * For how many seconds it works. Null for a recovery code.
 */
seconds: number | null, };

/**
 * What a code leads to.
 */
export type Pairing = { id: ProfileId, nickname: string, games: number, wins: number, };

export type Paired = { id: ProfileId, 
/**
 * The new device's. After a merge there is none, since the caller's key now opens this profile.
 */
key?: string, };

export type Adoption = { 
/**
 * A session's ID proves that the game is his. One that has an owner is skipped.
 */
sessions: Array<string>, 
/**
 * Nothing proves these, so they give stars, but no medal and no place in a ranking.
 */
bests: Array<RememberedBest>, };

export type RememberedBest = { pack: string, name: string, version: number, turns: number, };

/**
 * How many of each were adopted.
 */
export type Adopted = { sessions: number, bests: number, };

export type ListedDocument = { id: string, 
/**
 * Whoever saves the document chooses a new one.
 */
stamp: string, 
/**
 * In Unix seconds.
 */
saved: number, };

/**
 * Whose profile a seat belongs to, as the one who asks may know it.
 */
export type SeatOwner = "you" | "another" | "nobody";

/**
 * Give one of `level`, `draft`, `year` and `invite`.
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
 * Starts a year in the wild, on new land.
 */
year?: NewYear, 
/**
 * Joins the game that this invite is to.
 */
invite?: string, 
/**
 * At most 40 characters. With a profile, it becomes the profile's.
 */
nickname?: string, clock?: Clock, 
/**
 * Decides all that is left to chance, as in `plansza run`. The game is then practice.
 */
seed?: number, 
/**
 * The code of a contest that the profile has entered. `level` or `number` names its level.
 */
contest?: string, 
/**
 * Of a contest's level, from 1.
 */
number?: number, 
/**
 * In a contest, gives his unfinished game of the level, if he has one.
 */
resume?: boolean, };

export type NewYear = { 
/**
 * The same seed gives the same land and weather. The server draws one if it is left out.
 */
seed?: number, 
/**
 * `gentle` if left out.
 */
setting?: "gentle" | "hard", };

export type Seated = { id: SessionId, room: RoomId, 
/**
 * Missing in a contest.
 */
invite?: Invite, };

export type SessionInfo = { id: SessionId, room: RoomId, game: GameKind, clock: Clock, 
/**
 * The name of the level being played.
 */
level: string, pack: string | null, about: LevelInfo, turn: number, status: Status, practice: boolean, player: PlayerId, nickname: string, owner: SeatOwner, host: boolean, 
/**
 * Null for a guest, and in a contest.
 */
invite: Invite | null, 
/**
 * The host has put the room on the front page. False for a guest.
 */
listed: boolean, 
/**
 * The room's latest 200 ended attempts, the oldest first.
 */
finished: Array<Finished>, contest: ContestGame | null, };

/**
 * The idea of a level. Each text is null if the level has none.
 */
export type Spoiler = { spoiler: string | null, spoiler_pl: string | null, };

export type Finished = { replay: ReplayId, level: LevelInfo, status: Status, turns: number, points: number | null, ranked: boolean, hinted: boolean, medals: Medals, 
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
host: string, host_player: PlayerId, clock: Clock, 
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
 * Present if it is left out of the public lists.
 */
unlisted?: boolean, 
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

/**
 * One person in one contest. It is public.
 */
export type EntrantId = string;

export type ContestStatus = "lobby" | "running" | "ended";

export type ContestView = { 
/**
 * The server's clock. This and the other times are Unix milliseconds.
 */
now_ms: number, code: string, title: string, status: ContestStatus, seconds: number, 
/**
 * Null until the countdown begins.
 */
starts_ms: number | null, ends_ms: number | null, undo: boolean, bots: boolean, 
/**
 * Nobody else can enter.
 */
locked: boolean, race: boolean, 
/**
 * The code of the race that follows this one.
 */
rematch: string | null, 
/**
 * The one who asked is its organiser.
 */
organiser: boolean, level_count: number, 
/**
 * Before the start, only the organiser gets them.
 */
levels: Array<LevelInfo>, entrant_count: number, 
/**
 * The best first.
 */
standings: Array<Standing>, 
/**
 * The entry of the one who asked.
 */
you: Standing | null, };

export type Standing = { id: EntrantId, 
/**
 * From 1. Those who have won nothing share the last place.
 */
place: number, nickname: string, bot: boolean, 
/**
 * How many levels he has won.
 */
won: number, 
/**
 * The sum over his best win of each.
 */
turns: number, 
/**
 * When he reached that result.
 */
reached_ms: number | null, 
/**
 * The number of the level that he opened last, from 1, unless he has won it since.
 */
on_level: number | null, on_since_ms: number | null, 
/**
 * One for each level: null if he has not opened it.
 */
levels: Array<LevelStanding | null>, };

export type LevelStanding = { 
/**
 * Of his best win.
 */
turns: number | null, 
/**
 * Of that win. Until the end, only he and the organiser get it.
 */
replay?: ReplayId, 
/**
 * Of his latest game of the level. Only he and the organiser get it.
 */
room?: RoomId, };

export type NewContest = { 
/**
 * At most 80 characters.
 */
title?: string, 
/**
 * From 1 to 20.
 */
levels: Array<ChosenLevel>, 
/**
 * From 10 seconds to 31 days.
 */
seconds: number, 
/**
 * True if left out.
 */
undo?: boolean, 
/**
 * Whether bots may enter. False if left out.
 */
bots?: boolean, };

export type ChosenLevel = { pack: string | null, name: string, } | { draft: string, } | { contest: string, number: number, };

/**
 * A code that moves one entry to whichever profile uses it. It works once.
 */
export type Handover = { code: string, 
/**
 * For how long it works.
 */
seconds: number, };

export type OwnContest = { code: string, title: string, status: ContestStatus, race: boolean, 
/**
 * He organised it.
 */
organiser: boolean, 
/**
 * In Unix seconds.
 */
created: number, level_count: number, entrant_count: number, 
/**
 * Null if he has not entered.
 */
place: number | null, won: number | null, };

/**
 * The contest that a game belongs to.
 */
export type ContestGame = { code: string, 
/**
 * Of its level in the contest, from 1.
 */
number: number, };
