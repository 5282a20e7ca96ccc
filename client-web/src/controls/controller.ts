import { type ReadonlySignal, signal } from "@preact/signals";
import type { OrderProgress, Pos, Reason } from "../generated/engine";
import type { Answer } from "../net/pending-moves";
import type { Question, Reply } from "../net/questions";
import { DROPPED, type RoomConnection } from "../net/room-connection";
import { type GameTypes, isSame, type Prediction, type View } from "../net/view";
import type { Wish } from "../net/wire";

/** A game's own moves, and those that every game has. The server looks up a `word` when it comes. */
export type Move<K extends GameTypes> = K["move"] | { word: string } | "undo" | "restart" | "hint";

/** A held key, a repeat, a walk to `goal`, or an order. */
type Run = { held: boolean; goal?: Pos; isOrder?: boolean };
/** Picks a run's next move, given how many it has sent. It may be asked again for the same one. */
type NextMove<K extends GameTypes> = (view: View<K>, sent: number) => Move<K> | undefined;

/** A key repeats only once it has been down this long, so that a tap is one move. */
const HOLD = 230;
/** The player is not told of these refusals. They are for moves that he did not really ask for. */
const SILENT_REFUSALS = ["not-sent", "run-stopped", "not-offered"];
/** Many moves may be dropped at once. The same refusal is told only once in so many milliseconds. */
const SAME_REFUSAL = 100;

/** Makes a player's moves: single ones, and runs (a held key, a walk or a repeat). */
export class Controller<K extends GameTypes = GameTypes> {
  /** The previewed way, for the board to draw. */
  readonly path = signal<readonly Pos[]>([]);
  readonly refusal = signal<Reason | undefined>(undefined);
  /** When the player's figure will have come to rest, by `performance.now()`. */
  restsAt = 0;
  private readonly run = signal<Run | undefined>(undefined);
  private wish?: Wish<K["move"]>;
  private refusedAt = -Infinity;

  constructor(
    private readonly connection: RoomConnection,
    private readonly pace: number,
  ) {}

  /** The run in progress, if any. Any other move ends it. */
  get running(): ReadonlySignal<Run | undefined> {
    return this.run;
  }

  /** Where the moves that are not answered yet will probably lead. */
  get predictions(): ReadonlySignal<readonly Prediction[]> {
    return this.connection.predictor.predictions;
  }

  /** It tells this room from any other. */
  get address(): string {
    return this.connection.address;
  }

  get online(): ReadonlySignal<boolean> {
    return this.connection.online;
  }

  get view(): View<K> {
    return this.connection.moment.peek()?.view as View<K>;
  }

  async play(move: Move<K>): Promise<Answer> {
    this.stop();
    const answer = await this.connection.play(move);
    if (answer.refusal) this.refuse(answer.refusal);
    return answer;
  }

  /** Makes a move now, and again and again until the function it gives is called. */
  hold(move: Move<K>): () => void {
    const run = { held: true };
    this.keepRunning(run, () => move);
    return () => this.end(run);
  }

  /** Makes the moves that `next` picks, one by one, until it picks none or one is refused. */
  repeat(next: NextMove<K>): Promise<void> {
    return this.keepRunning({ held: false }, next);
  }

  /** Walks to a cell by the way that the server finds. Gives false if the server knows none. */
  async walk(to: Pos): Promise<boolean> {
    // The second tap of a double tap must not interrupt the walk.
    const goal = this.run.peek()?.goal;
    if (goal && isSame(goal, to)) return true;
    const run = { held: false, goal: to };
    this.run.value = run;
    const known = this.connection.knownWalk(to);
    const moves = known.length > 0 ? known : await this.askForWalk(run, to);
    if (this.run.peek() !== run) return true;
    if (!moves) this.refuse(DROPPED);
    await this.keepRunning(run, (_, sent) => moves?.[sent]);
    const { at } = this.view.you;
    return moves?.length !== 0 || (at !== undefined && isSame(at, to));
  }

  /**
   * Has the server pick move after move for an order. A few are sent ahead, so a slow line does not
   * slow the work. Gives the refusal that ended it, unless it was stopped or its count was reached.
   */
  async order(
    order: unknown,
    onProgress: (progress: OrderProgress) => void,
  ): Promise<Reason | undefined> {
    const { connection } = this;
    const [run, move] = [{ held: false, isOrder: true }, { order }];
    let ending: Reason | undefined;
    let lastAnswer: Promise<void> | undefined;
    const onAnswer = ({ refusal }: Answer): void => {
      const progress = refusal ? undefined : connection.latestView?.order;
      if (progress) onProgress(progress);
      if (this.run.peek() === run) ending = refusal;
      if (refusal || (progress?.total && progress.done >= progress.total)) this.end(run);
    };
    this.run.value = run;
    while (this.run.peek() === run) {
      if (lastAnswer && !connection.isReadyFor(move)) {
        await connection.nextMessage();
        continue;
      }
      lastAnswer = connection.play(move, lastAnswer !== undefined).then(onAnswer);
      await sleep(Math.max(this.pace, connection.predictor.interval));
    }
    await lastAnswer;
    return ending;
  }

  ask<Asked extends Question>(question: Asked): Promise<Reply<Asked> | undefined> {
    return this.connection.ask(question);
  }

  stop(): void {
    this.run.value = undefined;
  }

  /** Ends a held key, a walk or a repeat. An order goes on, since the server judges what stops it. */
  stopUnlessOrder(): void {
    if (!this.run.peek()?.isOrder) this.stop();
  }

  /** Tells the player why something was not done. */
  refuse(reason: Reason): void {
    const now = performance.now();
    const isRepeated =
      reason.message === this.refusal.peek()?.message && now < this.refusedAt + SAME_REFUSAL;
    const isAfterEnd = reason.code === "stale" && this.view.status !== "playing";
    if (isRepeated || isAfterEnd || SILENT_REFUSALS.includes(reason.code)) return;
    this.refusedAt = now;
    this.refusal.value = { ...reason };
  }

  /** Shows where a move or a walk would lead. Without an argument, hides the path. */
  async showPath(wish?: Wish<K["move"]>): Promise<void> {
    this.wish = wish;
    const route = wish && (await this.connection.preview(wish));
    if (this.wish === wish) this.path.value = route?.path ?? [];
  }

  /** Asks for the shown path again, after the board has changed. */
  refreshPath(hasMoved: boolean): void {
    if (!this.wish) return;
    if (hasMoved) this.path.value = [];
    this.showPath({ ...this.wish });
  }

  point(at: Pos): void {
    this.connection.point(at);
  }

  private end(run: Run): void {
    if (this.run.peek() === run) this.stop();
  }

  /**
   * A walk starts from where the server has the player. If some of his moves were still waiting
   * there, it would end in the wrong cell, so it is asked for again after their answers.
   */
  private async askForWalk(run: Run, to: Pos): Promise<unknown[] | undefined> {
    const { connection } = this;
    while (this.run.peek() === run) {
      const route = await connection.preview({ to });
      if (!route || !connection.hasUnansweredMoves) return route?.moves;
      while (connection.hasUnansweredMoves) await connection.nextMessage();
    }
    return undefined;
  }

  /**
   * A move is sent before the last one is answered only if the figure can show it at once. So the
   * figure never runs on after the run has ended. If the player dies or is teleported meanwhile, the
   * server refuses the moves that were sent ahead.
   */
  private async keepRunning(run: Run, next: NextMove<K>): Promise<void> {
    const { connection } = this;
    this.run.value = run;
    for (let sent = 0, due = 0; this.run.peek() === run; ) {
      const wait = sent > 0 ? Math.max(due, this.restsAt) - performance.now() : 0;
      if (wait > 0) {
        await sleep(wait);
        continue;
      }
      const move = next(this.view, sent);
      if (move === undefined) break;
      if (sent > 0 && !connection.isReadyFor(move)) {
        await connection.nextMessage();
        continue;
      }
      const continues = sent++ > 0;
      const firstRepeat = run.held && !continues ? HOLD : 0;
      due = performance.now() + Math.max(this.pace, connection.predictor.interval, firstRepeat);
      connection.play(move, continues).then(({ refusal }) => {
        if (!refusal) return;
        this.end(run);
        // A held key that has run into a wall just stops, without a message.
        if (!(run.held && continues)) this.refuse(refusal);
      });
    }
    this.end(run);
  }
}

function sleep(milliseconds: number): Promise<void> {
  return new Promise((wake) => setTimeout(wake, Math.ceil(milliseconds)));
}
