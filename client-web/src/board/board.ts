import { dark, reducedMotion } from "../browser/settings";
import type { Pos } from "../generated/engine";
import { contains, endOf, isSame, type Moment, type Prediction, type View } from "../net/view";
import type { Ping } from "../net/wire";
import type { Animator, CodeAt, Graphics } from "./art";
import { type Camera, cameraOn, cellSize, glide, windowAround } from "./camera";
import type { ExploredCells } from "./explored-cells";
import { drawBearing, drawHorizon, drawPath, drawPing, PING_LASTS, type Rect } from "./marks";
import { INK, playerColour } from "./palette";
import { box, contextOf, line, Pen } from "./pen";

const FRAME_IN_THE_DARK = "#62568a";

/** Draws a game on a canvas that fills its parent, and only while something moves. */
export class Board {
  private readonly pen: Pen;
  private readonly animator: Animator;
  private readonly resizes = new ResizeObserver(() => this.paint(performance.now()));
  private shown?: { view: View; explored: ExploredCells };
  private predictions: readonly Prediction[] = [];
  private camera?: Camera;
  private path: readonly Pos[] = [];
  private pings: (Ping & { since: number })[] = [];
  private whole = false;
  private request = 0;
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
  cellAt({ offsetX, offsetY }: MouseEvent): Pos | undefined {
    const pixel = new DOMPoint(offsetX * devicePixelRatio, offsetY * devicePixelRatio);
    const point = this.pen.g.getTransform().inverse().transformPoint(pixel);
    const at: Pos = [Math.floor(point.x), Math.floor(point.y)];
    return this.shown && contains(this.shown.view.window, ...at) ? at : undefined;
  }

  redraw(): void {
    if (this.request) return;
    this.lastPaint = performance.now();
    this.request = requestAnimationFrame(() => this.paint(performance.now()));
  }

  close(): void {
    cancelAnimationFrame(this.request);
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
    const outline = box(lit.left, lit.top, columns, rows, 0.25);
    const { g } = pen;

    g.clearRect(visible.left - 1, visible.top - 1, canvas.width, canvas.height);
    line(g, outline, pen.dark ? FRAME_IN_THE_DARK : INK, 0.2);
    g.save();
    g.clip(new Path2D(outline));
    // The camera may glide over cells that were never in sight.
    pen.fill(INK, lit.left, lit.top, columns, rows);
    const codeAt: CodeAt = (c, r) => animator.codeAt?.(c, r, now) ?? explored.codeAt(c, r);
    for (let row = Math.floor(area.top); row < area.bottom; row++) {
      for (let column = Math.floor(area.left); column < area.right; column++) {
        if (explored.codeAt(column, row)) this.graphics.art.cell(pen, column, row, codeAt);
      }
    }
    const moving = animator.draw(pen, now);
    drawHorizon(pen, area, explored);
    g.restore();
    this.drawMarks(view, area, now);

    if (moving || gliding || this.pings.length > 0) this.redraw();
    this.lastPaint = now;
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
    const cell = cellSize(space, view.window, this.whole);
    this.onCrop?.(cellSize(space, view.window, false) !== cellSize(space, view.window, true));
    const size = Math.max(1, Math.floor(cell * devicePixelRatio));
    const span = { width: width / size, height: height / size };

    const cameraTarget = this.animator.cameraTarget?.(now);
    const window = cameraTarget ? windowAround(cameraTarget, view.window, view.level) : view.window;
    const goal = cameraOn(span, window, cameraTarget ?? this.focus(view));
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
