import { type ReadonlySignal, signal } from "@preact/signals";
import type { Pos, Reason } from "../generated/engine";
import type { Answer } from "../net/pending-moves";
import type { RoomConnection } from "../net/room-connection";
import type { GameTypes, View } from "../net/view";
import type { Wish } from "../net/wire";

/** The moves that every game has. */
export type Move<K extends GameTypes> = K["move"] | "undo" | "restart" | "hint";

type Run = { held: boolean };

/** A key repeats only once it has been down this long, so that a tap is one move. */
const HOLD = 230;

/** Makes a player's moves: single ones, and runs (a held key, a walk or a repeat). */
export class Controller<K extends GameTypes = GameTypes> {
  /** The previewed way, for the board to draw. */
  readonly path = signal<readonly Pos[]>([]);
  readonly refusal = signal<Reason | undefined>(undefined);
  /** When the player's figure will have come to rest, by `performance.now()`. */
  restsAt = 0;
  private readonly run = signal<Run | undefined>(undefined);
  private wish?: Wish<K["move"]>;

  constructor(
    private readonly connection: Pick<RoomConnection, "play" | "preview" | "point" | "moment">,
    private readonly pace: number,
  ) {}

  /** The run in progress, if any. Any other move ends it. */
  get running(): ReadonlySignal<Run | undefined> {
    return this.run;
  }

  play(move: Move<K>): Promise<Answer> {
    this.stop();
    return this.send(move);
  }

  /** Makes a move now, and again and again until the function it gives is called. */
  hold(move: Move<K>): () => void {
    const run = { held: true };
    this.keepRunning(run, () => move);
    return () => {
      if (this.run.peek() === run) this.stop();
    };
  }

  /** Makes the moves that `next` picks, one by one, until it picks none or one is refused. */
  repeat(next: (view: View<K>) => Move<K> | undefined): Promise<void> {
    return this.keepRunning({ held: false }, next);
  }

  /** Walks to a cell by the way that the server finds. Says whether there was one. */
  async walk(to: Pos): Promise<boolean> {
    const asking = { held: false };
    this.run.value = asking;
    const { moves } = await this.connection.preview({ to });
    const found = moves.length > 0;
    if (this.run.peek() === asking) await this.repeat(() => moves.shift());
    return found;
  }

  stop(): void {
    this.run.value = undefined;
  }

  /** Shows where a move or a walk would lead. Without an argument, hides the path. */
  async showPath(wish?: Wish<K["move"]>): Promise<void> {
    this.wish = wish;
    const path = wish ? (await this.connection.preview(wish)).path : [];
    if (this.wish === wish) this.path.value = path;
  }

  /** Asks for the shown path again, after the board has changed. */
  refreshPath(hasMoved: boolean): void {
    if (!this.wish) return;
    if (hasMoved) this.path.value = [];
    this.showPath(this.wish);
  }

  point(at: Pos): void {
    this.connection.point(at);
  }

  private async send(move: Move<K>, quietly = false): Promise<Answer> {
    const answer = await this.connection.play(move);
    if (answer.refusal && !quietly) this.refusal.value = { ...answer.refusal };
    return answer;
  }

  /** One move at a time is on its way, so none is left to run on when the run ends. */
  private async keepRunning(run: Run, next: (view: View<K>) => Move<K> | undefined): Promise<void> {
    this.run.value = run;
    for (let first = true; this.run.peek() === run; first = false) {
      const move = next(this.connection.moment.peek()?.view as View<K>);
      const sent = performance.now();
      // A held key that has run into a wall just stops, without a message.
      if (move === undefined || (await this.send(move, run.held && !first)).refusal) break;
      const due = Math.max(sent + this.pace, run.held && first ? sent + HOLD : 0, this.restsAt);
      await new Promise((wake) => setTimeout(wake, due - performance.now()));
    }
    if (this.run.peek() === run) this.stop();
  }
}
