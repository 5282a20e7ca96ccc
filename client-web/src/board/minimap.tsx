import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { dark } from "../browser/settings";
import type { Pos } from "../generated/engine";
import { t } from "../i18n";
import type { View } from "../net/view";
import type { Art } from "./art";
import { clamp } from "./camera";
import type { ExploredCells } from "./explored-cells";
import { INK, playerColour, WHITE } from "./palette";
import { box, contextOf, line, oval, Pen, shape } from "./pen";

/** The most cells shown. On a larger board the map follows the player. */
const MOST = { columns: 90, rows: 60 };
/** The fewest pixels of the picture's longer side, so that a small board is not blurred. */
const SIDE = 450;

type Props = { art: Art; explored: ExploredCells; view: View; onCell?: (at: Pos) => void };

export function Minimap({ art, explored, view, onCell }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const columns = Math.min(explored.width, MOST.columns);
  const rows = Math.min(explored.height, MOST.rows);
  const pixels = Math.ceil(SIDE / Math.max(columns, rows));
  const isDark = dark.value;
  const [x, y, width, height] = view.window;
  const left = clamp(x - Math.floor((columns - width) / 2), 1, explored.width - columns + 1);
  const top = clamp(y - Math.floor((rows - height) / 2), 1, explored.height - rows + 1);

  useEffect(() => {
    if (!canvas.current) return;
    const pen = new Pen(contextOf(canvas.current));
    pen.setViewport(pixels, left, top);
    pen.g.clearRect(left, top, columns, rows);
    for (let row = top; row < top + rows; row++) {
      for (let column = left; column < left + columns; column++) {
        const code = explored.codeAt(column, row);
        if (code) pen.fill(art.tint(code, isDark), column, row);
      }
    }
    const scale = Math.max(columns / 55, rows / 40, 0.4);
    line(pen.g, box(x, y, width, height), INK, 0.7 * scale);
    line(pen.g, box(x, y, width, height), WHITE, 0.3 * scale);
    for (const { id, at, colour } of view.players) {
      const spot = id === view.me ? view.you.at : at;
      if (!spot) continue;
      shape(pen.g, oval(spot[0] + 0.5, spot[1] + 0.5, scale), playerColour(colour), 0.4 * scale);
    }
  }, [view.window, view.you.at, view.players, view.cells, view.turn, explored, isDark]);

  /** The picture is centred in its element, and keeps its shape. */
  function choose({ offsetX, offsetY, currentTarget }: MouseEvent): void {
    const { clientWidth, clientHeight } = currentTarget as HTMLElement;
    const cell = Math.min(clientWidth / columns, clientHeight / rows);
    const column = Math.floor(left + columns / 2 + (offsetX - clientWidth / 2) / cell);
    const row = Math.floor(top + rows / 2 + (offsetY - clientHeight / 2) / cell);
    if (explored.codeAt(column, row)) onCell?.([column, row]);
  }

  return (
    <canvas
      ref={canvas}
      class="minimap"
      width={columns * pixels}
      height={rows * pixels}
      role="img"
      aria-label={t("play.minimap")}
      onClick={choose}
    />
  );
}
