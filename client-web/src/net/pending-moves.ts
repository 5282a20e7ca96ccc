import type { Reason } from "../generated/engine";

/** `refusal` is missing if the move was made, or if its answer was lost with a connection. */
export type Answer = { refusal?: Reason };

type PendingMove = { seq: number; move: unknown; settle: (answer: Answer) => void };

/** The moves that the server has not answered yet, numbered so that none is made twice. */
export class PendingMoves {
  private moves: PendingMove[] = [];
  private ack = 0;

  constructor(private readonly send: (seq: number, move: unknown) => void) {}

  get size(): number {
    return this.moves.length;
  }

  add(move: unknown): Promise<Answer> {
    return new Promise((settle) => {
      const seq = this.ack + this.size + 1;
      this.moves.push({ seq, move, settle });
      this.send(seq, move);
    });
  }

  /** A move that was resent may be answered twice. The second answer is ignored. */
  answered(ack: number, refusal?: Reason): void {
    for (const { seq, settle } of this.moves) {
      if (seq <= ack) settle(seq === ack ? { refusal } : {});
    }
    this.moves = this.moves.filter(({ seq }) => seq > ack);
    this.ack = Math.max(this.ack, ack);
  }

  /** Resends after a new connection's `ack`, which may be lower if a backup was restored. */
  resume(ack: number): void {
    this.answered(ack);
    this.ack = ack;
    this.moves.forEach((pending, index) => {
      pending.seq = ack + index + 1;
    });
    this.resend();
  }

  resend(): void {
    for (const { seq, move } of this.moves) this.send(seq, move);
  }

  /** Gives up on every unanswered move. */
  discard(refusal: Reason): void {
    for (const { settle } of this.moves.splice(0)) settle({ refusal });
  }
}
