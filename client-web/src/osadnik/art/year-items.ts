// Pictures of the items that only a year in the wild has.

import {
  BLUE,
  BRICK,
  GOLD,
  GREEN,
  INK,
  IRON,
  ORANGE,
  PURPLE,
  RED,
  STONE,
  WHITE,
  WOOD,
} from "../../board/palette";
import { line, oval, type Sprite, shape } from "../../board/pen";
import { flask, METAL, SAP, stick } from "./items";

const FUR = ["#5f5a75", "#8e89a6", "#d5d1e0"] as const;

const spear =
  (point: string): Sprite =>
  (g) => {
    stick(g, "M4 28 22 10", WOOD[2], 2.2);
    shape(g, "M19 13l1-8 10-3-3 10z", point);
    line(g, "M17 12.5 19.5 15", RED[1], 2);
  };

export const ear: Sprite = (g) => {
  stick(g, "M16 29V14", GOLD[0], 1);
  for (const y of [17, 12, 7]) {
    shape(g, `M16 ${y + 4}q-6-1-6-7 6 1 6 7 0-6 6-7 0 6-6 7z`, GOLD[1], 1.2);
  }
  shape(g, "M16 8q-4-4 0-7 4 3 0 7z", GOLD[2], 1.2);
};

export const YEAR_ITEM_SPRITES = {
  berries: (g) => {
    shape(g, "M15 11Q15 2 26 3q-1 9-11 8z", GREEN[1]);
    for (const [x, y] of [
      [15, 13],
      [9.5, 22],
      [21.5, 22],
    ] as const) {
      shape(g, oval(x, y, 6), "#d63a78");
      line(g, `M${x - 3} ${y - 1}q.5-2 2.5-2`, WHITE, 1.4);
    }
  },
  fish: (g) => {
    shape(g, "M22 16l8-7v14z", BLUE[1]);
    shape(g, "M2 16Q12 2 25 16 12 30 2 16z", BLUE[2]);
    line(g, "M11.5 11.5q3 4.5 0 9", BLUE[1], 1.4);
    shape(g, oval(8, 15, 1.2), INK, 0);
  },
  meat: (g) => {
    shape(g, "M3 15C3 2 29 3 29 15c0 13-9 13-13 9S3 24 3 15z", RED[2]);
    shape(g, "M6 15c0-9 20-8 20 0s-5 9-9 6S6 20 6 15z", RED[1], 0);
    shape(g, oval(20, 14.5, 2.8), WHITE, 1.2);
  },
  roast: (g) => {
    stick(g, "M14 18 6 26m-2-2 4 4", WHITE, 2.6);
    shape(g, "M10 18C10 0 30-1 30 11S17 23 14 22z", BRICK[1]);
    line(g, "M16 11l5 5m-1-9 5 5", BRICK[0], 1.6);
  },
  seeds: (g) => {
    shape(g, "M11 11 8 4h16l-3 7c9 6 10 18-5 18s-14-12-5-18z", SAP);
    line(g, "M10.5 11h11", RED[1], 2.2);
    line(g, "M16 25v-5q-4 0-4-3 4 0 4 3 0-4 4-4 0 4-4 4", GREEN[0], 1.6);
  },
  grain: ear,
  turnip: (g) => {
    stick(g, "M16 13 10 4m6 9V2m0 11 6-9", GREEN[1], 2.4);
    const root = "M16 30C14 26 6 26 6 19c0-11 20-11 20 0 0 7-8 7-10 11z";
    shape(g, root, WHITE, 0);
    shape(g, "M6 19c0-11 20-11 20 0q-10 3-20 0z", PURPLE[1], 0);
    line(g, root);
  },
  bread: (g) => {
    shape(g, "M2 21C2 4 30 4 30 21q0 5-14 5T2 21z", WOOD[2]);
    line(g, "M9 17l3-4m3 4 3-5m3 5 2-4", SAP, 2.2);
  },
  stew: (g) => {
    line(g, "M12 9q-3-3 0-6m8 6q-3-3 0-6", STONE[0], 1.8);
    shape(g, "M3 16c0 17 26 17 26 0z", IRON[1]);
    shape(g, oval(16, 16, 13, 4.5), ORANGE[1]);
    line(g, "M10 16h2m5-1.5h1m2 3h2", GOLD[2], 2);
  },
  pelt: (g) => {
    shape(g, "M16 2l4 5 8-2-4 8v6l4 8-9-3-3 7-3-7-9 3 4-8v-6L4 5l8 2z", FUR[1]);
    line(g, "M16 9v12", FUR[0], 3.5);
  },
  coat: (g) => {
    shape(g, "M10 5h12l8 14-5 3-2-4 1 11H8l1-11-2 4-5-3z", FUR[1]);
    stick(g, "M10 5q6 8 12 0m-6 5v17", FUR[2], 2);
  },
  spear: spear(STONE[0]),
  "iron-spear": spear(METAL[2]),
  sickle: (g) => {
    shape(g, "M12 19C32 20 26-1 9 6 26-8 40 25 13 23z", METAL[1]);
    stick(g, "M5 28l7-7", WOOD[2], 3);
  },
  "healing-elixir": (g) => {
    flask(RED)(g);
    shape(g, "M18 27q-7-5-2-7l2 1 2-1q5 2-2 7z", WHITE, 0);
  },
  "growth-elixir": (g) => {
    flask(ORANGE)(g);
    line(g, "M18 26.5v-6m-2.5 2.5 2.5-2.5 2.5 2.5", WHITE, 1.6);
  },
} satisfies Record<string, Sprite>;
