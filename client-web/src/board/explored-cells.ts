import { keyOf, type View } from "../net/view";

/** Every cell that a player has seen on one level, as it was when he last saw it. */
export class ExploredCells {
  /** In reading order; 0 where he has not looked. */
  private readonly codes: Uint8Array;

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

  add({ window: [left, top, width, height], cells }: View, blank: string): void {
    for (let row = top; row < top + height; row++) {
      for (let column = left; column < left + width; column++) {
        const code = cells.get(keyOf(column, row)) ?? blank;
        this.codes[(row - 1) * this.width + column - 1] = code.charCodeAt(0);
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
    for (let run = 0, start = 0; run < runs.length; run += 2) {
      const [code = 0, length = 0] = runs.slice(run, run + 2);
      this.codes.fill(code, start, start + length);
      start += length;
    }
  }
}
