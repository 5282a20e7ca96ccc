// One frame of the editor's board: the level, and over it the marks that only an author sees.

import { GOLD, INK, PURPLE, RED, WHITE } from "../../board/palette";
import { contextOf, line, oval, Pen, type Sprite, shape } from "../../board/pen";
import { dark } from "../../browser/settings";
import { type Area, areaOf, isIn, STEPS, wholeOf } from "../../document/geometry";
import type { LevelDocument } from "../../document/level-document";
import type { Pos } from "../../generated/engine";
import type { Cursor, EditorState } from "../editor-state";
import { CellLayer } from "./cell-layer";
import type { Viewport } from "./viewport";

/** In CSS pixels: the smallest cell that is drawn with its art, and that gets grid lines. */
const [NEAR, GRIDDED] = [10, 18];
/** With more links in view than this, only the one that is pointed at is drawn. */
const MAX_LINKS = 40;

const errorSign: Sprite = (g) => {
  shape(g, oval(9, 9, 7.5), RED[1], 1.2);
  line(g, "M6 6l6 6m0-6-6 6", WHITE, 2);
};
const warningSign: Sprite = (g) => {
  shape(g, "M9 1 1 16h16z", GOLD[1], 1.2);
  line(g, "M9 7v3.5M9 13.5v.01", INK, 1.8);
};

export class Renderer {
  private readonly pen: Pen;
  private cells?: CellLayer;
  /** One CSS pixel, in cells. */
  private pixel = 1;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly editor: EditorState,
    private readonly viewport: Viewport,
  ) {
    this.pen = new Pen(contextOf(canvas));
  }

  /** Says whether another frame is needed. */
  draw(level: LevelDocument): boolean {
    const { pen, viewport, editor } = this;
    const { g } = pen;
    const game = editor.game.peek();
    const { theme } = level.about;
    if (
      this.cells?.art !== game.art ||
      this.cells.dark !== dark.peek() ||
      this.cells.theme !== theme
    ) {
      this.cells = new CellLayer(game.art, dark.peek(), theme);
    }
    viewport.update(level);
    const { size, left, top } = viewport;
    const inView = viewport.inView();
    this.pixel = viewport.density / size;
    g.resetTransform();
    g.clearRect(0, 0, g.canvas.width, g.canvas.height);
    pen.setViewport(size, left, top);
    g.setTransform(size, 0, 0, size, -Math.round(left * size), -Math.round(top * size));

    const isNear = 1 / this.pixel >= NEAR;
    const isBehind = isNear && this.cells.drawNear(g, level, size, inView);
    if (!isNear) this.cells.drawFar(g, level);
    g.imageSmoothingEnabled = true;
    if (1 / this.pixel >= GRIDDED) this.grid(level, inView);
    this.stroke(rectangle(wholeOf(level)), INK, 2, false);
    if (isNear) game.overlay(pen, level, inView);
    else this.markers(level);
    this.links(level, inView);
    this.problems(inView, isNear);
    this.cursors(level);
    return isBehind;
  }

  private grid({ width, height }: LevelDocument, { left, top, right, bottom }: Area): void {
    const { pen, pixel } = this;
    for (let x = left; x <= right; x++) pen.fill("#2b214018", x, 1, pixel, height);
    for (let y = top; y <= bottom; y++) pen.fill("#2b214018", 1, y, width, pixel);
  }

  private markers(level: LevelDocument): void {
    const { dots = [], outlined } = this.editor.game.peek().markers?.(level) ?? {};
    const { g } = this.pen;
    g.fillStyle = WHITE;
    for (const { at } of dots) g.fillRect(at[0], at[1], 1, 1);
    if (outlined) this.stroke(rectangle(areaOf(outlined)), GOLD[1], 2);
  }

  private links(level: LevelDocument, inView: Area): void {
    const { cursor, hover, pendingClick, game } = this.editor;
    const all = game.peek().links?.(level) ?? [];
    const links = all.filter(({ at, to }) => to && (isIn(inView, at) || isIn(inView, to)));
    const pointed = [cursor.peek()?.at, hover.peek()?.at].map(String);
    const aiming = pendingClick.peek();
    for (const { at, to = at } of links) {
      const isPointed = pointed.includes(String(at));
      const isBeingAimed = aiming?.is === "target" && String(aiming.from) === String(at);
      if (!isBeingAimed && (isPointed || links.length <= MAX_LINKS)) this.link(at, to, isPointed);
    }
    if (aiming?.is !== "target") return;
    this.stroke(rectangle(areaOf(aiming.from)), PURPLE[2], 3);
    const to = hover.peek()?.at;
    if (to) this.link(aiming.from, to, true);
  }

  private link(from: Pos, to: Pos, isBold: boolean): void {
    const [x, y] = [to[0] + 0.5, to[1] + 0.5];
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const path = new Path2D(oval(x, y, 0.3));
    if (String(from) !== String(to)) {
      const tip: Pos = [x - 0.3 * cos, y - 0.3 * sin];
      path.moveTo(from[0] + 0.5 + 0.35 * cos, from[1] + 0.5 + 0.35 * sin);
      path.lineTo(...tip);
      for (const turn of [-0.5, 0.5]) {
        path.moveTo(...tip);
        path.lineTo(tip[0] - 0.3 * Math.cos(angle + turn), tip[1] - 0.3 * Math.sin(angle + turn));
      }
    }
    this.stroke(path, isBold ? PURPLE[2] : PURPLE[1], isBold ? 3 : 1.5, isBold);
  }

  private problems(inView: Area, isNear: boolean): void {
    const { errors = [], warnings = [] } = this.editor.doc.report.peek() ?? {};
    const kinds = [
      [warnings, GOLD[1], warningSign],
      [errors, RED[1], errorSign],
    ] as const;
    for (const [problems, colour, sign] of kinds) {
      const cells = problems.flatMap(({ at }) => (at && isIn(inView, at) ? [at] : []));
      const path = new Path2D();
      for (const at of cells) path.rect(...at, 1, 1);
      if (cells.length > 0) this.stroke(path, colour, 2, isNear);
      if (isNear) for (const at of cells) this.pen.stamp(sign, ...at);
    }
  }

  /** The selection, the cursor and the pointer. */
  private cursors(level: LevelDocument): void {
    const { editor, pen } = this;
    const [selection, cursor, hover] = [
      editor.selection.peek(),
      editor.cursor.peek(),
      editor.hover.peek(),
    ];
    const isOnBoard = (it?: Cursor): it is Cursor => !!it && isIn(wholeOf(level), it.at);
    if (selection) {
      pen.g.fillStyle = "#3f7df233";
      pen.g.fill(rectangle(selection));
      this.stroke(rectangle(selection), WHITE, 2);
    }
    if (isOnBoard(cursor)) this.stroke(corners(cursor.at), WHITE, 2);
    if (!isOnBoard(hover) || editor.tool.peek() === "hand") return;
    const brush = editor.brush.peek();
    const paints =
      ["brush", "rectangle", "fill"].includes(editor.tool.peek()) && !editor.pendingClick.peek();
    if (paints && brush?.covers === "edges" && editor.tool.peek() !== "rectangle") {
      this.stroke(edge(hover), GOLD[1], 4);
      return;
    }
    if (paints && brush && !editor.isInGesture)
      pen.stamp(brush.sprite, ...hover.at, { alpha: 0.55 });
    this.stroke(rectangle(areaOf(hover.at)), WHITE, 1);
  }

  /** A line `width` CSS pixels wide. With its outline it shows on any ground. */
  private stroke(path: Path2D, colour: string, width: number, isOutlined = true): void {
    const { g } = this.pen;
    g.lineJoin = g.lineCap = "round";
    const strokes = [
      [INK, width + 2],
      [colour, width],
    ] as const;
    for (const [style, pixels] of strokes.slice(isOutlined ? 0 : 1)) {
      g.strokeStyle = style;
      g.lineWidth = pixels * this.pixel;
      g.stroke(path);
    }
  }
}

function rectangle({ left, top, right, bottom }: Area): Path2D {
  return new Path2D(`M${left} ${top}H${right + 1}V${bottom + 1}H${left}z`);
}

function corners([x, y]: Pos): Path2D {
  return new Path2D(`M${x} ${y + 0.25}v-.25h.25m.5 0h.25v.25m0 .5v.25h-.25m-.5 0h-.25v-.25`);
}

function edge({ at: [column, row], side }: Cursor): Path2D {
  const [across, down] = STEPS[side];
  const [x, y] = [column + Math.max(0, across), row + Math.max(0, down)];
  return new Path2D(`M${x} ${y}${across ? "v" : "h"}1`);
}
