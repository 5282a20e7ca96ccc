// What stands on the land and between its cells.

import { GOLD, INK, ORANGE, RED, SKIN, WHITE, WOOD } from "../../board/palette";
import { box, line, oval, type Pen, type Sprite, shape, sprites } from "../../board/pen";
import type { Edge, Kind } from "../../generated/osadnik";
import { shadow } from "./growth";
import { front, SAP, stick } from "./items";

/** Faces right, in a hat and a shirt of his player's colour. */
export const settler = sprites((g, colour: string, strides: boolean) => {
  shadow(g, 9, 29.5);
  for (const x of strides ? [7, 19] : [10, 16.5]) shape(g, box(x, 26.5, 6, 3.8, 1.8), WOOD[0], 1.3);
  shape(g, box(9.5, 17, 13, 10.5, 4), colour);
  line(g, "M10.5 25h11", WOOD[0], 1.8);
  for (const x of [8.3, 23.7]) shape(g, oval(x, strides ? 21 : 22.5, 2.2), SKIN[1], 1.3);
  shape(g, box(8, 5, 16.5, 14.5, 6.5), SKIN[1]);
  shape(g, oval(15.5, 13, 1.15, 1.7) + oval(21, 13, 1.15, 1.7), INK, 0);
  shape(g, oval(12.5, 15.8, 1.7, 1.2), RED[2], 0);
  line(g, "M17 16.3q1.4 1 2.8 0", INK, 1);
  shape(g, oval(16, 7, 13, 3.2), GOLD[2], 1.5);
  shape(g, "M9.5 6.5q0-8 6.5-8t6.5 8q-6.5 2-13 0z", colour, 1.5);
});

export const campfire = sprites((g, leansLeft: boolean, isLow: boolean) => {
  shape(g, oval(16, 22, 15, 10), "#ffc53d50", 0);
  stick(g, "M7 28l18-5M25 28 7 23", WOOD[1], 2.6);
  const scale = isLow ? 0.6 : 1;
  g.transform(leansLeft ? -scale : scale, 0, 0, scale, 16, 26);
  shape(g, "M0 0C-12 0-10-10-6-15l2 3q0-7 6-12 0 7 5 11C12-7 9 0 0 0z", ORANGE[1], 1.5);
  shape(g, "M0-1C-7-2-4-8 1-13 1-8 8-3 0-1z", GOLD[2], 0);
});

/** A segment seen from its end, standing on the line x = 16. */
const endOn = sprites((g, kind: Kind) => {
  if (kind === "wall") {
    shape(g, box(12.5, -3, 7, 40, 1.5), WOOD[2], 1.4);
    line(g, "M16-2v28", WOOD[1], 1.2);
  } else if (kind === "gate") {
    // Half open, since a closed gate seen from its end would look like a wall.
    shape(g, "M16-1l14 7v13l-14-7z", RED[1], 1.4);
    line(g, "M17.5 1.5l11 15m0-9.5-11 4", WHITE, 1.3);
  } else {
    stick(g, "M16-2v32", WOOD[1], 1.8);
  }
  if (kind === "fence") {
    for (const y of [-3.5, 7.17, 17.83, 28.5])
      shape(g, `M13.7 ${y + 10}v-7l2.3-3 2.3 3v7z`, SAP, 1.3);
  } else {
    for (const y of [-4, 27.5]) shape(g, box(13.5, y, 5, 12, 1.5), WOOD[0], 1.4);
  }
});

const cracks: Sprite = (g) => {
  stick(g, "M17 10l-3 5 4 2-3 6", WHITE, 0.8);
};

/** Draws a wall, fence or gate on the line between its two cells. */
export function drawEdge(
  pen: Pen,
  { kind, between: [[column, row], [, below]], worn }: Edge,
): void {
  const [x, y] = below > row ? [column, row + 0.42] : [column + 0.5, row];
  pen.stamp(below > row ? front(kind) : endOn(kind), x, y);
  if (worn) pen.stamp(cracks, x, y);
}

/** Marks the player's cell, whose sides are where segments go. */
export const footing: Sprite = (g) => {
  shape(g, box(0.5, 0.5, 31, 31, 5), "#fffaf038", 0);
  line(g, box(0.5, 0.5, 31, 31, 5), "#fffaf0b0", 1.2);
};

/** Marks the cell that a goal's enclosure must hold. */
export const flag: Sprite = (g) => {
  stick(g, "M12 27V5", WOOD[2], 1.6);
  shape(g, "M13 4l14 5-14 6z", GOLD[1], 1.4);
};

/** An arrow above the cell that the gold button leads to. */
export const pointer: Sprite = (g) => {
  shape(g, "M12 2h8v9h6L16 23 6 11h6z", GOLD[1], 2);
};

export const miss: Sprite = (g) => stick(g, "M9 9l14 14m0-14L9 23", RED[1], 4);
