import { box, line, oval, shape, sprites } from "../../../board/pen";
import { bevel, cover, rockOf } from "../walls";
import { fading, scatter, type Theme } from "./theme";

const [SHADE, ICE, LIGHT] = ["#3585c6", "#55aee6", "#9fdcf8"];
/** For each variety, a dark facet and the glints. */
const FACETS = [
  ["M32 10 14 32h18z", "m7 20 7-7m-5 11 3-3"],
  ["M0 14l13 18H0z", "m19 17 6-6"],
  ["M8 32l9-14 10 14z", "m6 15 3-3"],
  ["M32 0v20L20 0z", "m10 24 8-8m-2 9 3-3"],
  ["M0 0h16L0 18z", ""],
] as const;
const SNOW = [
  "M-1-1h34v9h-3l-2 7-2-7q-5 3-10 0l-1.5 5L13 8Q7 11 0 8h-1z",
  "M-1-1h34v9h-1q-6 4-13 0-4 2-9 1l-2 7-2-8h-7z",
] as const;
const FLAKES = [
  oval(8, 9, 1.5) + oval(23, 21, 1.1),
  oval(21, 7, 1.2) + oval(12, 24, 1.6),
  oval(17, 16, 1.3),
];

const flakes = sprites((g, path: string, dark: boolean) =>
  shape(g, path, dark ? "#ffffff55" : "#fff", 0),
);
const crystal = sprites((g, dark: boolean) =>
  line(
    g,
    "M16 9v14m-6-10.5 12 7m0-7-12 7M14 10l2 2 2-2m-4 12 2-2 2 2",
    dark ? "#ffffff30" : "#ffffffcc",
    1.1,
  ),
);
const firs = sprites((g, dark: boolean) =>
  shape(
    g,
    "M11 6l6 10h-3l6 9h-4l4 7H2l4-7H2l6-9H5zm14 11 4 7h-2l4 8H20l3-8h-2z",
    dark ? "#9fdcf814" : "#5577c41c",
    0,
  ),
);

/** Blue ice under snow. */
export const glacier: Theme = {
  air: { light: fading("#c9d3f7", "#f1f4ff"), dark: fading("#141f4d", "#2f4a86") },
  rock: rockOf(5, (g, open, variety) => {
    const [facet = "", glints = ""] = FACETS[variety] ?? [];
    shape(g, box(-1, -1, 34, 34), ICE, 0);
    shape(g, facet, "#4aa0dd", 0);
    line(g, glints, LIGHT, 1.6);
    bevel(g, open, SHADE, "#7cc8f2");
    if (open.up) cover(g, SNOW[variety % 2] ?? "", "#fff", SHADE);
  }),
  scenery(pen, column, row, { floor }) {
    if (floor && column % 3 === 0) return pen.stamp(firs(pen.dark), column, row);
    const snow = scatter(FLAKES, 2, column, row);
    if (snow) pen.stamp(flakes(snow, pen.dark), column, row);
    else if (scatter([true], 12, row, column)) pen.stamp(crystal(pen.dark), column, row);
  },
};
