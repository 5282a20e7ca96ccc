// Draws the cells of a board, and repaints only those that changed. Zoomed out, a cell is one
// pixel. Zoomed in, squares of cells are painted once and then copied.

import type { Art } from "../../board/art";
import { type Canvas, contextOf, Pen } from "../../board/pen";
import { type Area, cellsOf } from "../../document/geometry";
import { type LevelDocument, symbolAt, UNREADABLE } from "../../document/level-document";

/** The side of a square, in cells. */
const SIDE = 8;
/** Milliseconds per frame for painting squares. Those that are left wait for the next frame. */
const PAINT_BUDGET = 6;

type Square = { image: HTMLCanvasElement; size: number; symbols: string; of: LevelDocument };

export class CellLayer {
  private readonly map = contextOf(document.createElement("canvas"));
  private mapped = "";
  private readonly pen = new Pen(contextOf(document.createElement("canvas")));
  private squares = new Map<number, Square>();

  constructor(
    readonly art: Art,
    readonly dark: boolean,
    readonly theme?: string | null,
  ) {
    this.pen.dark = dark;
    this.pen.theme = theme;
  }

  /** The unit of `g` is one cell, as with a `Pen`. */
  drawFar(g: Canvas, level: LevelDocument): void {
    g.imageSmoothingEnabled = g.getTransform().a < 1;
    g.drawImage(this.mapOf(level), 1, 1);
  }

  private mapOf({ width, height, cells }: LevelDocument): HTMLCanvasElement {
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
  drawNear(g: Canvas, level: LevelDocument, size: number, inView: Area): boolean {
    const deadline = performance.now() + PAINT_BUDGET;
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
      let cached = this.squares.get(key);
      if (cached && cached.of !== level && cached.symbols === symbolsAround(level, column, row)) {
        cached.of = level;
      }
      const isFresh = cached?.size === size && cached.of === level;
      if (!isFresh && performance.now() < deadline)
        cached = this.paint(level, column, row, size, cached);
      else isBehind ||= !isFresh;
      if (cached) {
        shown.set(key, cached);
        g.drawImage(cached.image, column, row, SIDE, SIDE);
      } else {
        g.drawImage(this.mapOf(level), column - 1, row - 1, SIDE, SIDE, column, row, SIDE, SIDE);
      }
    }
    this.squares = shown;
    return isBehind;
  }

  private paint(
    level: LevelDocument,
    column: number,
    row: number,
    size: number,
    old?: Square,
  ): Square {
    const { pen } = this;
    const image = old?.image ?? document.createElement("canvas");
    image.width = image.height = SIDE * size;
    if (pen.g.canvas.width !== image.width) pen.g.canvas.width = pen.g.canvas.height = image.width;
    pen.setViewport(size, column, row);
    pen.g.clearRect(column, row, SIDE, SIDE);
    const codeAt = (column: number, row: number): string | undefined =>
      symbolAt(level, column, row);
    const around = { left: column - 1, top: row - 1, right: column + SIDE, bottom: row + SIDE };
    for (const at of cellsOf(around)) {
      const symbol = codeAt(...at);
      if (symbol) this.art.cell(pen, ...at, codeAt);
      if (symbol === UNREADABLE) pen.write(symbol, at[0] + 0.5, at[1] + 0.5, 0.8);
    }
    contextOf(image).drawImage(pen.g.canvas, 0, 0);
    return { image, size, symbols: symbolsAround(level, column, row), of: level };
  }
}

/** All that a square's picture depends on: its cells, and those that they join up with. */
function symbolsAround(
  { width, height, cells }: LevelDocument,
  column: number,
  row: number,
): string {
  const [from, to] = [Math.max(0, column - 3), Math.min(width, column + SIDE + 1)];
  let symbols = "";
  for (let line = Math.max(0, row - 3); line < Math.min(height, row + SIDE + 1); line++) {
    symbols += `${cells.slice(line * width + from, line * width + to)}\n`;
  }
  return symbols;
}
