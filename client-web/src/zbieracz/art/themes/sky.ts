import { GOLD } from "../../../board/palette";
import { box, line, oval, shape, sprites } from "../../../board/pen";
import { bevel, cover, rockOf } from "../walls";
import { fading, scatter, type Theme } from "./theme";

const [SHADE, CLOUD, LIGHT] = ["#c3b4ee", "#f1ebff", "#fff"];
const CURLS = [
  "M7 21q1-6 7-4 4-4 8 1",
  "M15 22q4 2 5-2t-4-4-4 6",
  "",
  "M14 19q3-4 7-1 4-1 5 3",
  "",
];
const TRIM = "M-1-1h34v6h-1q-4 6-8 0-4 6-8 0-4 6-8 0-4 6-8 0h-1z";
const STARS = [
  "M10 5q.6 3.4 4 4-3.4 .6-4 4-.6-3.4-4-4 3.4-.6 4-4z",
  oval(22, 20, 1.1) + oval(9, 26, 0.7),
  "M22 15q.4 2.6 3 3-2.6 .4-3 3-.4-2.6-3-3 2.6-.4 3-3z",
  oval(15, 10, 0.9),
];

const star = sprites((g, path: string, dark: boolean) =>
  shape(g, path, dark ? "#ffeb99aa" : "#ffffffbb", 0),
);
const wisp = sprites((g, dark: boolean) =>
  shape(g, box(1, 19, 30, 5, 2.5) + box(8, 14, 16, 5, 2.5), dark ? "#ffffff12" : "#ffffff40", 0),
);

/** Clouds with a golden edge, at dusk. */
export const sky: Theme = {
  air: { light: fading("#9fa8f5", "#ffc4d6"), dark: fading("#1c1450", "#6a3a86") },
  rock: rockOf(11, (g, open, variety) => {
    shape(g, box(-1, -1, 34, 34), CLOUD, 0);
    line(g, CURLS[variety] ?? "", SHADE, 1.5);
    bevel(g, { ...open, down: false }, "#ddd2f8", LIGHT);
    if (open.down) shape(g, "M-1 33V23h1q8 8 16 0 8 8 16 0h1v10z", SHADE, 0);
    if (!open.up) return;
    cover(g, TRIM, GOLD[1], SHADE);
    shape(g, box(0, 0, 32, 3.4), GOLD[2], 0);
  }),
  scenery(pen, column, row) {
    const stars = scatter(STARS, 3, column, row);
    if (stars) pen.stamp(star(stars, pen.dark), column, row);
    else if (scatter([true], 9, row, column)) pen.stamp(wisp(pen.dark), column, row);
  },
};
