import type {
  About,
  Clock,
  PlayerId,
  Pos,
  Problem,
  Reason,
  Status,
  Window,
} from "../generated/engine";

export type LevelInfo = Omit<About, "title"> & {
  pack: string | null;
  name: string;
  version: number | null;
  game: string;
  title: string;
  width: number;
  height: number;
};
export type ListedLevel = LevelInfo & { campaign: string; stage: number; builtin: boolean };
export type FileReport = { name: string; errors: Problem[]; warnings: Problem[] };
export type Failure = Reason & { status: number; errors?: Problem[]; files?: FileReport[] };
export type Score = {
  nickname: string;
  turns: number;
  points: number | null;
  replay: string;
  finished: number;
};
export type Scores = { by_turns: Score[]; by_points: Score[] };
export type NewSession = { id: string; room: string; invite: string | null };
export type Finished = {
  replay: string;
  level: LevelInfo;
  status: Status;
  turns: number;
  points: number | null;
  ranked: boolean;
};
export type Session = NewSession & {
  game: string;
  host: boolean;
  listed: boolean;
  about: LevelInfo;
  finished: Finished[];
};
export type Invitation = { level: LevelInfo; host: string; seats_taken: number };
export type ListedRoom = {
  room: string;
  level: LevelInfo;
  host: string;
  clock: Clock;
  players: number;
  watchers: number;
};
export type Draft = { id: string; level: LevelInfo };
export type Replay = {
  level: LevelInfo;
  nickname: string;
  status: Status;
  turns: number;
  points: number | null;
  ranked: boolean;
  practice: boolean;
  total: number;
  from: number;
  frames: Frame[];
};
export type Player = {
  id: PlayerId;
  nickname: string;
  colour: number;
  here: boolean;
  at?: Pos;
  towards?: [number, number];
  waiting?: boolean;
};
export type Result = { replay: string; turns: number; points: number | null; ranked: boolean };
export type ViewFrame = {
  type: "view";
  ack?: number;
  game: string;
  clock: Clock;
  level: Omit<LevelInfo, "game"> & { stage: number; last: boolean };
  me: PlayerId;
  turn: number;
  status: Status;
  window: Window;
  cells: [number, number, string][];
  you: object;
  players: Player[];
  watchers: number;
  practice?: boolean;
  can_undo?: boolean;
  paused?: boolean;
  hint?: { verdict: string; move?: unknown };
  result?: Result;
  events?: unknown[];
  finale?: DiffFrame;
};
export type DiffFrame = Partial<Omit<ViewFrame, "type">> & { type: "diff" };
export type Frame = ViewFrame | DiffFrame;
export type ToClient =
  | Frame
  | ({ type: "refused"; ack: number } & Reason)
  | ({ type: "error" } & Reason)
  | { type: "preview"; move?: unknown; to?: Pos; path: Pos[]; moves: unknown[] }
  | { type: "ping"; player: PlayerId; at?: Pos; towards?: [number, number] }
  | { type: "pulse" };
export type ToServer =
  | { type: "hello"; session?: string; client?: string; reconnect?: boolean; follow?: PlayerId }
  | { type: "move"; seq: number; move: unknown }
  | { type: "preview"; move?: unknown; to?: Pos }
  | { type: "ping"; at: Pos }
  | { type: "follow"; player: PlayerId };
