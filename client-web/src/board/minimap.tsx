import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { dark } from "../browser/settings";
import { t } from "../i18n";
import type { View } from "../net/view";
import type { Art } from "./art";
import { clamp } from "./camera";
import type { ExploredCells } from "./explored-cells";
import { INK, playerColour, WHITE } from "./palette";
import { box, contextOf, line, oval, Pen, shape } from "./pen";

/** The most cells shown. On a larger board the map follows the player. */
const MOST = { columns: 90, rows: 60 };
const CELL = 5;

type Props = { art: Art; explored: ExploredCells; view: View };

export function Minimap({ art, explored, view }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const columns = Math.min(explored.width, MOST.columns);
  const rows = Math.min(explored.height, MOST.rows);
  const isDark = dark.value;

  useEffect(() => {
    if (!canvas.current) return;
    const [x, y, width, height] = view.window;
    const left = clamp(x - Math.floor((columns - width) / 2), 1, explored.width - columns + 1);
    const top = clamp(y - Math.floor((rows - height) / 2), 1, explored.height - rows + 1);
    const pen = new Pen(contextOf(canvas.current));
    pen.setViewport(CELL, left, top);
    pen.g.clearRect(left, top, columns, rows);
    for (let row = top; row < top + rows; row++) {
      for (let column = left; column < left + columns; column++) {
        const code = explored.codeAt(column, row);
        if (code) pen.fill(art.tint(code, isDark), column, row);
      }
    }
    const scale = Math.max(columns / 55, rows / 40);
    line(pen.g, box(x, y, width, height), INK, 0.7 * scale);
    line(pen.g, box(x, y, width, height), WHITE, 0.3 * scale);
    for (const { id, at, colour } of view.players) {
      const spot = id === view.me ? view.you.at : at;
      if (!spot) continue;
      shape(pen.g, oval(spot[0] + 0.5, spot[1] + 0.5, scale), playerColour(colour), 0.4 * scale);
    }
  }, [view.window, view.you.at, view.players, view.cells, explored, isDark]);

  return (
    <canvas
      ref={canvas}
      class="minimap"
      width={columns * CELL}
      height={rows * CELL}
      role="img"
      aria-label={t("play.minimap")}
    />
  );
}
