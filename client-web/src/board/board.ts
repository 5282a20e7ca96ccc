import { dark, reducedMotion } from "../browser/settings";
import type { Pos } from "../generated/engine";
import { contains, endOf, isSame, type Moment, type Prediction, type View } from "../net/view";
import type { Ping } from "../net/wire";
import type { Animator, CodeAt, Graphics, Surface } from "./art";
import {
  type Camera,
  cameraOn,
  cellSize,
  coveringCellSize,
  glide,
  keepClear,
  windowAround,
} from "./camera";
import type { ExploredCells } from "./explored-cells";
import { drawBearing, drawHorizon, drawPath, drawPing, PING_LASTS, type Rect } from "./marks";
import { INK, playerColour } from "./palette";
import { box, contextOf, line, Pen, shape } from "./pen";

const FRAME_IN_THE_DARK = "#62568a";
/** Lies over land that is remembered, but not in sight. */
const VEIL = `${INK}80`;
/** The milliseconds between two frames of something that flickers. */
const FLICKER = 130;

/** Draws a game on a canvas that fills its parent, and only while something moves. */
export class Board implements Surface {
  private readonly pen: Pen;
  private readonly animator: Animator;
  private readonly resizes = new ResizeObserver(() => this.paint(performance.now()));
  private shown?: { view: View; explored: ExploredCells };
  private predictions: readonly Prediction[] = [];
  private camera?: Camera;
  private path: readonly Pos[] = [];
  private pings: (Ping & { since: number })[] = [];
  private whole = false;
  private marks?: (pen: Pen) => void;
  private request = 0;
  private flicker?: number;
  private lastPaint = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly graphics: Graphics,
    /** Called with whether the canvas is too small for the whole window. */
    private readonly onCrop?: (cropped: boolean) => void,
  ) {
    this.pen = new Pen(contextOf(canvas));
    this.animator = graphics.animator();
    this.resizes.observe(canvas);
  }

  /** Gives the milliseconds until the player's figure is at rest. */
  present(moment: Moment, explored: ExploredCells, predictions: readonly Prediction[]): number {
    const { view, prediction } = moment;
    const now = performance.now();
    if (explored !== this.shown?.explored) this.camera = undefined;
    this.shown = { view, explored };
    const cameTrue = prediction && view.you.at && isSame(endOf(prediction), view.you.at);
    if (cameTrue) this.predictions = this.predictions.filter((other) => other !== prediction);
    this.withdrawUnless(predictions, now);
    this.redraw();
    return this.animator.begin(moment, now);
  }

  /** Shows the moves that are not answered yet. If any is new, gives the same as `present`. */
  predict(predictions: readonly Prediction[]): number | undefined {
    const now = performance.now();
    this.withdrawUnless(predictions, now);
    const added = predictions.slice(this.predictions.length);
    this.predictions = predictions;
    if (added.length > 0) this.redraw();
    return added.map((prediction) => this.animator.predict(prediction, now)).at(-1);
  }

  showPath(path: readonly Pos[]): void {
    if (path.length + this.path.length > 0) this.redraw();
    this.path = path;
  }

  showPing(ping: Ping): void {
    const others = this.pings.filter(({ player }) => player !== ping.player);
    this.pings = [...others, { ...ping, since: performance.now() }];
    this.redraw();
  }

  /** Shrinks the cells as far as it takes to show the whole window. */
  showWhole(whole: boolean): void {
    this.whole = whole;
    this.camera = undefined;
    this.redraw();
  }

  /** The cell of the window that a pointer is over. */
  cellAt(pointer: MouseEvent): Pos | undefined {
    const at = this.pointAt(pointer).map(Math.floor) as Pos;
    return this.shown && contains(this.shown.view.window, ...at) ? at : undefined;
  }

  pointAt({ clientX, clientY }: { clientX: number; clientY: number }): Pos {
    const { x, y, width } = this.boxOf([0, 0]);
    return [(clientX - x) / width, (clientY - y) / width];
  }

  boxOf([column, row]: Pos): DOMRect {
    const { left, top } = this.canvas.getBoundingClientRect();
    const { x, y } = this.pen.g.getTransform().transformPoint({ x: column, y: row });
    const side = this.pen.size / devicePixelRatio;
    return new DOMRect(left + x / devicePixelRatio, top + y / devicePixelRatio, side, side);
  }

  showMarks(draw?: (pen: Pen) => void): void {
    this.marks = draw;
    this.redraw();
  }

  redraw(): void {
    if (this.request) return;
    this.lastPaint = performance.now();
    this.request = requestAnimationFrame(() => this.paint(performance.now()));
  }

  close(): void {
    cancelAnimationFrame(this.request);
    clearTimeout(this.flicker);
    this.resizes.disconnect();
  }

  private withdrawUnless(standing: readonly Prediction[], now: number): void {
    if (this.predictions.every((prediction) => standing.includes(prediction))) return;
    this.predictions = [];
    this.animator.withdraw(now);
    this.redraw();
  }

  /** The cell where the player's figure is, or is heading. */
  private focus({ you, window: [left, top, width, height] }: View): Pos {
    const last = this.predictions.at(-1);
    if (last) return endOf(last);
    return you.at ?? [left + Math.floor(width / 2), top + Math.floor(height / 2)];
  }

  private paint(now: number): void {
    cancelAnimationFrame(this.request);
    clearTimeout(this.flicker);
    this.request = 0;
    const { canvas, pen, animator } = this;
    if (!this.shown || canvas.clientWidth === 0 || canvas.clientHeight === 0) return;
    const { view, explored } = this.shown;
    const { camera, visible, gliding } = this.moveCamera(view, now);
    const [, , columns, rows] = view.window;
    const lit = {
      left: camera.left,
      top: camera.top,
      right: camera.left + columns,
      bottom: camera.top + rows,
    };
    const area = overlap(visible, lit);
    const { g } = pen;

    g.clearRect(visible.left - 1, visible.top - 1, canvas.width, canvas.height);
    g.save();
    if (this.graphics.fillsCanvas) {
      g.clip(new Path2D(box(0.75, 0.25, explored.width + 0.5, explored.height + 1)));
      this.drawCells(view, explored, visible, now);
      // The second rectangle runs the other way round, so it is a hole in the first.
      const hole = box(lit.right, lit.top, -columns, rows);
      shape(g, box(1, 1, explored.width, explored.height) + hole, VEIL, 0);
    } else {
      const outline = box(lit.left, lit.top, columns, rows, 0.25);
      line(g, outline, pen.dark ? FRAME_IN_THE_DARK : INK, 0.2);
      g.clip(new Path2D(outline));
      // The camera may glide over cells that were never in sight.
      pen.fill(INK, lit.left, lit.top, columns, rows);
      this.drawCells(view, explored, area, now);
    }
    const moving = animator.draw(pen, now);
    if (!this.graphics.fillsCanvas) drawHorizon(pen, area, explored);
    g.restore();
    this.drawMarks(view, area, now);

    if (moving || gliding || this.pings.length > 0) this.redraw();
    else if (animator.flickers?.()) this.flicker = setTimeout(() => this.redraw(), FLICKER);
    this.lastPaint = now;
  }

  private drawCells(view: View, explored: ExploredCells, area: Rect, now: number): void {
    const art = this.graphics.artOf?.(view) ?? this.graphics.art;
    const codeAt: CodeAt = (c, r) => this.animator.codeAt?.(c, r, now) ?? explored.codeAt(c, r);
    for (let row = Math.floor(area.top); row < area.bottom; row++) {
      for (let column = Math.floor(area.left); column < area.right; column++) {
        if (explored.codeAt(column, row)) art.cell(this.pen, column, row, codeAt);
      }
    }
  }

  /** Sizes the canvas, moves the camera, and sets the pen's viewport. */
  private moveCamera(view: View, now: number): { camera: Camera; visible: Rect; gliding: boolean } {
    const { canvas, pen } = this;
    const space = { width: canvas.clientWidth, height: canvas.clientHeight };
    const width = Math.round(space.width * devicePixelRatio);
    const height = Math.round(space.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.camera = undefined;
    }
    const { fillsCanvas } = this.graphics;
    const sizeOf = fillsCanvas ? coveringCellSize : cellSize;
    const cell = sizeOf(space, view.window, this.whole);
    this.onCrop?.(sizeOf(space, view.window, false) !== sizeOf(space, view.window, true));
    const round = fillsCanvas && !this.whole ? Math.ceil : Math.floor;
    const size = Math.max(1, round(cell * devicePixelRatio));
    const span = { width: width / size, height: height / size };

    const cameraTarget = this.animator.cameraTarget?.(now);
    const window = cameraTarget ? windowAround(cameraTarget, view.window, view.level) : view.window;
    const focus = cameraTarget ?? this.focus(view);
    const centred = cameraOn(span, window, focus);
    const goal = fillsCanvas && !this.whole ? keepClear(centred, span, focus) : centred;
    const camera =
      this.camera && !reducedMotion.peek() ? glide(this.camera, goal, now - this.lastPaint) : goal;
    this.camera = camera;

    const [left, top] = [camera.x - span.width / 2, camera.y - span.height / 2];
    pen.dark = dark.peek();
    pen.theme = view.level.theme;
    pen.setViewport(size, left, top);
    const visible = { left, top, right: left + span.width, bottom: top + span.height };
    return { camera, visible, gliding: camera !== goal };
  }

  private drawMarks(view: View, shown: Rect, now: number): void {
    const own = this.focus(view);
    this.marks?.(this.pen);
    // A preview starts from where the server has him.
    if (this.predictions.length === 0) drawPath(this.pen, own, this.path);
    for (const player of view.players) {
      if (player.id !== view.me) drawBearing(this.pen, shown, own, player);
    }
    this.pings = this.pings.filter(({ since }) => now - since < PING_LASTS);
    for (const ping of this.pings) {
      const colour = playerColour(view.players.find(({ id }) => id === ping.player)?.colour ?? 0);
      const age = reducedMotion.peek() ? 0.1 : (now - ping.since) / PING_LASTS;
      drawPing(this.pen, shown, own, ping, colour, age);
    }
  }
}

function overlap(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}
