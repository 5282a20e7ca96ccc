// The animals, and the signs of a settler's state.

import { GOLD, ICE, INK, RED, WHITE, WOOD } from "../../board/palette";
import { box, line, oval, type Sprite, shape, sprites } from "../../board/pen";
import { shadow } from "./growth";
import { stick } from "./items";

/** Faces right. */
export const boar = sprites((g, strides: boolean) => {
  shadow(g, 13, 28.5);
  for (const x of strides ? [3, 20] : [6, 17]) shape(g, box(x, 22, 5, 7, 1.5), "#3d2a28", 1.3);
  line(g, "M2 16q-4-1-2-4");
  shape(g, "M1 18Q1 9 8 8l2-3 2 2 3-3 2 3q9 0 13 9v6q-3 4-15 4T1 18z", WOOD[0]);
  shape(g, "M18 10l1-6 5 6z", WOOD[1], 1.3);
  shape(g, oval(30.5, 19, 2.6, 3.6), RED[2], 1.3);
  shape(g, "M24 23q5 0 3-8-1 4-4 5z", WHITE, 1.1);
  shape(g, oval(23, 14, 1.3), WHITE, 0);
});

/** Faces right. */
export const wolf = sprites((g, strides: boolean) => {
  const fur = "#9a96b3";
  shadow(g, 13, 29);
  stick(g, strides ? "M8 21l-5 7m17-7 5 7" : "M8 21v7m12-7v7", "#6d6a8c", 2.4);
  shape(g, "M6 15Q-3 13-4 22q7 1 10-3z", fur);
  shape(g, box(3, 12, 22, 11, 5), fur);
  shape(g, "M17 13l1-12 5 4 3-4 2 7 7 4q-1 5-8 5l-3 5z", fur);
  shape(g, "M26 13.5l8-.5q-2 3-7 3l-3 4z", WHITE, 0);
  shape(g, oval(34.5, 12, 1.5), INK, 0);
});

/** A wolf's eye, which is drawn over the dark. */
export const eye: Sprite = (g) => {
  shape(g, oval(25.5, 9.5, 4), "#ffc53d50", 0);
  shape(g, oval(25.5, 9.5, 1.9, 1.3), GOLD[1], 0);
};

export const heart: Sprite = (g) => {
  shape(g, "M16 28C-4 16 5-2 16 9 27-2 36 16 16 28z", RED[1]);
  line(g, "M8 13q0-3 3-3.5", WHITE, 1.8);
};

export const snowflake: Sprite = (g) => stick(g, "M16 3v26M5 9.5l22 13m0-13-22 13", ICE[1], 2.6);

export const snore: Sprite = (g) => stick(g, "M6 16h8l-8 9h8m4-20h10L18 16h10", WHITE, 2);

export const sun: Sprite = (g) => {
  stick(g, "M16 2v28M2 16h28M6 6l20 20m0-20L6 26", GOLD[1], 1.6);
  shape(g, oval(16, 16, 8.5), GOLD[1]);
};

export const moon: Sprite = (g) =>
  shape(g, "M28 19A12.5 12.5 0 1 1 13 4c-3 10 5 18 15 15z", GOLD[2]);
