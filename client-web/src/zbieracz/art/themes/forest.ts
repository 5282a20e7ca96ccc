import { GREEN } from "../../../board/palette";
import { box, line, oval, type Sprite, shape, sprites } from "../../../board/pen";
import { bevel, cover, rockOf } from "../walls";
import { fading, scatter, type Theme } from "./theme";

const [SHADE, EARTH, LIGHT] = ["#553527", "#744b33", "#93653f"];
/** For each variety, the roots and the pebbles. */
const SOIL = [
  ["M9 8q1 8 6 10t4 8m-4-8q-4 2-5 6", oval(25, 15, 2, 1.4)],
  ["", oval(9, 19, 3, 2) + oval(22, 24, 1.8, 1.3)],
  ["M23 8q-1 7-6 9", oval(9, 24, 2.2, 1.5)],
  ["", oval(19, 17, 2.4, 1.7)],
  ["", ""],
] as const;
const GRASS = [
  "M-1-1h34v9h-1l-3 5-3-4-4 5-3-5-4 3-3-3-4 5-3-5-3 2-2-3h-1z",
  "M-1-1h34v9h-1l-2 3-4-2-3 4-4-4-3 6-4-6-4 3-3-3-3 3-2-4h-1z",
] as const;
const LEAVES = ["M9 12q6-4 9 2-6 3-9-2z", "M17 23q1-7 8-6-1 7-8 6z"];

const far = (dark: boolean): string => (dark ? "#06140f30" : "#2f7a4c20");
const trunk = sprites((g, branch: number, roots: boolean, dark: boolean) => {
  const limb = ["", "M23 22q6-3 8-12-4 6-8 6z", "", "M9 18Q3 15 1 6q4 6 8 6z"][branch];
  shape(g, roots ? "M9 0h14v20q1 9 7 12H2q6-3 7-12z" : box(9, 0, 14, 32) + limb, far(dark), 0);
  line(g, branch % 2 ? "M14 5v9" : "M18 14v10", far(dark), 1.2);
});
const foliage = sprites((g, dark: boolean) =>
  shape(g, "M0 0h32v8q-3 9-9 3-4 10-11 1Q4 17 0 8z", far(dark), 0),
);
const fern = sprites((g, dark: boolean) =>
  shape(
    g,
    "M15 32Q13 24 6 22q3 5 4 10zm1 0q-2-9 1-14 2 7 1 14zm3 0q2-7 8-8-4 4-4 8z",
    dark ? "#5fc25a30" : "#2f8a4c40",
    0,
  ),
);
const leaf = sprites((g, path: string) => shape(g, path, "#5fa83a30", 0));
const firefly: Sprite = (g) => {
  shape(g, oval(20, 12, 3.5), "#e9ff8a1c", 0);
  shape(g, oval(20, 12, 1), "#e9ff8acc", 0);
};

/** Earth and deep grass among tall trees. */
export const forest: Theme = {
  air: { light: fading("#bfe3a0", "#f3f6c8"), dark: fading("#16352f", "#2f5a42") },
  rock: rockOf(8, (g, open, variety) => {
    const [roots = "", pebbles = ""] = SOIL[variety] ?? [];
    shape(g, box(-1, -1, 34, 34), EARTH, 0);
    shape(g, pebbles, LIGHT, 0);
    if (open.up) line(g, roots, "#b98a58", 1.4);
    bevel(g, open, SHADE, LIGHT);
    if (!open.up) return;
    cover(g, GRASS[variety % 2] ?? "", "#3fa84e", SHADE);
    shape(g, box(0, 0, 32, 4.6), GREEN[2], 0);
    if (variety === 1) shape(g, oval(9, 6.5, 1.4) + oval(21, 7, 1.4), "#fff", 0);
  }),
  scenery(pen, column, row, { ceiling, floor }) {
    if (ceiling) pen.stamp(foliage(pen.dark), column, row);
    if (column % 4 === 1) return pen.stamp(trunk((row + column) % 4, floor, pen.dark), column, row);
    if (floor && column % 2 === 0) return pen.stamp(fern(pen.dark), column, row);
    const falling = scatter(LEAVES, 7, column, row);
    if (falling) pen.stamp(pen.dark ? firefly : leaf(falling), column, row);
  },
};
