import { GREEN, SLATE } from "../../../board/palette";
import { box, shape, sprites } from "../../../board/pen";
import { bevel, cover, rockOf } from "../walls";
import { scatter, type Theme } from "./theme";

const PEBBLES = [
  [box(5, 13, 11, 7, 3), box(20, 21, 7, 5, 2.4)],
  [box(17, 12, 10, 6, 3), box(7, 21, 5, 4, 2)],
  [box(10, 17, 13, 8, 3.6), box(23, 11, 4, 3, 1.5)],
  [box(6, 14, 5, 4, 2), box(21, 19, 4, 3, 1.5)],
  ["", box(15, 20, 6, 4, 2)],
] as const;
const MOSS = [
  "M-1-1h34v7h-1q-2 5-6 1-3-2-5 0-4 5-8 0-2-2-5 0-4 3-8-1h-1z",
  "M-1-1h34v7h-1q-4 3-8 1-2-1-4 1-3 2-6-1-2-1-4 1-5 4-10-2h-1z",
] as const;
const FAR_STONES = [
  box(4, 8, 14, 8, 4) + box(14, 19, 9, 6, 3),
  box(12, 5, 16, 9, 4.5),
  box(6, 18, 7, 5, 2.5) + box(19, 9, 4, 3, 1.5),
];

const farStones = sprites((g, path: string) => shape(g, path, "#2b21400d", 0));

/** Mossy slate. A level that names no theme has this one. */
export const cave: Theme = {
  air: { light: ["#f8e5bd"], dark: ["#3e3467"] },
  rock: rockOf(6, (g, open, variety) => {
    const [dark = "", light = ""] = PEBBLES[variety] ?? [];
    shape(g, box(-1, -1, 34, 34), SLATE[1], 0);
    shape(g, dark, "#565f90", 0);
    shape(g, light, "#717dad", 0);
    bevel(g, open, SLATE[0], "#7783b3");
    if (!open.up) return;
    cover(g, MOSS[variety % 2] ?? "", GREEN[1], SLATE[0]);
    shape(g, box(0, 0, 32, 3.6), GREEN[2], 0);
  }),
  scenery(pen, column, row) {
    const stones = scatter(FAR_STONES, 6, column, row);
    if (stones) pen.stamp(farStones(stones), column, row);
  },
};
