// What grows or lies on a cell of the land.

import { BLUE, GREEN, ORANGE, RED, STONE, WHITE, WOOD } from "../../board/palette";
import { box, type Canvas, line, oval, type Sprite, shape, sprites } from "../../board/pen";
import type { Season, Terrain } from "../../generated/osadnik";
import { ITEM_SPRITES, sprout, stick } from "./items";
import { ear, YEAR_ITEM_SPRITES } from "./year-items";

/** A year's land follows its seasons. Any other land follows the page's theme. */
export type Look = Season | "light" | "dark";

export function shadow(g: Canvas, width: number, y = 28): void {
  shape(g, oval(16, y, width, 3), "#2b214030", 0);
}

export const tree = sprites((g, variety: number, look: Look) => {
  shadow(g, 11);
  shape(g, "M13.5 19h5l1 9q-3.5 2-7 0z", WOOD[1], 1.4);
  if (variety === 0) {
    shape(g, "M16-4l8 12h-3l6 8h-3l5.5 7q-13.5 3-27 0L8 16H5l6-8H8z", GREEN[0]);
    line(g, "M15 1l-3 5m1 4-3 4m1 4-3 3", GREEN[1], 1.6);
    if (look === "winter") line(g, "M16-1l-3 5h6zM11 14h9M8 22h15", WHITE, 2.6);
    return;
  }
  if (look === "winter") {
    stick(g, "M16 21V2m0 15-8-5-2-6m10 7 8-4 2-6m-10 5-4-5", WOOD[1], 2);
    line(g, "M9 10.5l4 2.5m6-3.5 4-2", WHITE, 2);
    return;
  }
  const leaves = look === "autumn" ? [ORANGE[1], "#e2b13c"] : ["#4aa84f", "#3c9a52"];
  const [shade, , light] = look === "autumn" ? ORANGE : GREEN;
  const crown = "M8 21C0 20 0 10 6 8 6-1 17-4 21 2c7 0 8 6 7 8 5 5 0 12-5 11-4 4-12 4-15 0z";
  shape(g, crown, leaves[variety === 1 ? 0 : 1] ?? shade);
  line(g, "M9 8q1-5 6-5", light, 2);
  line(g, "M12 17q3 2 6 0m3-4q3 1 4-2", shade, 1.5);
  if (look === "spring" && variety === 1) line(g, "M8 14h.1m7-5h.1m7-3h.1m0 12h.1", RED[2], 3);
});

const boulders = sprites((g, hasOre: boolean, variety: number) => {
  if (variety % 2) g.transform(-1, 0, 0, 1, 32, 0);
  if (!hasOre && variety > 1) g.transform(0.7, 0, 0, 0.7, 5, 6);
  shadow(g, 12, 26);
  shape(g, "M4 24l2-11 8-7 9 3 4 10-2 7H8z", hasOre ? "#6b5866" : STONE[1], 1.4);
  shape(g, "M8 14l6.5-5.5 6 2-5 5z", hasOre ? "#927c88" : STONE[2], 0);
  if (hasOre) shape(g, "M8 20l3-3 3 3-3 3zM16 15l4-3 3 4-4 3zM17 23l2-2 3 2-2 2z", ORANGE[1], 0.9);
  else shape(g, "M20 27l1-5 5-1 3 4-2 3z", STONE[1], 1.3);
});

/** Small copies of a picture, each at [x, y, scale]. */
export function clump(sprite: Sprite, ...places: [number, number, number][]): Sprite {
  return (g) => {
    for (const [x, y, scale] of places) {
      g.save();
      g.transform(scale, 0, 0, scale, x, y);
      sprite(g);
      g.restore();
    }
  };
}

const planted = sprites((g, isYoungTree: boolean, isWatered: boolean) => {
  shape(g, oval(16, 26, 10, 4.5), isWatered ? "#58b4e8" : "#c69463", 1.2);
  if (!isYoungTree) return clump(sprout, [5, 7, 0.7])(g);
  stick(g, "M16 26V14", WOOD[1], 2);
  shape(g, oval(16, 11, 8, 7.5), GREEN[1]);
  line(g, "M12 10q1-3 4-3", GREEN[2], 1.6);
});

const bush = sprites((g, hasBerries: boolean, isSnowy: boolean) => {
  shadow(g, 12, 27);
  shape(g, "M7 27C-1 25 2 14 8 15c1-9 15-9 16 0 6-1 9 10 1 12z", "#3f9d6a");
  line(g, "M11 14q2-4 6-3", isSnowy ? WHITE : GREEN[2], isSnowy ? 4 : 1.6);
  if (hasBerries)
    shape(g, oval(9, 21, 2.7) + oval(18, 15, 2.7) + oval(22, 22.5, 2.7), "#f0558f", 1.1);
});

/** Furrows, with a plant in each corner. */
function furrowed(plant?: Sprite, scale = 0.5): Sprite {
  return (g) => {
    shape(g, box(1.5, 1.5, 29, 29, 4), "#94643f", 0);
    line(g, "M5 7h22M5 13h22M5 19h22M5 25h22", WOOD[0], 2);
    const [x, y] = [16 * scale, 30 * scale];
    const places = [
      [9, 14],
      [23, 14],
      [9, 28],
      [23, 28],
    ] as const;
    for (const [left, foot] of places) if (plant) clump(plant, [left - x, foot - y, scale])(g);
  };
}

const GROWTH: Partial<Record<Terrain, Sprite>> = {
  mint: clump(ITEM_SPRITES.mint, [8, 1, 0.5], [1, 12, 0.55], [14, 13, 0.55]),
  mushrooms: clump(ITEM_SPRITES.mushroom, [3, 5, 0.62], [17, 15, 0.45]),
  "picked-mint": (g) => stick(g, "M16 15v-3M10 26v-3M22 27v-3", "#3fc7a0", 1),
  "picked-mushrooms": (g) => stick(g, "M13 21v-2M24 27v-1", WHITE, 2.4),
  sapling: planted(false, false),
  "watered-sapling": planted(false, true),
  "young-tree": planted(true, false),
  "watered-young-tree": planted(true, true),
  field: furrowed(),
  "young-wheat": furrowed((g) => stick(g, "M16 29V6m0 23L7 13m9 16 9-16", GREEN[2], 3), 0.4),
  wheat: furrowed(ear, 0.68),
  "young-turnips": furrowed(sprout, 0.42),
  turnips: furrowed(YEAR_ITEM_SPRITES.turnip),
  shallows: (g) =>
    shape(g, "M5 11q5-5 10 0l3-3v6l-3-3q-5 5-10 0zM27 23q-4-4-8 0l-3-2v4l3-2q4 4 8 0z", BLUE[1], 0),
};

export function growthOf(terrain: Terrain, variety: number, look: Look): Sprite | undefined {
  if (terrain === "tree") return tree(variety, look);
  if (terrain.endsWith("berry-bush")) return bush(terrain === "berry-bush", look === "winter");
  if (terrain === "rock" || terrain === "ore") return boulders(terrain === "ore", variety);
  return GROWTH[terrain];
}
