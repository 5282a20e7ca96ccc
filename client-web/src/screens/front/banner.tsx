import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { drawPath } from "../../board/marks";
import { playerColour } from "../../board/palette";
import { contextOf, Pen } from "../../board/pen";
import { dark } from "../../browser/settings";
import { art } from "../../zbieracz/art";
import { collector } from "../../zbieracz/art/figures";

const SCENE = [
  "MMM______Y__",
  "M___________",
  "______1_____",
  "___________E",
  "_______K_2MM",
  "3__N__SSSMMM",
  "MM_MM______M",
  "MM__B_D_Z_XM",
  "MMMMMMMMMMMM",
];
/** In pixels: enough to stay sharp however the page scales it. */
const CELL = 88;

/** A scene from Zbieracz, as the front page's picture. */
export function Banner(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);

  const isDark = dark.value;

  useEffect(() => {
    if (!canvas.current) return;
    const pen = new Pen(contextOf(canvas.current));
    pen.dark = isDark;
    pen.setViewport(CELL, 0, 0);
    SCENE.forEach((line, row) => {
      for (let column = 0; column < line.length; column++) {
        art.cell(pen, column, row, (c, r) => SCENE[r]?.[c]);
      }
    });
    drawPath(
      pen,
      [4, 5],
      [
        [4, 2],
        [5, 1],
        [6, 2],
      ],
    );
    pen.stamp(collector(playerColour(0), "jump"), 5, 1, { turn: 0.2 });
  }, [isDark]);

  return <canvas ref={canvas} class="banner" width={12 * CELL} height={SCENE.length * CELL} />;
}
