// What a puzzle shows besides its pieces: where things lead, and what is about to appear.

import { INK, PURPLE, RED, WHITE } from "../board/palette";
import { line, oval, type Pen, type Sprite, sprites } from "../board/pen";
import type { Link } from "../generated/zbieracz";
import { keyOf, type View } from "../net/view";
import { spriteOf } from "./art";
import type { Zbieracz } from "./types";

const ring = sprites((g, colour: string) => {
  g.setLineDash([5, 5.2]);
  line(g, oval(16, 16, 13), WHITE, 4.4);
  line(g, oval(16, 16, 13), colour, 2.4);
});

const cross: Sprite = (g) => {
  line(g, "M9 9l14 14m0-14L9 23", INK, 6);
  line(g, "M9 9l14 14m0-14L9 23", RED[2], 3);
};

export function drawClues(pen: Pen, { links, coming, cells }: View<Zbieracz>): void {
  for (const link of links ?? []) {
    const colour = cells.get(keyOf(...link.from)) === "T" ? PURPLE[0] : RED[0];
    drawDots(pen, link, colour);
    pen.stamp(ring(colour), ...link.to);
    if (!link.works) pen.stamp(cross, ...link.from);
  }
  for (const [column, row, symbol] of coming ?? []) {
    const isFree = (cells.get(keyOf(column, row)) ?? "_") === "_";
    if (isFree) pen.stamp(spriteOf(symbol), column, row, { alpha: 0.4 });
  }
}

/** These go over the figures, who may be standing in the cell. */
export function drawCountdowns(pen: Pen, { coming }: View<Zbieracz>): void {
  for (const [column, row, , turns] of coming ?? []) {
    pen.write(turns > 0 ? String(turns) : "…", column + 0.72, row + 0.72, 0.5);
  }
}

/** A dotted line that keeps clear of the pieces at its ends. */
function drawDots({ g }: Pen, { from, to, works }: Link, colour: string): void {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(across, down);
  if (length <= 1) return;
  const point = (cells: number): string =>
    `${from[0] + 0.5 + (across * cells) / length} ${from[1] + 0.5 + (down * cells) / length}`;
  const path = `M${point(0.55)}L${point(length - 0.5)}`;
  g.save();
  g.globalAlpha = works ? 0.8 : 0.35;
  g.setLineDash([0, 0.3]);
  line(g, path, WHITE, 0.15);
  line(g, path, colour, 0.1);
  g.restore();
}
