// Everyone who moves. Each faces right.

import {
  BLUE,
  GOLD,
  GREEN,
  INK,
  ORANGE,
  PURPLE,
  RED,
  SKIN,
  WHITE,
  WOOD,
} from "../../board/palette";
import { box, type Canvas, line, oval, type Sprite, shape, sprites } from "../../board/pen";
import type { TrollKind } from "../../generated/zbieracz";
import { within } from "./things";

export type Stance = "stand" | "walk" | "jump";

/** Where the boots and the hands are. */
const LIMBS = {
  stand: {
    boots: [
      [9.5, 27.5],
      [17, 27.5],
    ],
    handler: [
      [8.5, 23.5],
      [23.5, 23.5],
    ],
  },
  walk: {
    boots: [
      [6.5, 26.5],
      [19.5, 27.5],
    ],
    handler: [
      [8, 21.5],
      [24.5, 22],
    ],
  },
  jump: {
    boots: [
      [8, 27.5],
      [18.5, 25.5],
    ],
    handler: [
      [6, 19.5],
      [26.5, 18.5],
    ],
  },
} as const;

function eye(g: Canvas, x: number, y: number, r: number, white = WHITE): void {
  shape(g, oval(x, y, r), white, 1.2);
  shape(g, oval(x + r * 0.3, y + r * 0.1, r * 0.45), INK, 0);
}

/** A miner, whose helmet has his player's colour. */
export const collector = sprites((g, colour: string, stance: Stance) => {
  const { boots, handler } = LIMBS[stance];
  within(g, box(9.5, 18, 13, 10.5, 4), BLUE[1], () => shape(g, box(9, 25, 14, 4), BLUE[0], 0));
  for (const [x, y] of boots) shape(g, box(x, y, 6.5, 3.7, 1.8), WOOD[1], 1.4);
  for (const [x, y] of handler) shape(g, oval(x, y, 2.2), SKIN[1], 1.3);
  within(g, box(7.5, 6, 17.5, 15.5, 7), SKIN[1], () => {
    shape(g, "M7 9h5v4q-1 3-5 3z", WOOD[0], 0);
    shape(g, oval(13.5, 17.5, 1.9, 1.3), RED[2], 0);
  });
  shape(g, oval(16, 14.5, 1.2, 1.8) + oval(21.5, 14.5, 1.2, 1.8), INK, 0);
  if (stance === "jump") shape(g, oval(19, 18.5, 1.3), INK, 0);
  else line(g, "M17.3 18q1.6 1.3 3.2 0", INK, 1.1);
  within(g, "M6 11C6 3 11 1 16 1s9.5 2.5 9.5 8H28v2z", colour, () => {
    shape(g, box(5, 8.5, 24, 3), `${INK}30`, 0);
    line(g, "M9.7 6.5q1-2.3 3.5-2.8", "#ffffffc0", 1.5);
  });
  shape(g, oval(22.5, 5.5, 2.9), WHITE, 1.4);
});

export const ghost: Sprite = (g) => {
  shape(g, "M6 29V14a10 10 0 0 1 20 0v15l-3.5-3-3 3-3.5-3-3.5 3-3-3z", WHITE);
  line(g, "m10.5 12 3.5 3.5m0-3.5-3.5 3.5M18 12l3.5 3.5m0-3.5L18 15.5M14 20h4", INK, 1.4);
};

/** Round, green, and mostly mouth. */
const eater: Sprite = (g) => {
  shape(g, box(7, 27, 7.5, 4.2, 2) + box(17, 27, 7.5, 4.2, 2), GREEN[0], 1.4);
  shape(g, "M7 13 1.5 8q-.5 7 3.5 9z", GREEN[1], 1.4);
  within(g, oval(16.5, 17.5, 13, 11.5), GREEN[1], () => {
    shape(g, "M2 18q5 12 26 8v5H2z", GREEN[0], 0);
    within(g, "M10.5 16q10 2 20-1.5c0 14-19 14.5-20 1.5z", "#6b1838", () => {
      shape(g, oval(19, 26, 6, 4), "#ff7e9c", 0);
      shape(g, box(14, 14, 4, 6, 1) + box(22, 14, 4, 5.5, 1), WHITE, 0.9);
    });
  });
  eye(g, 13.5, 8, 4.2);
  eye(g, 22, 8.5, 3.5);
};

/** Red, horned and scowling. */
const killer: Sprite = (g) => {
  shape(g, "M8 11Q2 8 4 1q2 4 8 5zM24 11q6-3 4-10-2 4-8 5z", WHITE, 1.4);
  shape(g, box(7, 27, 7, 4.2, 1.5) + box(18, 27, 7, 4.2, 1.5), RED[0], 1.4);
  within(
    g,
    "m10 6 3 .5L16 3l3 3.5 3-.5q5 2 5.5 9l3 3-3 1.5 1.5 4-3 .5-1 4H7l-1-4-3-.5 1.5-4-3-1.5 3-3Q5 8 10 6z",
    RED[1],
    () => shape(g, "M0 12h6q0 13 26 13v6H0z", RED[0], 0),
  );
  eye(g, 12.5, 14.5, 3.1, GOLD[2]);
  eye(g, 21.5, 14.5, 3.1, GOLD[2]);
  line(g, "m8.5 10 7.5 3.5M25.5 10 18 13.5", INK, 2.3);
  shape(g, box(10.5, 20.5, 13.5, 4.5, 2), INK, 0);
  shape(g, "m11.5 24.5 1.7-5.5 1.8 5.5zm8 0 1.7-5.5 1.8 5.5z", WHITE, 0.8);
};

/** A bat-winged flyer in goggles. */
const bomber: Sprite = (g) => {
  shape(
    g,
    "M9 11Q5 5 .8 5v14q2-3 3.7 0Q6 16 9 19zm14 0q4-6 8.2-6v14q-2-3-3.7 0Q26 16 23 19z",
    PURPLE[0],
    1.4,
  );
  line(g, "m12.5 24-1 4.5 2 1m6-5.5 1 4.5-2 1", INK, 3.4);
  line(g, "m12.5 24-1 4.5 2 1m6-5.5 1 4.5-2 1", ORANGE[1], 1.2);
  within(g, "m9 3 4.5 3.5h5L23 3l1 7c4 9-1 15.5-8 15.5S4 19 8 10z", PURPLE[1], () => {
    shape(g, oval(16, 26, 6.5, 4), PURPLE[2], 0);
    shape(g, box(4, 12, 24, 3), WOOD[0], 0);
  });
  for (const x of [12.3, 19.7]) {
    shape(g, oval(x, 13.5, 3.5), GOLD[2], 1.5);
    shape(g, oval(x, 14.7, 1.4), INK, 0);
  }
  line(g, "M13 19.5q3 2.2 6 0", INK, 1.2);
};

export const TROLLS: Record<TrollKind, Sprite> = { X: eater, Z: killer, Y: bomber };
