import { GOLD, PURPLE, RED, WHITE } from "../board/palette";
import { cellNoise, line, oval, type Pen } from "../board/pen";
import { spriteOf } from "./art";
import { ghost } from "./art/figures";
import { flame, smoke, spark } from "./art/things";
import type { Effect } from "./timeline";

/** In milliseconds. */
export const LASTS: Record<Effect["kind"], number> = {
  flame: 520,
  smoke: 320,
  sparks: 420,
  warp: 340,
  ghost: 800,
  ring: 360,
  prize: 420,
  text: 900,
};

/** `age` runs from 0 to 1. A `still` effect only fades. */
export function drawEffect(
  pen: Pen,
  { kind, at, text = "" }: Effect,
  age: number,
  still: boolean,
): void {
  const [x, y] = at;
  const out = still ? 0.5 : 1 - (1 - age) ** 3;
  const turn = cellNoise(x, y) * 6;
  pen.g.globalAlpha = Math.min(1, (1 - age) * 2.5);
  switch (kind) {
    case "flame":
      if (age > 0.35) pen.stamp(smoke, x, y - out * 0.2, { scale: 0.6 + out * 0.7, turn });
      if (age < 0.6)
        pen.stamp(flame, x, y, {
          scale: still ? 1 : 1.3 * Math.sin((0.1 + age * 1.5) * Math.PI),
          turn,
        });
      break;
    case "smoke":
      pen.stamp(smoke, x, y - out * 0.2, { scale: 0.7 + out * 0.6, turn });
      break;
    case "sparks":
    case "warp":
      for (let ray = 0; ray < 6; ray++) {
        const angle = turn + (ray * Math.PI) / 3 + (kind === "warp" ? out * 2 : 0);
        const colour = ray % 2 ? WHITE : kind === "warp" ? PURPLE[2] : GOLD[1];
        const [across, down] = [Math.cos(angle) * out * 0.8, Math.sin(angle) * out * 0.8];
        pen.stamp(spark(colour), x + across, y + down, { scale: 1.1 - out * 0.5 });
      }
      break;
    case "ghost":
      pen.stamp(ghost, x + Math.sin(out * 7) * 0.08, y - out * 1.1, {});
      break;
    case "ring":
      line(pen.g, oval(x + 0.5, y + 0.5, 0.4 + out * 2.6), GOLD[1], 0.14);
      break;
    case "prize":
      pen.stamp(spriteOf(text), x, y - out * 0.9, { scale: 1 - out * 0.3 });
      break;
    case "text":
      pen.write(text, x + 0.5, y - out * 0.8, 0.65, RED[2]);
  }
  pen.g.globalAlpha = 1;
}
