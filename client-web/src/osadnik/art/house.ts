// A house: a floor under those who are inside, and a roof and a front for those who are not.

import { BRICK, GOLD, ICE, INK, RED, STONE, WHITE, WOOD } from "../../board/palette";
import { box, line, oval, type Pen, type Sprite, shape, sprites } from "../../board/pen";
import type { Pos } from "../../generated/engine";
import { isSame } from "../../net/view";
import type { House } from "../houses";
import { beside, STEPS } from "../view";

export type HouseLook = {
  /** From 0, when the roof is off to show the inside, to 1. */
  roof: number;
  snowy: boolean;
  /** The cell of a fire that burns inside. */
  hearth?: Pos;
  /** Counts the frames of the smoke. */
  frame: number;
};

/** How far the roof is raised above its cells, and how far it reaches past the walls, in cells. */
const ROOF = { rise: 0.52, eaves: 0.17 };
const TILES = { back: BRICK[2], front: BRICK[1], joints: BRICK[0] };
const SNOW = { back: WHITE, front: "#dfeaf7", joints: "#b4c6e0" };

const boards: Sprite = (g) => {
  shape(g, box(0, 0, 32, 32), "#e3b878", 0);
  line(g, "M0 .4h32M0 8h32M0 16h32M0 24h32M9 0v8m14 0v8M5 16v8m13 0v8", "#c4935a", 0.9);
};

const doormat: Sprite = (g) => {
  shape(g, box(7, 7, 18, 18, 5), STONE[1], 1.2);
  line(g, "M11 13h6m-2 6h6", STONE[2], 1.6);
};

/** One cell's length of the wall that faces the player. */
const facade = sprites((g, isDoor: boolean, isLit: boolean) => {
  for (const top of [1, 7, 13, 19])
    shape(g, box(-1, top, 34, 6, 2), WOOD[top % 12 === 1 ? 1 : 2], 1.2);
  for (const left of [-2.5, 29.5]) shape(g, box(left, 1, 5, 25, 1.5), WOOD[0], 1.4);
  if (isDoor) {
    shape(g, "M9 25V12a7 7 0 0 1 14 0v13z", RED[1], 1.5);
    line(g, "M13.5 7.5V24m5-16.5V24", RED[0], 1);
    shape(g, oval(20.3, 17, 1.2), GOLD[1], 0.8);
  } else {
    shape(g, box(10, 8, 12, 11, 1.5), isLit ? GOLD[1] : ICE[1], 1.5);
    line(g, "M16 8v11m-6-5.5h12", INK, 1.1);
  }
});

const chimney = sprites((g, frame: number) => {
  shape(g, box(11, 16, 10, 13, 1), STONE[1], 1.4);
  shape(g, box(9.5, 13.5, 13, 4.5, 1.5), STONE[0], 1.4);
  for (let puff = frame / 4; frame >= 0 && puff < 3; puff++) {
    g.globalAlpha = 0.85 - puff / 4;
    shape(g, oval(16 + puff * 3, 9 - puff * 4.2, 2.5 + puff), WHITE, 0);
  }
});

export function drawFloor(pen: Pen, { cells, doors, has }: House): void {
  for (const at of cells) pen.stamp(boards, ...at);
  // A door at the side or the back is hidden by the roof, so its step shows where it is.
  for (const [at, dir] of doors.filter((door) => !has(beside(...door)))) {
    const reach = dir === "up" ? 1.15 : 0.85;
    pen.stamp(doormat, at[0] + STEPS[dir][0] * reach, at[1] + STEPS[dir][1] * reach);
  }
}

export function drawRoof(pen: Pen, house: House, { roof, snowy, hearth, frame }: HouseLook): void {
  if (roof === 0) return;
  const { g } = pen;
  const colours = snowy ? SNOW : TILES;
  g.save();
  g.globalAlpha = roof;
  for (const at of house.cells.filter((cell) => !house.has(beside(cell, "down")))) {
    const isDoor = house.doors.some(([cell, dir]) => dir === "down" && isSame(cell, at));
    pen.stamp(facade(isDoor, hearth !== undefined), at[0], at[1] + 0.42);
  }

  const strips = stripsOf(house);
  const outline = strips.map(({ x, y, width, height }) => box(x, y, width, height)).join("");
  line(g, outline, INK, 0.11);
  g.save();
  g.clip(new Path2D(outline));
  for (const { x, y, width, height } of strips) {
    const ridge = y + height * 0.36;
    pen.fill(colours.front, x, y, width, height);
    pen.fill(colours.back, x, y, width, ridge - y);
    let joints = "";
    for (let top = ridge, row = 0; top < y + height; top += 0.24, row++) {
      joints += `M${Math.floor(x) - (row % 2) / 6} ${top + 0.14}${"q.1667 .18 .3333 0".repeat(8)}`;
    }
    line(g, joints, colours.joints, 0.03);
    pen.fill(colours.joints, x, ridge - 0.05, width, 0.1);
  }
  g.restore();
  const [x, y] = hearth ?? house.cells[0] ?? [0, 0];
  pen.stamp(chimney(hearth ? frame % 4 : -1), x + 0.18, y - 0.85);
  g.restore();
}

/** The roof as rectangles: one for each unbroken run of cells in a column. */
function stripsOf({ cells, has }: House): DOMRect[] {
  return cells
    .filter((at) => !has(beside(at, "up")))
    .map(([column, row]) => {
      let rows = 1;
      while (has([column, row + rows])) rows++;
      return new DOMRect(column - ROOF.eaves, row - ROOF.rise, 1 + 2 * ROOF.eaves, rows + 0.06);
    });
}
