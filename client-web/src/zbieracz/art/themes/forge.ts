import { ORANGE } from "../../../board/palette";
import { box, line, oval, shape, sprites } from "../../../board/pen";
import { bevel, rockOf } from "../walls";
import { fading, scatter, type Theme } from "./theme";

const [SHADE, BASALT, LIGHT] = ["#3d3548", "#585066", "#746b82"];
const CRACKS = ["m5 23 6-4 6 2 7-5", "", "m26 14-6 3-3 6-6 1", "", ""];
const SPARKS = [
  oval(9, 22, 1.1) + oval(20, 9, 0.8),
  oval(24, 18, 1.3),
  oval(13, 8, 1) + oval(17, 25, 0.8),
];

const chain = sprites((g, dark: boolean) => {
  const iron = dark ? "#0f0b1b38" : "#8c3f3a2c";
  line(g, box(12.5, 3, 7, 10, 3.5) + box(12.5, 19, 7, 10, 3.5), iron, 2);
  shape(g, box(15, 0, 2, 2) + box(15, 14, 2, 4) + box(15, 30, 2, 2), iron, 0);
});
const cog = sprites((g, dark: boolean) => {
  g.setLineDash([4.4, 4.4]);
  g.strokeStyle = dark ? "#0f0b1b24" : "#8c3f3a1c";
  g.lineWidth = 3;
  g.stroke(new Path2D(oval(16, 16, 11.2)));
  g.setLineDash([]);
  line(g, oval(16, 16, 7), g.strokeStyle, 5.4);
});
const sparks = sprites((g, path: string, dark: boolean) =>
  shape(g, path, dark ? "#ffbd7a99" : "#fff6d8", 0),
);

/** Black rock with fire in its cracks, under riveted plates. */
export const forge: Theme = {
  air: { light: fading("#ffdfae", "#ffab7d"), dark: fading("#2c1022", "#7c2a22") },
  rock: rockOf(3, (g, open, variety) => {
    shape(g, box(-1, -1, 34, 34), BASALT, 0);
    shape(g, variety % 2 ? "M4 16l8-4 7 5-2 9H7z" : "m17 6 9 1 2 8-7 3z", "#50485d", 0);
    line(g, CRACKS[variety] ?? "", "#7d4450", 3.6);
    line(g, CRACKS[variety] ?? "", "#e8763c", 1);
    bevel(g, open, SHADE, LIGHT);
    if (open.down) shape(g, box(0, 28.5, 32, 4), "#b8452f", 0);
    if (!open.up) return;
    shape(g, box(0, 0, 32, 10.5), SHADE, 0);
    shape(g, box(0.5, 0, 31, 9), ORANGE[0], 0);
    shape(g, box(0.5, 0, 31, 3.6), ORANGE[2], 0);
    shape(g, oval(6, 6.2, 1.3) + oval(16, 6.2, 1.3) + oval(26, 6.2, 1.3), SHADE, 0);
  }),
  scenery(pen, column, row) {
    if (column % 5 === 4) return pen.stamp(chain(pen.dark), column, row);
    const glow = scatter(SPARKS, 3, column, row);
    if (glow) pen.stamp(sparks(glow, pen.dark), column, row);
    else if (scatter([true], 14, row, column)) pen.stamp(cog(pen.dark), column, row);
  },
};
