// The land: layers of ground, whose edges are rounded to fit their neighbours, and plants.

import type { Art } from "../../board/art";
import { GREEN, INK, ORANGE, STONE, WHITE, WOOD } from "../../board/palette";
import {
  box,
  type Canvas,
  cellNoise,
  line,
  oval,
  type Sprite,
  shape,
  sprites,
} from "../../board/pen";
import type { Terrain } from "../../generated/osadnik";
import { TERRAIN } from "../../generated/osadnik-book";
import { ITEM_SPRITES, sprout, stick } from "./items";

type Colours = [body: string, shade: string];

/** From the lowest up: each layer lies on all those before it. */
const LAYERS: { light: Colours; dark: Colours; marks: string }[] = [
  { light: ["#58b4e8", "#9ad8f7"], dark: ["#2f5fa8", "#4f86c9"], marks: "q2-2.5 4 0t4 0" },
  { light: ["#f7dfa0", "#d8b46a"], dark: ["#b9a274", "#94805a"], marks: "h.1m5 2h.1m-3 3h.1" },
  { light: ["#c69463", "#a07148"], dark: ["#86634f", "#684b3e"], marks: "h5m-2 4h5" },
  { light: ["#aaa3b3", "#857c94"], dark: ["#6f6a8a", "#555070"], marks: "l3 2 4-1" },
  { light: ["#97d16c", "#68ad55"], dark: ["#4f8a5e", "#3a6e4e"], marks: "l1 3m2.5-4v4m3.5-3-1 3" },
];
const GRASS = 4;
const LAYER_OF: Partial<Record<Terrain, number>> = { water: 0, sand: 1, soil: 2, rock: 3, ore: 3 };
const TINTS: Partial<Record<Terrain, string>> = {
  tree: "#2f7a48",
  ore: ORANGE[0],
  mint: "#3fc7a0",
  mushrooms: "#ee4b5a",
};

/** A set of the 3 x 3 cells around a cell, with one bit for each, in reading order. */
const ALL_NINE = 511;
const ROUNDING = 12;
const VARIETIES = 4;

/** The part of a layer around one cell, as sixteen quarters of cells, four at each corner. */
function outlineOf(covered: number): string {
  const has = (x: number, y: number): boolean => Boolean(covered & (1 << (y * 3 + x)));
  let path = "";
  for (let quarter = 0; quarter < 16; quarter++) {
    const [right, low] = [quarter & 1, (quarter >> 1) & 1];
    const [dx, dy] = [quarter & 4 ? 1 : -1, quarter & 8 ? 1 : -1];
    const [column, row] = [right + Number(dx > 0), low + Number(dy > 0)];
    const [across, down] = [has(column - dx, row), has(column, row - dy)];
    const [x, y, rx, ry] = [right * 32, low * 32, dx * ROUNDING, dy * ROUNDING];
    const bend = `Q${x} ${y} ${x + rx} ${y}`;
    if (has(column, row)) {
      const corner = across || down ? `V${y}` : `V${y + ry}${bend}`;
      path += `M${x + dx * 16} ${y}v${dy * 16}H${x}${corner}z`;
    } else if (across && down && has(column - dx, row - dy)) {
      path += `M${x} ${y}v${ry}${bend}z`;
    }
  }
  return path;
}

function coloursOf(layer: number, dark: boolean): Colours {
  return LAYERS[layer]?.[dark ? "dark" : "light"] ?? [INK, INK];
}

const patch = sprites((g, layer: number, covered: number, dark: boolean, foams: boolean) => {
  const [outline, [body, shade]] = [outlineOf(covered), coloursOf(layer, dark)];
  g.clip(new Path2D(box(0, 0, 32, 32)));
  if (foams) line(g, outline, coloursOf(0, dark)[1], 10);
  line(g, outline, shade, 3);
  shape(g, outline, body, 0);
  // Hides the seams between the quarters.
  line(g, outline, body, 0.8);
});

const marks = sprites((g, layer: number, variety: number, dark: boolean) => {
  const [x, y] = [8 + ((variety * 7) % 10), 9 + variety * 3];
  line(g, `M${x} ${y}${LAYERS[layer]?.marks}`, coloursOf(layer, dark)[1], 1.5);
});

export function shadow(g: Canvas, width: number, y = 28): void {
  shape(g, oval(16, y, width, 3), "#2b214030", 0);
}

const tree = sprites((g, variety: number) => {
  shadow(g, 11);
  shape(g, "M13.5 19h5l1 9q-3.5 2-7 0z", WOOD[1], 1.4);
  if (variety === 0) {
    shape(g, "M16-4l8 12h-3l6 8h-3l5.5 7q-13.5 3-27 0L8 16H5l6-8H8z", GREEN[0]);
    line(g, "M15 1l-3 5m1 4-3 4m1 4-3 3", GREEN[1], 1.6);
    return;
  }
  const crown = "M8 21C0 20 0 10 6 8 6-1 17-4 21 2c7 0 8 6 7 8 5 5 0 12-5 11-4 4-12 4-15 0z";
  shape(g, crown, variety === 1 ? "#4aa84f" : "#3c9a52");
  line(g, "M9 8q1-5 6-5", GREEN[2], 2);
  line(g, "M12 17q3 2 6 0m3-4q3 1 4-2", GREEN[0], 1.5);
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
function clump(sprite: Sprite, ...places: [number, number, number][]): Sprite {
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

const GROWTH: Partial<Record<Terrain, Sprite>> = {
  mint: clump(ITEM_SPRITES.mint, [8, 1, 0.5], [1, 12, 0.55], [14, 13, 0.55]),
  mushrooms: clump(ITEM_SPRITES.mushroom, [3, 5, 0.62], [17, 15, 0.45]),
  "picked-mint": (g) => stick(g, "M16 15v-3M10 26v-3M22 27v-3", "#3fc7a0", 1),
  "picked-mushrooms": (g) => stick(g, "M13 21v-2M24 27v-1", WHITE, 2.4),
  sapling: planted(false, false),
  "watered-sapling": planted(false, true),
  "young-tree": planted(true, false),
  "watered-young-tree": planted(true, true),
};

function growthOf(terrain: Terrain, variety: number): Sprite | undefined {
  if (terrain === "tree") return tree(variety);
  if (terrain === "rock" || terrain === "ore") return boulders(terrain === "ore", variety);
  return GROWTH[terrain];
}

function layerOf(code: string): number {
  return LAYER_OF[TERRAIN[code] ?? "grass"] ?? GRASS;
}

/** A terrain on a tile of its own, for the page. */
export const tile = sprites((g, terrain: Terrain) => {
  const layer = LAYER_OF[terrain] ?? GRASS;
  const growth = growthOf(terrain, 1);
  shape(g, box(1, 1, 30, 30, 7), coloursOf(layer, false)[0], 1.4);
  (growth ? clump(growth, [3, 4, 0.8]) : marks(layer, 1, false))(g);
});

export const art: Art = {
  blank: "T",

  cell(pen, column, row, codeAt) {
    const code = codeAt(column, row) ?? "T";
    const covered = LAYERS.map(() => 0);
    for (let bit = 0; bit < 9; bit++) {
      const [x, y] = [column + (bit % 3) - 1, row + Math.floor(bit / 3) - 1];
      // Beyond the board's edge, the terrain is taken to continue.
      const top = layerOf(codeAt(x, y) ?? codeAt(x, row) ?? codeAt(column, y) ?? code);
      for (let layer = 0; layer <= top; layer++)
        covered[layer] = (covered[layer] ?? 0) | (1 << bit);
    }
    const base = covered.lastIndexOf(ALL_NINE);
    pen.fill(coloursOf(base, pen.dark)[0], column, row);
    covered.forEach((cells, layer) => {
      if (layer <= base || cells === 0 || cells === covered[layer + 1]) return;
      pen.stamp(patch(layer, cells, pen.dark, base === 0 && cells === covered[1]), column, row);
    });

    const variety = Math.floor(cellNoise(column, row) * VARIETIES);
    const growth = growthOf(TERRAIN[code] ?? "grass", variety);
    if (growth) pen.stamp(growth, column, row);
    else if (cellNoise(column, row, 1) < 0.45)
      pen.stamp(marks(layerOf(code), variety, pen.dark), column, row);
  },

  tint: (code, dark) => TINTS[TERRAIN[code] ?? "grass"] ?? coloursOf(layerOf(code), dark)[0],
};
