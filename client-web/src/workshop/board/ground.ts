// The cells of a board, drawn at the cost of what changed. From afar they are one pixel each; from
// near, squares of them are painted once and then copied.

import type { Art } from "../../board/art";
import { type Canvas, contextOf, Pen } from "../../board/pen";
import type { Sketch } from "../../generated/engine";
import { type Area, cellsOf, symbolAt } from "../edit";

/** The side of a square, in cells. */
const SIDE = 8;
/** The milliseconds of a frame that may go on painting squares. The others wait for the next. */
const PATIENCE = 6;

type Square = { image: HTMLCanvasElement; size: number; symbols: string; of: Sketch };

export class Ground {
  private readonly map = contextOf(document.createElement("canvas"));
  private mapped = "";
  private readonly pen = new Pen(contextOf(document.createElement("canvas")));
  private squares = new Map<number, Square>();

  constructor(
    readonly art: Art,
    readonly dark: boolean,
  ) {
    this.pen.dark = dark;
  }

  /** Draws in cells, as a `Pen` does. */
  drawFar(g: Canvas, sketch: Sketch): void {
    g.imageSmoothingEnabled = g.getTransform().a < 1;
    g.drawImage(this.mapOf(sketch), 1, 1);
  }

  private mapOf({ width, height, cells }: Sketch): HTMLCanvasElement {
    const { map } = this;
    if (map.canvas.width !== width || map.canvas.height !== height) {
      Object.assign(map.canvas, { width, height });
      this.mapped = "";
    }
    if (cells === this.mapped) return map.canvas;
    for (let row = 0; row < height; row++) {
      const [from, to] = [row * width, (row + 1) * width];
      const symbols = cells.slice(from, to);
      if (symbols === this.mapped.slice(from, to)) continue;
      for (const run of symbols.matchAll(/(.)\1*/g)) {
        map.fillStyle = this.art.tint(run[0].charAt(0), this.dark);
        map.fillRect(run.index, row, run[0].length, 1);
      }
    }
    this.mapped = cells;
    return map.canvas;
  }

  /** Says whether any square is still to be painted. */
  drawNear(g: Canvas, sketch: Sketch, size: number, inView: Area): boolean {
    const deadline = performance.now() + PATIENCE;
    const square = (cell: number): number => Math.floor((cell - 1) / SIDE);
    const { left, top, right, bottom } = inView;
    const wanted = {
      left: square(left),
      top: square(top),
      right: square(right),
      bottom: square(bottom),
    };
    const shown = new Map<number, Square>();
    let isBehind = false;
    g.imageSmoothingEnabled = false;
    for (const [across, down] of cellsOf(wanted)) {
      const [key, column, row] = [down * 1000 + across, across * SIDE + 1, down * SIDE + 1];
      let kept = this.squares.get(key);
      if (kept && kept.of !== sketch && kept.symbols === symbolsAround(sketch, column, row)) {
        kept.of = sketch;
      }
      const isFresh = kept?.size === size && kept.of === sketch;
      if (!isFresh && performance.now() < deadline)
        kept = this.paint(sketch, column, row, size, kept);
      else isBehind ||= !isFresh;
      if (kept) {
        shown.set(key, kept);
        g.drawImage(kept.image, column, row, SIDE, SIDE);
      } else {
        g.drawImage(this.mapOf(sketch), column - 1, row - 1, SIDE, SIDE, column, row, SIDE, SIDE);
      }
    }
    this.squares = shown;
    return isBehind;
  }

  private paint(sketch: Sketch, column: number, row: number, size: number, old?: Square): Square {
    const { pen } = this;
    const image = old?.image ?? document.createElement("canvas");
    image.width = image.height = SIDE * size;
    if (pen.g.canvas.width !== image.width) pen.g.canvas.width = pen.g.canvas.height = image.width;
    pen.setViewport(size, column, row);
    pen.g.clearRect(column, row, SIDE, SIDE);
    const codeAt = (column: number, row: number): string | undefined =>
      symbolAt(sketch, column, row);
    const around = { left: column - 1, top: row - 1, right: column + SIDE, bottom: row + SIDE };
    for (const at of cellsOf(around)) {
      const symbol = codeAt(...at);
      if (symbol) this.art.cell(pen, ...at, codeAt);
      if (symbol === "?") pen.write(symbol, at[0] + 0.5, at[1] + 0.5, 0.8);
    }
    contextOf(image).drawImage(pen.g.canvas, 0, 0);
    return { image, size, symbols: symbolsAround(sketch, column, row), of: sketch };
  }
}

/** All that a square's picture depends on: its cells, and those that they join up with. */
function symbolsAround({ width, height, cells }: Sketch, column: number, row: number): string {
  const [from, to] = [Math.max(0, column - 3), Math.min(width, column + SIDE + 1)];
  let symbols = "";
  for (let line = Math.max(0, row - 3); line < Math.min(height, row + SIDE + 1); line++) {
    symbols += `${cells.slice(line * width + from, line * width + to)}\n`;
  }
  return symbols;
}
