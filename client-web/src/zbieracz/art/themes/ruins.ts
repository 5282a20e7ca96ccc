import { box, line, oval, shape, sprites } from "../../../board/pen";
import { bevel, rockOf } from "../walls";
import { fading, scatter, type Theme } from "./theme";

const [SHADE, SAND, LIGHT] = ["#c4924e", "#e6bd77", "#f8dfa6"];
const CARVINGS = [
  "M22 32v-5l-3-3 1-4",
  "M12 23v-9h9v6h-5v-3",
  "M0 19h6l3 3h4",
  "M8 15h3m9 8h4",
  "",
];

const pillar = sprites((g, capital: boolean, base: boolean, dark: boolean) => {
  const [stone, groove] = dark ? ["#ffffff12", "#0f0b1b22"] : ["#ffffff55", "#2b6a7a14"];
  const [top, bottom] = [capital ? 8 : 0, base ? 26 : 32];
  shape(g, box(6, top, 20, bottom - top), stone, 0);
  for (const x of [10, 15, 20]) shape(g, box(x, top, 2, bottom - top), groove, 0);
  if (capital)
    shape(
      g,
      box(1, 0, 30, 3.5) + oval(6, 6.5, 3.5) + oval(26, 6.5, 3.5) + box(6, 3.5, 20, 4),
      stone,
      0,
    );
  if (base) shape(g, box(4, 26.5, 24, 2.5, 1) + box(2, 29, 28, 3), stone, 0);
});

const gull = sprites((g, path: string) => line(g, path, "#ffffff88", 1.3));
const GULLS = ["M7 13q4-4 7 1 3-5 7-2", "M14 20q3-3 5 1 2-4 5-2M6 10q2-2 4 1 1-3 4-2"];

/** A temple by the sea: sandstone, a painted frieze, and pillars. */
export const ruins: Theme = {
  air: { light: fading("#9fdce0", "#e4f3d6"), dark: fading("#16364f", "#2a6068") },
  rock: rockOf(2, (g, open, variety) => {
    shape(g, box(-1, -1, 34, 34), variety % 2 ? SAND : "#e0b46c", 0);
    line(g, `M0 31.5h31.5V0${CARVINGS[variety]}`, SHADE, 1.2);
    line(g, "M1 30V1h29", "#f8dfa688", 1);
    bevel(g, open, SHADE, LIGHT);
    if (!open.up) return;
    shape(g, box(0, 0, 32, 13), SHADE, 0);
    shape(g, box(0, 0, 32, 11.5), "#fff3d4", 0);
    for (const x of [0, 10.67, 21.33]) line(g, `M${x} 9.2h2V4h6v2.6h-3v2.6h5.7`, "#1f8a9a", 1.2);
  }),
  scenery(pen, column, row, { ceiling, floor }) {
    if (column % 4 === 3) return pen.stamp(pillar(ceiling, floor, pen.dark), column, row);
    const gulls = !pen.dark && !floor && scatter(GULLS, 14, column, row);
    if (gulls) pen.stamp(gull(gulls), column, row);
  },
};
