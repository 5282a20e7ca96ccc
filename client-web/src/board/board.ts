import type { CodeAt, Game, Show } from "../game";
import type { Pos } from "../generated/engine";
import { contains, type Moment, type View } from "../net/view";
import type { Ping } from "../net/wire";
import { calm, dark } from "../settings";
import { cellSize, frame, glide, type Shot, windowAround } from "./camera";
import { drawBearing, drawHorizon, drawPath, drawPing, PING_LASTS, type Rect } from "./marks";
import { INK, playerColour } from "./palette";
import { box, contextOf, line, Pen } from "./pen";
import type { Seen } from "./seen";

const FRAME_IN_THE_DARK = "#62568a";

/** Draws a game on a canvas that fills its parent, and only while something moves. */
export class Board {
  private readonly pen: Pen;
  private readonly show: Show;
  private readonly resizes = new ResizeObserver(() => this.paint(performance.now()));
  private sight?: { view: View; seen: Seen };
  private shot?: Shot;
  private path: readonly Pos[] = [];
  private pings: (Ping & { since: number })[] = [];
  private whole = false;
  private request = 0;
  private lastPaint = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly game: Game,
    /** Told whether the canvas is too small for the whole window. */
    private readonly onCrop?: (cropped: boolean) => void,
  ) {
    this.pen = new Pen(contextOf(canvas));
    this.show = game.show();
    this.resizes.observe(canvas);
  }

  /** Gives the milliseconds until the player's figure is at rest. */
  present(moment: Moment, seen: Seen): number {
    if (seen !== this.sight?.seen) this.shot = undefined;
    this.sight = { view: moment.view, seen };
    this.redraw();
    return this.show.begin(moment, performance.now());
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
    this.shot = undefined;
    this.redraw();
  }

  /** The cell of the window that a pointer is over. */
  cellAt({ offsetX, offsetY }: MouseEvent): Pos | undefined {
    const pixel = new DOMPoint(offsetX * devicePixelRatio, offsetY * devicePixelRatio);
    const point = this.pen.g.getTransform().inverse().transformPoint(pixel);
    const at: Pos = [Math.floor(point.x), Math.floor(point.y)];
    return this.sight && contains(this.sight.view.window, ...at) ? at : undefined;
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

  private paint(now: number): void {
    cancelAnimationFrame(this.request);
    this.request = 0;
    const { canvas, pen, show } = this;
    if (!this.sight || canvas.clientWidth === 0 || canvas.clientHeight === 0) return;
    const { view, seen } = this.sight;
    const { shot, visible, gliding } = this.aim(view, now);
    const [, , columns, rows] = view.window;
    const lit = {
      left: shot.left,
      top: shot.top,
      right: shot.left + columns,
      bottom: shot.top + rows,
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
    const codeAt: CodeAt = (c, r) => show.codeAt?.(c, r, now) ?? seen.codeAt(c, r);
    for (let row = Math.floor(area.top); row < area.bottom; row++) {
      for (let column = Math.floor(area.left); column < area.right; column++) {
        if (seen.codeAt(column, row)) this.game.art.cell(pen, column, row, codeAt);
      }
    }
    const moving = show.draw(pen, now);
    drawHorizon(pen, area, seen);
    g.restore();
    this.drawMarks(view, area, now);

    if (moving || gliding || this.pings.length > 0) this.redraw();
    this.lastPaint = now;
  }

  /** Sizes the canvas, moves the camera on, and points the pen. */
  private aim(view: View, now: number): { shot: Shot; visible: Rect; gliding: boolean } {
    const { canvas, pen } = this;
    const room = { width: canvas.clientWidth, height: canvas.clientHeight };
    const width = Math.round(room.width * devicePixelRatio);
    const height = Math.round(room.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.shot = undefined;
    }
    const cell = cellSize(room, view.window, this.whole);
    this.onCrop?.(cellSize(room, view.window, false) !== cellSize(room, view.window, true));
    const size = Math.max(1, Math.floor(cell * devicePixelRatio));
    const span = { width: width / size, height: height / size };

    const gaze = this.show.gaze?.(now);
    const window = gaze ? windowAround(gaze, view.window, view.level) : view.window;
    const goal = frame(span, window, gaze ?? focusOf(view));
    const shot = this.shot && !calm.peek() ? glide(this.shot, goal, now - this.lastPaint) : goal;
    this.shot = shot;

    const [left, top] = [shot.x - span.width / 2, shot.y - span.height / 2];
    pen.dark = dark.peek();
    pen.aim(size, left, top);
    const visible = { left, top, right: left + span.width, bottom: top + span.height };
    return { shot, visible, gliding: shot !== goal };
  }

  private drawMarks(view: View, sight: Rect, now: number): void {
    const own = focusOf(view);
    drawPath(this.pen, own, this.path);
    for (const player of view.players) {
      if (player.id !== view.me) drawBearing(this.pen, sight, own, player);
    }
    this.pings = this.pings.filter(({ since }) => now - since < PING_LASTS);
    for (const ping of this.pings) {
      const colour = playerColour(view.players.find(({ id }) => id === ping.player)?.colour ?? 0);
      const age = calm.peek() ? 0.1 : (now - ping.since) / PING_LASTS;
      drawPing(this.pen, sight, own, ping, colour, age);
    }
  }
}

function focusOf({ you, window: [left, top, width, height] }: View): Pos {
  return you.at ?? [left + Math.floor(width / 2), top + Math.floor(height / 2)];
}

function overlap(a: Rect, b: Rect): Rect {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}
