// A picture for every kind of item.

import {
  BLUE,
  BRICK,
  GOLD,
  GREEN,
  ICE,
  INK,
  IRON,
  ORANGE,
  PURPLE,
  RED,
  STONE,
  type Tones,
  WHITE,
  WOOD,
} from "../../board/palette";
import { box, type Canvas, line, oval, type Sprite, shape, sprites } from "../../board/pen";
import type { Kind } from "../../generated/osadnik";

export const METAL: Tones = ["#6d6a8c", "#a9a9c4", "#e4e6f5"];
const STEEL: Tones = ["#3f7df2", "#8fd0f5", "#ffffff"];
export const SAP = "#f6d79a";

/** A thick line with an outline. */
export function stick(g: Canvas, path: string, colour: string, width: number): void {
  line(g, path, INK, width + 3);
  line(g, path, colour, width);
}

const axe =
  ([shade, body, light]: Tones): Sprite =>
  (g) => {
    stick(g, "M7 28 21 6", WOOD[2], 3);
    shape(g, "M17 4.5 22 8q4 2 8 1 0 9-7 12 0-5-3-7.5L14.5 10z", body);
    line(g, "M27.7 11.5q-.6 4-3 6", light, 1.6);
    line(g, "M18.5 7.5 17 10", shade, 1.4);
  };

const pickaxe =
  ([, body, light]: Tones): Sprite =>
  (g) => {
    stick(g, "M6 27 22 9", WOOD[2], 3);
    shape(g, "M7 5q11-4 18 3t4 18q-3-10-8-14T7 5z", body);
    line(g, "M16 5.5q5 1 8 5", light, 1.4);
  };

const saw =
  ([, body, light]: Tones): Sprite =>
  (g) => {
    shape(g, "M2 22 19 7l6 8-1.5 3.5-3-.5-1.5 3.5-3-.5-1.5 3.5-3-.5L10 28l-4-1z", body);
    line(g, "M6 21.5 16 12.5", light, 1.5);
    shape(g, "M17 7l5-4q2-1 3 1l5 7q1 2-1 3l-5 4z", WOOD[1]);
    stick(g, "M23.2 8.2 25.5 11.5", WHITE, 0.6);
  };

const heap =
  ([shade, body, light]: Tones): Sprite =>
  (g) => {
    shape(g, "M2 26Q7 22 12 11q4-6 8 0 5 11 10 15-14 5-28 0z", body);
    line(g, "M14.5 12 11 19", light, 2);
    line(g, "M19 19h.1M22 24h.1M15 24h.1", shade, 2);
  };

const lumps =
  ([, body, light]: Tones, specks: string): Sprite =>
  (g) => {
    shape(g, "M9 15l3-9 8-1 5 7-3 9h-9z", body);
    shape(g, "M2 24l2-8 8-2 5 6-2 8H6z", body);
    shape(g, "M15 22l5-7 7 1 3 7-4 5h-9z", body);
    line(g, "M14 9l4-.5M6 19l4-1.5", light, 1.5);
    line(g, "M19 12h.1M10 23h1M22 20l1 .5M24 24.5h.1", specks, 2.8);
  };

const ingot =
  ([shade, body, light]: Tones): Sprite =>
  (g) => {
    shape(g, "M2 22l3-7 16-7 6 3 3 7-18 9z", shade);
    shape(g, "M2 22l3-7 6 3 1 9z", body, 1.2);
    shape(g, "M5 15l16-7 6 3-16 7z", light, 1.2);
  };

export const flask =
  (potion?: Tones): Sprite =>
  (g) => {
    const glass = "M13 5h6v7.5a8.7 8.7 0 1 1-6 0z";
    shape(g, glass, ICE[1], 0);
    if (potion) shape(g, "M7.7 18h16.6a8.7 8.7 0 1 1-16.6 0z", potion[1], 0);
    line(g, "M11 19q-.5 4 2.5 6", WHITE, 1.8);
    line(g, glass);
    shape(g, box(11.5, 2, 9, 4.5, 1.5), potion ? WOOD[1] : ICE[2]);
  };

export const sprout: Sprite = (g) => {
  stick(g, "M16 27V15", WOOD[1], 1.6);
  shape(g, "M16 19Q6 20 5 10q10-1 11 9z", GREEN[1]);
  shape(g, "M16 15Q16 4 27 4q0 11-11 11z", GREEN[2]);
};

/** A segment seen from the front, 32 wide, with its foot at 24. */
export const front = sprites((g, kind: Kind) => {
  if (kind === "wall") {
    for (const top of [7, 13, 19])
      shape(g, box(-1, top, 34, 6, 2), top === 7 ? WOOD[2] : WOOD[1], 1.4);
    for (const left of [-2.5, 29.5]) shape(g, box(left, 5, 5, 21, 1.5), WOOD[0], 1.4);
  } else if (kind === "gate") {
    stick(g, "M3 13h26M3 21h26M4 21l24-8", RED[1], 1.8);
    for (const left of [-2.5, 29.5]) shape(g, box(left, 6, 5, 20, 1.5), WOOD[0], 1.4);
  } else {
    stick(g, "M0 15h32M0 21h32", WOOD[1], 1.5);
    for (const x of [0, 10.67, 21.33, 32]) shape(g, `M${x - 2.3} 25V12l2.3-3 2.3 3v13z`, SAP, 1.3);
  }
});

const segment =
  (kind: Kind): Sprite =>
  (g) => {
    g.transform(0.76, 0, 0, 0.95, 3.8, 1.5);
    front(kind)(g);
  };

export const ITEM_SPRITES = {
  axe: axe(METAL),
  "stone-axe": (g) => {
    stick(g, "M7 28 21 6", WOOD[2], 3);
    shape(g, "M13 6l6-2 11 8-1 6-7 1z", STONE[0]);
    line(g, "M16 10l5-3M17.5 12l5-3.5", SAP, 1.5);
  },
  "steel-axe": axe(STEEL),
  pickaxe: pickaxe(METAL),
  "stone-pickaxe": (g) => {
    stick(g, "M6 27 22 9", WOOD[2], 3);
    shape(g, "M10 4l11 1 7 7 1 11-8-9z", STONE[0]);
    line(g, "M19 10.5l3.5-3.5M21.5 12.5 25 9", SAP, 1.5);
  },
  "steel-pickaxe": pickaxe(STEEL),
  saw: saw(METAL),
  "steel-saw": saw(STEEL),
  hammer: (g) => {
    stick(g, "M6 27 20 11", WOOD[2], 3);
    shape(g, "M11 8l6-6 13 12-6 6z", STONE[1]);
    line(g, "M17 5.5 22 10", STONE[2], 1.6);
  },
  toolbox: (g) => {
    stick(g, "M11 12V7h10v5", METAL[1], 1.6);
    shape(g, box(3, 11, 26, 16, 3), RED[1]);
    line(g, "M3 17.5h26");
    shape(g, box(13.5, 15, 5, 6, 1), GOLD[1], 1.3);
  },
  flint: (g) => {
    shape(g, "M4 23l4-11 9-3 6 9-3 9-10 1z", IRON[1]);
    line(g, "M9 14l5 5-3 6m3-6 6-1", IRON[2], 1.3);
    shape(g, "M24 1l1.7 4.8L30.5 7.5l-4.8 1.7L24 14l-1.7-4.8-4.8-1.7 4.8-1.7z", GOLD[1], 1.2);
  },
  bucket: (g) => {
    line(g, "M6 12C6-1 26-1 26 12", INK, 1.8);
    shape(g, "M5 12l3 15q8 4 16 0l3-15z", WOOD[2]);
    line(g, "M12.5 15l1 13m6-13-1 13", WOOD[1], 1.2);
    line(g, "M7.3 21q8.7 4 17.4 0", IRON[1], 2.2);
    shape(g, oval(16, 12, 11, 3.5), WOOD[0]);
  },
  chest: (g) => {
    shape(g, "M3 27V13q0-7 7-7h12q7 0 7 7v14z", WOOD[1]);
    line(g, "M8.5 8v18m15-18v18", GOLD[0], 2.2);
    line(g, "M3 15h26");
    shape(g, box(13.5, 13, 5, 7, 1.5), GOLD[1], 1.3);
  },
  flask: flask(),
  log: (g) => {
    shape(g, "M6 15 21 6c7-2 12 8 7 12l-15 9z", WOOD[1]);
    line(g, "M15 14l8-5M19 19l7-4", WOOD[0], 1.4);
    shape(g, oval(9.5, 21, 7), SAP);
    line(g, oval(9.5, 21, 3.2), WOOD[1], 1.3);
  },
  beam: (g) => {
    shape(g, "M3 19 21 6h8v8L12 27H3z", WOOD[1]);
    shape(g, "M3 19 21 6h8L12 19z", WOOD[2], 1.2);
    shape(g, box(3, 19, 9, 8), SAP, 1.2);
  },
  plank: (g) => {
    shape(g, "M2 21 22 5l8 4v3L10 28l-8-4z", WOOD[2]);
    shape(g, "M2 21 22 5l8 4-20 16z", SAP, 1.2);
    line(g, "M10 19l7-5.5m0 3.5 7-6", WOOD[2], 1.2);
  },
  shavings: (g) => {
    stick(g, "M4 24c9 2 13-7 8-8s-3 5-1 4", SAP, 2);
    stick(g, "M16 27c11 2 15-8 9-9-4 0-4 4-2 4", SAP, 2);
    stick(g, "M10 9c6-7 15-2 12 2-2 2-5 0-4-1", WOOD[2], 2);
  },
  sand: heap(["#d9a648", "#f7d983", "#fff2c2"]),
  clay: heap(BRICK),
  water: (g) => {
    shape(g, "M16 3q10 12 10 17a10 9 0 0 1-20 0q0-5 10-17z", "#4fb3ff");
    line(g, "M10.5 20q0 4 4 5", WHITE, 2);
  },
  stone: (g) => {
    shape(g, "M4 21l4-11 10-4 9 6 2 10-7 5H9z", STONE[1]);
    shape(g, "M10 12l8-3.5 5 3.5-9 4z", STONE[2], 0);
    line(g, "M25 19l.5 2-4 3", STONE[0], 1.8);
  },
  ore: lumps([IRON[0], "#7a6470", STONE[1]], ORANGE[1]),
  charcoal: lumps(IRON, IRON[0]),
  iron: ingot(METAL),
  steel: ingot(STEEL),
  furnace: (g) => {
    shape(g, "M4 29V19q0-8 7-10V3h10v6q7 2 7 10v10z", BRICK[1]);
    line(g, "M12 9h8M8 14h6m4 0h6", BRICK[2], 1.4);
    shape(g, "M10 29v-6a6 6 0 0 1 12 0v6z", IRON[0]);
    shape(g, "M13 28q-1-4 3-7 4 3 3 7z", ORANGE[1], 0);
  },
  anvil: (g) => {
    shape(g, "M1 9h29v6q-8 0-8 5l4 3v4H8v-4l4-3q0-4-3-4-6-1-8-7z", METAL[0]);
    line(g, "M7 11.5h20", METAL[2], 1.6);
  },
  wall: segment("wall"),
  fence: segment("fence"),
  gate: segment("gate"),
  sapling: (g) => {
    sprout(g);
    shape(g, oval(16, 26.5, 6, 3.5), WOOD[0]);
  },
  mint: (g) => {
    stick(g, "M16 29V13", GREEN[0], 1);
    for (const leaf of ["M16 24Q5 27 3 16q11-2 13 8z", "M16 24q11 3 13-8-11-2-13 8z"]) {
      shape(g, leaf, "#3fc7a0");
    }
    shape(g, "M16 17Q7 10 16 2q9 8 0 15z", "#a8f5d5");
  },
  mushroom: (g) => {
    shape(g, "M13 16h6l2 11q-5 3-10 0z", WHITE);
    shape(g, "M3 17C3 0 29 0 29 17q-13 4-26 0z", RED[1]);
    shape(g, oval(10, 12, 2.3) + oval(17, 8.5, 2) + oval(22.5, 13.5, 2.2), WHITE, 0);
  },
  "luck-elixir": (g) => {
    flask(GREEN)(g);
    line(g, "M15.5 23.5h5M18 21v5", WHITE, 1.8);
  },
  "wisdom-elixir": (g) => {
    flask(PURPLE)(g);
    line(g, oval(18, 23, 2.2), WHITE, 1.5);
  },
  "mastery-elixir": (g) => {
    flask(GOLD)(g);
    shape(g, "M18 19.5l3 4-3 4-3-4z", BLUE[1], 0);
  },
} satisfies Record<string, Sprite>;
