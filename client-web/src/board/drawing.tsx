import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dark } from "../browser/settings";
import { contextOf, Pen, type Sprite } from "./pen";

type Props = {
  /** In CSS pixels. */
  size?: number;
  /** Without one, the picture is decoration. */
  label?: string;
} & ({ sprite: Sprite } | { draw: (pen: Pen) => void });

/** A picture of one cell, for use outside the board. `draw` draws the cell [1, 1]. */
export function Drawing({ size = 28, label, ...what }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = Math.round(size * devicePixelRatio);
  const subject = "sprite" in what ? what.sprite : what.draw;
  const isDark = dark.value;

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const pen = new Pen(contextOf(canvas.current));
    pen.dark = isDark;
    pen.setViewport(pixels, 1, 1);
    pen.g.clearRect(1, 1, 1, 1);
    if ("sprite" in what) pen.stamp(what.sprite, 1, 1);
    else what.draw(pen);
  }, [subject, pixels, isDark]);

  return (
    <canvas
      ref={canvas}
      class="drawing"
      width={pixels}
      height={pixels}
      style={{ width: `${size}px`, height: `${size}px` }}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    />
  );
}
