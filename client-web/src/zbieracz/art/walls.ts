import { BRICK, GREEN, INK, SLATE } from "../../board/palette";
import { box, type Canvas, line, oval, shape, sprites } from "../../board/pen";

/** The sides and corners at which a wall meets more of its kind, as bits. */
export const [UP, RIGHT, DOWN, LEFT] = [1, 2, 4, 8];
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

const PEBBLES = [
  [box(5, 13, 11, 7, 3), box(20, 21, 7, 5, 2.4)],
  [box(17, 12, 10, 6, 3), box(7, 21, 5, 4, 2)],
  [box(10, 17, 13, 8, 3.6), box(23, 11, 4, 3, 1.5)],
  [box(6, 14, 5, 4, 2), box(21, 19, 4, 3, 1.5)],
  ["", box(15, 20, 6, 4, 2)],
] as const;
const MOSS = [
  "M-1-1h34v7h-1q-2 5-6 1-3-2-5 0-4 5-8 0-2-2-5 0-4 3-8-1h-1z",
  "M-1-1h34v7h-1q-4 3-8 1-2-1-4 1-3 2-6-1-2-1-4 1-5 4-10-2h-1z",
] as const;

export const ROCK_VARIETIES = PEBBLES.length;

export const rock = sprites((g, joins: number, variety: number) =>
  slab(g, joins, 6, () => {
    const [dark = "", light = ""] = PEBBLES[variety] ?? [];
    shape(g, box(-1, -1, 34, 34), SLATE[1], 0);
    shape(g, dark, "#565f90", 0);
    shape(g, light, "#717dad", 0);
    if (!(joins & LEFT)) shape(g, box(0, 0, 4, 32), "#7783b3", 0);
    if (!(joins & RIGHT)) shape(g, box(27.5, 0, 5, 32), SLATE[0], 0);
    if (!(joins & DOWN)) shape(g, box(0, 26.5, 32, 6), SLATE[0], 0);
    if (joins & UP) return;
    const moss = MOSS[variety % 2] ?? "";
    g.translate(0, 2);
    shape(g, moss, SLATE[0], 0);
    g.translate(0, -2);
    shape(g, moss, GREEN[1], 0);
    shape(g, box(0, 0, 32, 3.6), GREEN[2], 0);
  }),
);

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

const MARKS = [
  box(4, 8, 14, 8, 4) + box(14, 19, 9, 6, 3),
  box(12, 5, 16, 9, 4.5),
  box(6, 18, 7, 5, 2.5) + box(19, 9, 4, 3, 1.5),
] as const;

export const MARK_VARIETIES = MARKS.length;

/** Faint stones in the cave's far wall. */
export const farStones = sprites((g, variety: number) =>
  shape(g, MARKS[variety] ?? "", "#2b21400d", 0),
);
