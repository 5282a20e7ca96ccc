import type { Reason } from "../generated/engine";

/** `refusal` is missing if the move was made, or if its answer was lost with a connection. */
export type Answer = { refusal?: Reason };

type Letter = { seq: number; move: unknown; settle: (answer: Answer) => void };

/** The moves that the server has not answered yet, numbered so that none is made twice. */
export class Outbox {
  private letters: Letter[] = [];
  private ack = 0;

  constructor(private readonly send: (seq: number, move: unknown) => void) {}

  get size(): number {
    return this.letters.length;
  }

  post(move: unknown): Promise<Answer> {
    return new Promise((settle) => {
      const seq = this.ack + this.size + 1;
      this.letters.push({ seq, move, settle });
      this.send(seq, move);
    });
  }

  /** An answer to a move that was resent may come twice; the second says nothing new. */
  answered(ack: number, refusal?: Reason): void {
    for (const { seq, settle } of this.letters) {
      if (seq <= ack) settle(seq === ack ? { refusal } : {});
    }
    this.letters = this.letters.filter(({ seq }) => seq > ack);
    this.ack = Math.max(this.ack, ack);
  }

  /** Goes on from the `ack` of a new connection, which is lower after a backup was restored. */
  resume(ack: number): void {
    this.answered(ack);
    this.ack = ack;
    this.letters.forEach((letter, index) => {
      letter.seq = ack + index + 1;
    });
    this.resend();
  }

  resend(): void {
    for (const { seq, move } of this.letters) this.send(seq, move);
  }

  /** Gives up on every unanswered move. */
  discard(refusal: Reason): void {
    for (const { settle } of this.letters.splice(0)) settle({ refusal });
  }
}
