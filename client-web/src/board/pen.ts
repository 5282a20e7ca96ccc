import { INK } from "./palette";

export type Canvas = CanvasRenderingContext2D;

/**
 * Paints one picture in a box of 32 x 32, which it may exceed by 8 on each side. It is painted
 * once for each size of cell and then copied, so it must always paint the same.
 */
export type Sprite = (g: Canvas) => void;

export type Pose = {
  flip?: boolean;
  alpha?: number;
  /** A number scales around the middle, and `[wide, tall]` around the feet. */
  scale?: number | [number, number];
  /** In radians, around the middle. */
  turn?: number;
};

const BOX = 32;
const MARGIN = 1 / 4;

/** A family of sprites, such as a wall with each set of neighbours. Each is made once. */
export function sprites<Variant extends (string | number | boolean)[]>(
  paint: (g: Canvas, ...variant: Variant) => void,
): (...variant: Variant) => Sprite {
  const family = new Map<string, Sprite>();
  return (...variant) => {
    const key = variant.join();
    const sprite = family.get(key) ?? ((g: Canvas) => paint(g, ...variant));
    family.set(key, sprite);
    return sprite;
  };
}

/** Fills an SVG path, and outlines it in ink unless `outline` is 0. */
export function shape(g: Canvas, path: string, fill: string, outline = 1.6): void {
  g.fillStyle = fill;
  g.fill(new Path2D(path));
  if (outline) line(g, path, INK, outline);
}

export function line(g: Canvas, path: string, colour = INK, width = 1.6): void {
  g.strokeStyle = colour;
  g.lineWidth = width;
  g.lineJoin = g.lineCap = "round";
  g.stroke(new Path2D(path));
}

/** The SVG path of a circle or an ellipse. */
export function oval(x: number, y: number, rx: number, ry = rx): string {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;
}

/** The SVG path of a rectangle with round corners. */
export function box(x: number, y: number, width: number, height: number, r = 0): string {
  const [w, h, arc] = [width - 2 * r, height - 2 * r, `a${r} ${r} 0 0 1`];
  return `M${x + r} ${y}h${w}${arc} ${r} ${r}v${h}${arc} ${-r} ${r}h${-w}${arc} ${-r} ${-r}v${-h}${arc} ${r} ${-r}z`;
}

/** A number from 0 to 1 that is always the same for one cell, to vary its looks. */
export function cellNoise(column: number, row: number, salt = 0): number {
  const mixed = Math.imul(column * 374761 + row * 668265 + salt * 982451, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) / 2 ** 24;
}

/** Draws on a canvas in cells: the cell [c, r] is the square from (c, r) to (c + 1, r + 1). */
export class Pen {
  /** A cell's size in device pixels. It is a whole number, so that no gap shows between cells. */
  size = 0;
  dark = false;
  /** The `# theme:` of the level that is being drawn. */
  theme?: string | null;
  private painted = new Map<Sprite, HTMLCanvasElement>();

  constructor(readonly g: Canvas) {}

  /** Sets the size of a cell, and the point of the board that is at the canvas's top left. */
  setViewport(size: number, left: number, top: number): void {
    const whole = Math.max(1, Math.round(size));
    if (whole !== this.size) this.painted = new Map();
    this.size = whole;
    this.g.setTransform(whole, 0, 0, whole, -Math.round(left * whole), -Math.round(top * whole));
  }

  /** Draws a sprite on a cell, or between cells. */
  stamp(sprite: Sprite, column: number, row: number, pose?: Pose): void {
    const { g, size } = this;
    const image = this.painted.get(sprite) ?? this.paint(sprite);
    const side = image.width / size;
    if (!pose) {
      g.drawImage(image, column + (1 - side) / 2, row + (1 - side) / 2, side, side);
      return;
    }
    const { flip, alpha = 1, scale = 1, turn = 0 } = pose;
    const [wide, tall] = typeof scale === "number" ? [scale, scale] : scale;
    g.save();
    g.globalAlpha *= alpha;
    g.translate(column + 0.5, row + (typeof scale === "number" ? 0.5 : 1 - tall / 2));
    g.rotate(turn);
    g.scale(flip ? -wide : wide, tall);
    g.drawImage(image, -side / 2, -side / 2, side, side);
    g.restore();
  }

  fill(colour: string, column: number, row: number, width = 1, height = 1): void {
    this.g.fillStyle = colour;
    this.g.fillRect(column, row, width, height);
  }

  /** Outlined text, centred on a point, `height` cells tall. */
  write(text: string, x: number, y: number, height = 0.5, colour = "#fff"): void {
    const { g } = this;
    g.save();
    g.translate(x, y);
    g.scale(height / BOX, height / BOX);
    g.font = `800 ${BOX}px "Baloo 2", sans-serif`;
    g.textAlign = "center";
    g.lineJoin = "round";
    g.lineWidth = 7;
    g.strokeStyle = INK;
    g.fillStyle = colour;
    g.strokeText(text, 0, 10);
    g.fillText(text, 0, 10);
    g.restore();
  }

  private paint(sprite: Sprite): HTMLCanvasElement {
    const image = document.createElement("canvas");
    const margin = Math.ceil(this.size * MARGIN);
    image.width = image.height = this.size + 2 * margin;
    const g = contextOf(image);
    g.setTransform(this.size / BOX, 0, 0, this.size / BOX, margin, margin);
    sprite(g);
    this.painted.set(sprite, image);
    return image;
  }
}

export function contextOf(canvas: HTMLCanvasElement): Canvas {
  const g = canvas.getContext("2d");
  if (!g) throw new Error("this browser has no canvas");
  return g;
}
