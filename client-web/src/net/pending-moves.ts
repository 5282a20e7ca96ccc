import type { Reason } from "../generated/engine";

/** `refusal` is missing if the move was made, or if its answer was lost with a connection. */
export type Answer = { refusal?: Reason };

/** A `move` message without its `seq`. */
export type MoveRequest = { move: unknown; round?: number; continues?: boolean };

/** If the line goes dead, no more moves than this are made without the player seeing them. */
export const MOST_IN_FLIGHT = 3;

/**
 * The moves that the server has not answered yet, numbered so that none is made twice. The first
 * few are in flight. The rest are queued here, where they can still be dropped.
 */
export class PendingMoves {
  private readonly moves: { request: MoveRequest; settle: (answer: Answer) => void }[] = [];
  private ack = 0;

  constructor(private readonly send: (seq: number, request: MoveRequest) => void) {}

  get size(): number {
    return this.moves.length;
  }

  get inFlight(): unknown[] {
    return this.moves.slice(0, MOST_IN_FLIGHT).map(({ request }) => request.move);
  }

  add(request: MoveRequest): Promise<Answer> {
    return new Promise((settle) => {
      this.moves.push({ request, settle });
      this.sendFrom(this.size - 1);
    });
  }

  /** Returns whether the answer is new. A move that was resent may be answered twice. */
  answered(ack: number, refusal?: Reason): boolean {
    const count = ack - this.ack;
    if (count <= 0) return false;
    this.settleUpTo(ack, refusal);
    this.sendFrom(Math.max(0, MOST_IN_FLIGHT - count));
    return true;
  }

  /** Resends after a new connection's `ack`, which may be lower if a backup was restored. */
  resume(ack: number): void {
    this.settleUpTo(ack);
    this.resend();
  }

  resend(): void {
    this.sendFrom(0);
  }

  /** Refuses the moves that have not been sent. */
  dropQueued(refusal: Reason): void {
    for (const { settle } of this.moves.splice(MOST_IN_FLIGHT)) settle({ refusal });
  }

  /** Gives up on every unanswered move. */
  discard(refusal: Reason): void {
    for (const { settle } of this.moves.splice(0)) settle({ refusal });
  }

  private settleUpTo(ack: number, refusal?: Reason): void {
    const answered = this.moves.splice(0, ack - this.ack);
    for (const [index, { settle }] of answered.entries()) {
      settle(index === answered.length - 1 ? { refusal } : {});
    }
    this.ack = ack;
  }

  private sendFrom(first: number): void {
    for (const [index, { request }] of this.moves.slice(0, MOST_IN_FLIGHT).entries()) {
      if (index >= first) this.send(this.ack + index + 1, request);
    }
  }
}
