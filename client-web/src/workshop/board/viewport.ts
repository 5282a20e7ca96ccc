import { clamp } from "../../board/camera";
import type { Area, Size } from "../../document/geometry";
import type { Pos } from "../../generated/engine";
import type { Cursor } from "../editor-state";

/** In CSS pixels: the largest cell, the largest when the whole board is fitted, and the margin then. */
const [LARGEST, LARGEST_FITTED, MARGIN] = [96, 56, 12];

/** Which part of the board is on the canvas. Its points are in the canvas's own pixels. */
export class Viewport {
  /** The point of the board at the canvas's top left. The cell [1, 1] starts at (1, 1). */
  left = 1;
  top = 1;
  /** Until the author pans or zooms, the whole board stays in view. */
  private isFitted = true;
  private zoom = 1;
  private board = { width: 1, height: 1 };

  constructor(private readonly canvas: HTMLCanvasElement) {}

  /** Canvas pixels per CSS pixel. More than two would be slower and look no better. */
  get density(): number {
    return Math.min(devicePixelRatio, 2);
  }

  /** The side of a cell. Unless cells are tiny it is a whole number, so that no seams show. */
  get size(): number {
    return this.zoom < 6 ? this.zoom : Math.floor(this.zoom);
  }

  /** To be called before each frame. */
  update({ width, height }: Size): void {
    const { canvas, density } = this;
    const [wide, tall] = [canvas.clientWidth * density, canvas.clientHeight * density].map(
      Math.round,
    );
    if (wide && canvas.width !== wide) canvas.width = wide;
    if (tall && canvas.height !== tall) canvas.height = tall;
    this.isFitted ||= width !== this.board.width || height !== this.board.height;
    this.board = { width, height };
    if (this.isFitted) this.fit();
  }

  fit(): void {
    this.zoom = this.fittedZoom();
    this.centre(this.board.width / 2 + 1, this.board.height / 2 + 1);
    this.isFitted = true;
  }

  /** Keeps at least the board's edge in the middle of the canvas. */
  pan(right: number, down: number): void {
    const [x, y] = this.pointAt(this.canvas.width / 2 - right, this.canvas.height / 2 - down);
    this.centre(clamp(x, 1, this.board.width + 1), clamp(y, 1, this.board.height + 1));
  }

  zoomBy(factor: number, x = this.canvas.width / 2, y = this.canvas.height / 2): void {
    const [column, row] = this.pointAt(x, y);
    this.zoom = clamp(this.zoom * factor, this.fittedZoom() / 2, LARGEST * this.density);
    [this.left, this.top] = [column - x / this.size, row - y / this.size];
    this.pan(0, 0);
  }

  /** Scrolls just enough to show a cell, and zooms in if cells are too small to see. */
  reveal([column, row]: Pos): void {
    if (this.zoom < 12 * this.density) {
      this.zoom = 24 * this.density;
      this.centre(column + 0.5, row + 0.5);
    }
    const [wide, tall] = [this.canvas.width / this.size, this.canvas.height / this.size];
    const [left, top] = [
      clamp(this.left, column + 1 - wide, column),
      clamp(this.top, row + 1 - tall, row),
    ];
    if (left !== this.left || top !== this.top) this.centre(left + wide / 2, top + tall / 2);
  }

  cursorAt(x: number, y: number): Cursor {
    const [column, row] = this.pointAt(x, y);
    const at: Pos = [Math.floor(column), Math.floor(row)];
    const [across, down] = [column - at[0] - 0.5, row - at[1] - 0.5];
    if (Math.abs(across) > Math.abs(down)) return { at, side: across < 0 ? "left" : "right" };
    return { at, side: down < 0 ? "up" : "down" };
  }

  /** Has one more cell on each side, since a sprite may reach beyond its own cell. */
  inView(): Area {
    const [right, bottom] = this.pointAt(this.canvas.width, this.canvas.height);
    return {
      left: Math.max(1, Math.floor(this.left) - 1),
      top: Math.max(1, Math.floor(this.top) - 1),
      right: Math.min(this.board.width, Math.ceil(right)),
      bottom: Math.min(this.board.height, Math.ceil(bottom)),
    };
  }

  private fittedZoom(): number {
    const { canvas, board, density } = this;
    const margins = 2 * MARGIN * density;
    const most = Math.min(
      (canvas.width - margins) / board.width,
      (canvas.height - margins) / board.height,
    );
    return clamp(most, 0.05, LARGEST_FITTED * density);
  }

  private pointAt(x: number, y: number): Pos {
    return [this.left + x / this.size, this.top + y / this.size];
  }

  private centre(x: number, y: number): void {
    this.left = x - this.canvas.width / 2 / this.size;
    this.top = y - this.canvas.height / 2 / this.size;
    this.isFitted = false;
  }
}
