import { BRICK, INK } from "../../board/palette";
import { box, type Canvas, line, oval, type Sprite, shape, sprites } from "../../board/pen";

/** The sides and corners at which a wall meets more of its kind, as bits. */
const [UP, RIGHT, DOWN, LEFT] = [1, 2, 4, 8];
const [UP_RIGHT, DOWN_RIGHT, DOWN_LEFT, UP_LEFT] = [16, 32, 64, 128];
export const AROUND = [
  [0, -1, UP],
  [1, 0, RIGHT],
  [0, 1, DOWN],
  [-1, 0, LEFT],
  [1, -1, UP_RIGHT],
  [1, 1, DOWN_RIGHT],
  [-1, 1, DOWN_LEFT],
  [-1, -1, UP_LEFT],
] as const;

const INNER_CORNERS = [
  [32, 0, UP | RIGHT, UP_RIGHT],
  [32, 32, DOWN | RIGHT, DOWN_RIGHT],
  [0, 32, DOWN | LEFT, DOWN_LEFT],
  [0, 0, UP | LEFT, UP_LEFT],
] as const;

/** Paints a wall's face, outlined and rounded only where it does not join another. */
function slab(g: Canvas, joins: number, radius: number, face: () => void): void {
  const edge = (side: number): number => (joins & side ? -4 : 0.9);
  const round = (sides: number): number => (joins & sides ? 0 : radius);
  const [left, top] = [edge(LEFT), edge(UP)];
  const outline = new Path2D();
  outline.roundRect(left, top, 32 - left - edge(RIGHT), 32 - top - edge(DOWN), [
    round(UP | LEFT),
    round(UP | RIGHT),
    round(DOWN | RIGHT),
    round(DOWN | LEFT),
  ]);
  g.clip(new Path2D(box(0, 0, 32, 32)));
  g.save();
  g.clip(outline);
  face();
  g.restore();
  g.strokeStyle = INK;
  g.lineWidth = 1.8;
  g.stroke(outline);
  for (const [x, y, sides, corner] of INNER_CORNERS) {
    if ((joins & (sides | corner)) === sides) shape(g, oval(x, y, 1.8), INK, 0);
  }
}

/** How many looks a theme's rock has. A cell always has the same one. */
export const ROCK_VARIETIES = 5;

/** Which of a wall's sides are open to the air. */
export type Open = { up: boolean; right: boolean; down: boolean; left: boolean };

/** An eternal wall with this face, for each set of neighbours and each variety. */
export function rockOf(
  radius: number,
  face: (g: Canvas, open: Open, variety: number) => void,
): (joins: number, variety: number) => Sprite {
  return sprites((g, joins: number, variety: number) => {
    const open = {
      up: !(joins & UP),
      right: !(joins & RIGHT),
      down: !(joins & DOWN),
      left: !(joins & LEFT),
    };
    slab(g, joins, radius, () => face(g, open, variety));
  });
}

/** Lights a wall from the left, and shades its right and lower edges. */
export function bevel(g: Canvas, open: Open, shade: string, light: string): void {
  if (open.left) shape(g, box(0, 0, 4, 32), light, 0);
  if (open.right) shape(g, box(27.5, 0, 5, 32), shade, 0);
  if (open.down) shape(g, box(0, 26.5, 32, 6), shade, 0);
}

/** What lies on top of a wall, such as moss or snow, with its shadow. */
export function cover(g: Canvas, path: string, colour: string, shade: string): void {
  g.translate(0, 2);
  shape(g, path, shade, 0);
  g.translate(0, -2);
  shape(g, path, colour, 0);
}

/** Every other cell is `darker`, so that the cells of a thick wall can be counted. */
export const bricks = sprites((g, joins: number, darker: boolean) =>
  slab(g, joins, 2.5, () => {
    shape(g, box(-1, -1, 34, 34), BRICK[0], 0);
    for (let course = 0; course < 4; course++) {
      for (let x = course % 2 ? -8 : 0; x < 32; x += 16) {
        shape(g, box(x + 0.7, course * 8 + 0.7, 14.6, 6.6, 1.2), darker ? "#c05d45" : BRICK[1], 0);
        line(g, `M${x + 2.5} ${course * 8 + 2.3}h${course % 2 ? 11 : 7}`, BRICK[2], 1.2);
      }
    }
  }),
);
