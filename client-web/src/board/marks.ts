// What is drawn over any game: a previewed path, pings, names, and arrows to those out of sight.

import type { Pos } from "../generated/engine";
import type { Player } from "../generated/protocol";
import type { Ping } from "../net/wire";
import { clamp, type Size } from "./camera";
import { GOLD, INK, playerColour, WHITE } from "./palette";
import { box, line, oval, type Pen, shape, sprites } from "./pen";

/** The part of the board that is in the window and on the canvas. */
export type Rect = { left: number; top: number; right: number; bottom: number };

export const PING_LASTS = 2400;
/** In cells. */
const HORIZON = 0.6;
const FAR = 1024;

const arrow = sprites((g, colour: string) => shape(g, "M30 16 8 4l5 12-5 12z", colour, 2));
const pin = sprites((g, colour: string) => {
  shape(g, "M16 30C9 21 7 17 7 12a9 9 0 0 1 18 0c0 5-2 9-9 18z", colour, 2);
  shape(g, oval(16, 12, 3.2), WHITE);
});
const target = sprites((g) => {
  line(g, box(3, 3, 26, 26, 7), INK, 5);
  line(g, box(3, 3, 26, 26, 7), GOLD[1], 2.4);
});

/** Shades each edge of the visible area that is not also the edge of the board. */
export function drawHorizon({ g }: Pen, { left, top, right, bottom }: Rect, board: Size): void {
  const edges = [
    [left - 1, left, top, 1, 0],
    [board.width + 1 - right, right, top, -1, 0],
    [top - 1, left, top, 0, 1],
    [board.height + 1 - bottom, left, bottom, 0, -1],
  ] as const;
  for (const [beyond, x, y, across, down] of edges) {
    const depth = Math.min(beyond, HORIZON);
    if (depth < 0.05) continue;
    const shade = g.createLinearGradient(x, y, x + across * depth, y + down * depth);
    shade.addColorStop(0, `${INK}70`);
    shade.addColorStop(1, `${INK}00`);
    g.fillStyle = shade;
    g.fillRect(x, y, across * depth || right - left, down * depth || bottom - top);
  }
}

export function drawPath(pen: Pen, from: Pos, path: readonly Pos[]): void {
  const goal = path.at(-1);
  if (!goal) return;
  const { g } = pen;
  const way = `M${[from, ...path].map(([x, y]) => `${x + 0.5} ${y + 0.5}`).join(" ")}`;
  g.save();
  // Dots, but none over the player or inside the target.
  const holes = [from, goal].map(([x, y]) => box(x, y, 1, 1));
  g.clip(new Path2D(box(-1, -1, FAR, FAR) + [...new Set(holes)].join("")), "evenodd");
  g.setLineDash([0, 1 / 3]);
  line(g, way, INK, 0.22);
  line(g, way, GOLD[1], 0.13);
  g.restore();
  pen.stamp(target(), ...goal);
}

/** Points at another player who is not on the canvas. */
export function drawBearing(pen: Pen, visible: Rect, own: Pos, player: Player): void {
  const { at, towards, colour, nickname, id, here } = player;
  if (at && shows(visible, at)) return;
  const tip = edgeTowards(visible, own, at, towards);
  if (!tip) return;
  const [x, y, turn] = tip;
  pen.stamp(arrow(playerColour(colour)), x, y, { turn, alpha: here ? 1 : 0.5, scale: 0.85 });
  const initial = [...nickname][0]?.toUpperCase() ?? String(id);
  const [back, up] = [Math.cos(turn) * 0.65, Math.sin(turn) * 0.65];
  pen.write(initial, x + 0.5 - back, y + 0.5 - up, 0.55, playerColour(colour));
}

/** `age` runs from 0 to 1. */
export function drawPing(
  pen: Pen,
  visible: Rect,
  own: Pos,
  { at, towards }: Ping,
  colour: string,
  age: number,
): void {
  const inSight = at && shows(visible, at);
  const spot = inSight ? at : edgeTowards(visible, own, at, towards);
  if (!spot) return;
  const [x, y] = spot;
  const wave = (age * 3) % 1;
  pen.g.globalAlpha = 1 - wave;
  line(pen.g, oval(x + 0.5, y + 0.5, 0.4 + wave * 0.8), INK, 0.18);
  line(pen.g, oval(x + 0.5, y + 0.5, 0.4 + wave * 0.8), colour, 0.1);
  pen.g.globalAlpha = 1;
  if (inSight) pen.stamp(pin(colour), x, y - 0.45);
}

function shows({ left, top, right, bottom }: Rect, [column, row]: Pos): boolean {
  return column + 0.5 > left && column + 0.5 < right && row + 0.5 > top && row + 0.5 < bottom;
}

/** The last visible cell in the direction of a place, and that direction's angle. */
function edgeTowards(
  visible: Rect,
  [column, row]: Pos,
  at?: Pos | null,
  towards?: readonly [number, number] | null,
): [x: number, y: number, turn: number] | undefined {
  const way = at ? ([at[0] - column, at[1] - row] as const) : towards;
  if (!way) return undefined;
  const reach = at ? 1 : 1000;
  return [
    clamp(column + way[0] * reach, visible.left, visible.right - 1),
    clamp(row + way[1] * reach, visible.top, visible.bottom - 1),
    Math.atan2(way[1], way[0]),
  ];
}
