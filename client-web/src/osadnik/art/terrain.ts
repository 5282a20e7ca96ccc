// The land: layers of ground, whose edges are rounded to fit their neighbours.

import type { Art, CodeAt } from "../../board/art";
import { GOLD, INK, ORANGE, WHITE } from "../../board/palette";
import { box, cellNoise, line, type Pen, type Sprite, shape, sprites } from "../../board/pen";
import type { Pos } from "../../generated/engine";
import type { Season, Terrain } from "../../generated/osadnik";
import { TERRAIN } from "../../generated/osadnik-book";
import { clump, growthOf, type Look, tree } from "./growth";

type Colours = [body: string, shade: string];
type Layer = { light: Colours; marks: string } & Partial<Record<Look, Colours>>;

/** From the lowest up: each layer lies on all those before it. */
const LAYERS: Layer[] = [
  {
    light: ["#58b4e8", "#9ad8f7"],
    dark: ["#2f5fa8", "#4f86c9"],
    winter: ["#6f9fcb", "#c4e0f2"],
    marks: "q2-2.5 4 0t4 0",
  },
  {
    light: ["#8ad6ec", "#70c5ea"],
    dark: ["#4380b8", "#3970b0"],
    winter: ["#bfe0f0", "#9cc4e0"],
    marks: "q2-2.5 4 0t4 0",
  },
  {
    light: ["#f7dfa0", "#d8b46a"],
    dark: ["#b9a274", "#94805a"],
    winter: ["#e6dfcf", "#c4bba6"],
    marks: "h.1m5 2h.1m-3 3h.1",
  },
  {
    light: ["#c69463", "#a07148"],
    dark: ["#86634f", "#684b3e"],
    winter: ["#bfab9c", "#9a8576"],
    marks: "h5m-2 4h5",
  },
  {
    light: ["#aaa3b3", "#857c94"],
    dark: ["#6f6a8a", "#555070"],
    winter: ["#c3c3d6", "#9a98b3"],
    marks: "l3 2 4-1",
  },
  {
    light: ["#97d16c", "#68ad55"],
    dark: ["#4f8a5e", "#3a6e4e"],
    summer: ["#86c253", "#5a9c42"],
    autumn: ["#c2c267", "#9a9a4a"],
    winter: ["#f2f6fb", "#c3d2e6"],
    marks: "l1 3m2.5-4v4m3.5-3-1 3",
  },
];
const [SAND, SOIL, ROCK, GRASS] = [2, 3, 4, 5];
const LAYER_OF: Partial<Record<Terrain, number>> = {
  water: 0,
  shallows: 1,
  "fished-shallows": 1,
  sand: SAND,
  soil: SOIL,
  field: SOIL,
  wheat: SOIL,
  "young-wheat": SOIL,
  turnips: SOIL,
  "young-turnips": SOIL,
  rock: ROCK,
  ore: ROCK,
};
const TINTS: Partial<Record<Terrain, string>> = {
  tree: "#2f7a48",
  ore: ORANGE[0],
  mint: "#3fc7a0",
  mushrooms: "#ee4b5a",
  "berry-bush": "#d63a78",
  wheat: GOLD[1],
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

function coloursOf(layer: number, look: Look): Colours {
  return LAYERS[layer]?.[look] ?? LAYERS[layer]?.light ?? [INK, INK];
}

const patch = sprites((g, layer: number, covered: number, look: Look, foams: boolean) => {
  const [outline, [body, shade]] = [outlineOf(covered), coloursOf(layer, look)];
  g.clip(new Path2D(box(0, 0, 32, 32)));
  if (foams) line(g, outline, coloursOf(0, look)[1], 10);
  line(g, outline, shade, 3);
  shape(g, outline, body, 0);
  // Hides the seams between the quarters.
  line(g, outline, body, 0.8);
});

const marks = sprites((g, layer: number, variety: number, look: Look) => {
  const [x, y] = [8 + ((variety * 7) % 10), 9 + variety * 3];
  if (look === "spring" && layer === GRASS && variety === 0) {
    line(g, "M21 22h.1M9 25h.1", WHITE, 4.5);
    line(g, "M21 22h.1M9 25h.1", GOLD[1], 1.8);
  }
  line(g, `M${x} ${y}${LAYERS[layer]?.marks}`, coloursOf(layer, look)[1], 1.5);
});

function layerOf(code: string): number {
  return LAYER_OF[TERRAIN[code] ?? "grass"] ?? GRASS;
}

/** A terrain on a tile of its own, for the page. */
export const tile = sprites((g, terrain: Terrain) => {
  const layer = LAYER_OF[terrain] ?? GRASS;
  const growth = growthOf(terrain, 1, "light");
  shape(g, box(1, 1, 30, 30, 7), coloursOf(layer, "light")[0], 1.4);
  (growth ? clump(growth, [3, 4, 0.8]) : marks(layer, 1, "light"))(g);
});

function varietyAt(column: number, row: number): number {
  return Math.floor(cellNoise(column, row) * VARIETIES);
}

/** The tree that stands, or stood, on a cell. */
export function treeAt(column: number, row: number, season?: Season): Sprite {
  return tree(varietyAt(column, row), season ?? "light");
}

export function artIn(season?: Season): Art {
  const lookOf = (dark: boolean): Look => season ?? (dark ? "dark" : "light");
  return {
    blank: "T",
    cell: (pen, column, row, codeAt) => drawCell(pen, [column, row], codeAt, lookOf(pen.dark)),
    tint: (code, dark) =>
      TINTS[TERRAIN[code] ?? "grass"] ?? coloursOf(layerOf(code), lookOf(dark))[0],
  };
}

export const art = artIn();

function drawCell(pen: Pen, [column, row]: Pos, codeAt: CodeAt, look: Look): void {
  const code = codeAt(column, row) ?? "T";
  const covered = LAYERS.map(() => 0);
  for (let bit = 0; bit < 9; bit++) {
    const [x, y] = [column + (bit % 3) - 1, row + Math.floor(bit / 3) - 1];
    // Beyond the board's edge, the terrain is taken to continue.
    const top = layerOf(codeAt(x, y) ?? codeAt(x, row) ?? codeAt(column, y) ?? code);
    for (let layer = 0; layer <= top; layer++) covered[layer] = (covered[layer] ?? 0) | (1 << bit);
  }
  const base = covered.lastIndexOf(ALL_NINE);
  pen.fill(coloursOf(base, look)[0], column, row);
  covered.forEach((cells, layer) => {
    if (layer <= base || cells === 0 || cells === covered[layer + 1]) return;
    pen.stamp(patch(layer, cells, look, base < SAND && cells === covered[SAND]), column, row);
  });

  const variety = varietyAt(column, row);
  const growth = growthOf(TERRAIN[code] ?? "grass", variety, look);
  if (growth) pen.stamp(growth, column, row);
  else if (cellNoise(column, row, 1) < 0.45)
    pen.stamp(marks(layerOf(code), variety, look), column, row);
}
