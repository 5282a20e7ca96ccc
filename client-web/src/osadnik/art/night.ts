// The dark, and the lights that push it back.

import { clamp } from "../../board/camera";
import { type Canvas, contextOf, type Pen } from "../../board/pen";
import type { Pos, Window } from "../../generated/engine";
import type { OsadnikView } from "../view";

/** `radius` is in cells. A fire also colours what is around it. */
export type Light = { at: Pos; radius: number; isFire: boolean };

/** The dark has no sharp edges, so a few pixels for each cell are enough. */
const PIXELS = 6;
/** The screen may show this many remembered cells beyond the window. */
const MARGIN = 12;

/** The light comes back in the last so many turns of the night. */
const DAYBREAK = 8;

/** From 0 by day to 1 at night. */
export function darknessOf({ year, turn }: OsadnikView): number {
  if (!year) return 0;
  const falling = (turn - year.dusk) / (year.night - year.dusk);
  return clamp(Math.min(falling, (year.next_dawn - turn) / DAYBREAK), 0, 1);
}

export class Night {
  private readonly layer = document.createElement("canvas");

  /** `depth` runs from 0 by day, through the red of dusk, to 1 at night. */
  draw(pen: Pen, [x, y, columns, rows]: Window, depth: number, lights: Light[]): void {
    if (depth <= 0) return;
    const [left, top, width, height] = [
      x - MARGIN,
      y - MARGIN,
      columns + 2 * MARGIN,
      rows + 2 * MARGIN,
    ];
    Object.assign(this.layer, { width: width * PIXELS, height: height * PIXELS });
    const g = contextOf(this.layer);
    g.setTransform(PIXELS, 0, 0, PIXELS, -left * PIXELS, -top * PIXELS);
    g.fillStyle = `rgba(${Math.round(150 - 132 * depth)}, ${Math.round(50 - 32 * depth)}, 66, ${0.7 * depth})`;
    g.fillRect(left, top, width, height);
    g.globalCompositeOperation = "destination-out";
    for (const light of lights) glow(g, light, "0, 0, 0", light.isFire ? 0.95 : 0.5);
    g.globalCompositeOperation = "source-over";
    for (const light of lights) if (light.isFire) glow(g, light, "255, 140, 40", 0.3 * depth);
    pen.g.drawImage(this.layer, left, top, width, height);
  }
}

function glow(g: Canvas, { at, radius }: Light, colour: string, strength: number): void {
  const [x, y] = [at[0] + 0.5, at[1] + 0.5];
  const fade = g.createRadialGradient(x, y, radius * 0.4, x, y, radius);
  fade.addColorStop(0, `rgba(${colour}, ${strength})`);
  fade.addColorStop(1, `rgba(${colour}, 0)`);
  g.fillStyle = fade;
  g.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}
