import { keyOf, type View } from "../net/view";

const UNSEEN = 0;

/** Every cell that a player has seen on one level, as it was when he last saw it. */
export class Seen {
  private readonly codes: Uint8Array;
  /** The first and last column and row with anything seen. */
  readonly bounds = { left: Infinity, top: Infinity, right: 0, bottom: 0 };

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.codes = new Uint8Array(width * height);
  }

  codeAt = (column: number, row: number): string | undefined => {
    if (column < 1 || column > this.width) return undefined;
    const code = this.codes[(row - 1) * this.width + column - 1];
    return code ? String.fromCharCode(code) : undefined;
  };

  look({ window: [left, top, width, height], cells }: View, blank: string): void {
    for (let row = top; row < top + height; row++) {
      for (let column = left; column < left + width; column++) {
        this.note(column, row, (cells.get(keyOf(column, row)) ?? blank).charCodeAt(0));
      }
    }
  }

  /** As pairs of a code and how often it repeats, small enough for the browser's storage. */
  pack(): number[] {
    const runs: number[] = [];
    let start = 0;
    this.codes.forEach((code, index) => {
      if (code === this.codes[index + 1]) return;
      runs.push(code, index + 1 - start);
      start = index + 1;
    });
    return runs;
  }

  unpack(runs: number[]): void {
    for (let run = 0, index = 0; run < runs.length; run += 2) {
      const [code = UNSEEN, length = 0] = runs.slice(run, run + 2);
      const end = Math.min(index + length, this.codes.length);
      for (; code !== UNSEEN && index < end; index++) {
        this.note((index % this.width) + 1, Math.floor(index / this.width) + 1, code);
      }
      index = end;
    }
  }

  private note(column: number, row: number, code: number): void {
    const { bounds } = this;
    this.codes[(row - 1) * this.width + column - 1] = code;
    bounds.left = Math.min(bounds.left, column);
    bounds.top = Math.min(bounds.top, row);
    bounds.right = Math.max(bounds.right, column);
    bounds.bottom = Math.max(bounds.bottom, row);
  }
}
