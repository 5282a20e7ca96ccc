// Looks up the player's unanswered moves in the server's forecast, so that his figure can set off
// at once. Nothing here is a rule: every path comes from the server, whose answer then decides.

import { signal } from "@preact/signals";
import type { Forecast, Pos, Transition, Walks } from "../generated/engine";
import { contains, endOf, isSame, type Moment, type Prediction, type View } from "./view";

export class Predictor {
  /** One for each of the oldest unanswered moves, for as many as can be predicted. */
  readonly predictions = signal<readonly Prediction[]>([]);
  private forecast?: Forecast<unknown>;
  /** The forecast's state for the latest view, or null if it has none for that view. */
  private present: number | null = null;
  /** The forecast's state after the last prediction. */
  private last: number | null = null;
  /** Where the latest view has the player. */
  private at?: Pos;
  /** The moves that were in flight when a prediction failed. Only their answers will show them. */
  private movesInDoubt = 0;

  /** `unanswered` gives the moves that are in flight, oldest first. */
  constructor(private readonly unanswered: () => unknown[]) {}

  /** The fewest milliseconds between two moves that the game's clock can keep up with. */
  get interval(): number {
    return this.forecast?.interval ?? 0;
  }

  /** Whether this move would be shown at once, if it were sent now. */
  covers(move: unknown): boolean {
    const allAreShown = this.predictions.peek().length === this.unanswered().length;
    return allAreShown && this.transition(this.last, move) !== undefined;
  }

  /** Takes a forecast that starts from the latest view. */
  setForecast(forecast: Forecast<unknown>): void {
    this.forecast = forecast;
    this.present = 0;
    this.update();
  }

  /** Takes the server's latest moment. `isAnswer` says that it answers the oldest move. */
  advance({ view, before }: Moment, isAnswer: boolean): void {
    const [first, ...rest] = this.predictions.peek();
    const expected = isAnswer ? first && endOf(first) : this.at;
    this.at = view.you.at;
    if (!before) {
      this.withdraw();
    } else if (!expected || !this.at || !isSame(expected, this.at)) {
      this.loseTrack(isAnswer);
    } else if (isAnswer) {
      this.present = this.transition(this.present, first?.move)?.[1] ?? null;
      this.predictions.value = rest;
    }
    this.update();
  }

  /** The oldest move was refused. */
  refused(): void {
    this.loseTrack(true);
  }

  /** Takes back every prediction, and makes no more until there is a new forecast. */
  withdraw(): void {
    this.present = this.last = null;
    this.movesInDoubt = this.unanswered().length;
    if (this.predictions.peek().length > 0) this.predictions.value = [];
  }

  /** Predicts the moves that have been sent since, or that a new forecast covers. */
  update(): void {
    const moves = this.unanswered();
    if (this.movesInDoubt > 0 || !this.at) return;
    const predictions = [...this.predictions.peek()];
    let [state, from] = [this.present, this.at];
    for (const [index, move] of moves.entries()) {
      const [path, next = null, pushes = 0] = this.transition(state, move) ?? [];
      const fresh = path && { move, from, path, pushes };
      // A prediction that is already on the screen stays, even if a newer forecast differs.
      const prediction = predictions[index] ?? fresh;
      if (!prediction) break;
      predictions[index] = prediction;
      from = endOf(prediction);
      state = fresh && isSame(endOf(fresh), from) ? next : null;
    }
    this.last = state;
    if (predictions.length > this.predictions.peek().length) this.predictions.value = predictions;
  }

  /** The player is not where the forecast had him, so it is of no more use. */
  private loseTrack(isAnswer: boolean): void {
    if (isAnswer && this.movesInDoubt > 0) this.movesInDoubt--;
    if (this.predictions.peek().length > 0) this.withdraw();
    this.present = this.last = null;
  }

  private transition(state: number | null, move: unknown): Transition | undefined {
    const transitions = state === null ? undefined : this.forecast?.states[state];
    if (!transitions || move === "undo" || move === "restart" || isOrder(move)) return undefined;
    const index = this.forecast?.moves.findIndex((known) => moveKey(known) === moveKey(move)) ?? -1;
    // A move that the forecast does not list leaves the player where he is.
    return index < 0 ? [[], state, 0] : (transitions[index] ?? undefined);
  }
}

/** The moves of the walk to a cell, if `walks` has one. `walks` must be for this view's window. */
export function movesOfWalk({ steps, cells }: Walks<unknown>, view: View, goal: Pos): unknown[] {
  const [left, top, width] = view.window;
  const moves: unknown[] = [];
  for (let [column, row] = goal; contains(view.window, column, row); ) {
    const step = steps[Number(cells[(row - top) * width + column - left])];
    if (!step) break;
    moves.unshift(step[0]);
    [column, row] = [column - step[1], row - step[2]];
  }
  return moves;
}

/** Such a move stands for whatever the server picks for that order, so it can't be predicted. */
export function isOrder(move: unknown): boolean {
  return typeof move === "object" && move !== null && "order" in move;
}

/** Equal for equal moves, although the server may write a move's keys in another order. */
export function moveKey(move: unknown): string {
  return JSON.stringify(typeof move === "object" ? Object.entries(move ?? {}).sort() : move);
}
