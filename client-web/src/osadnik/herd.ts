import { clamp } from "../board/camera";
import { INK, RED } from "../board/palette";
import type { Pen } from "../board/pen";
import { reducedMotion } from "../browser/settings";
import type { Pos } from "../generated/engine";
import type { Animal } from "../generated/osadnik";
import { isSame } from "../net/view";
import type { Standing } from "./art/things";
import { boar, eye, wolf } from "./art/year-figures";

type Moving = Animal & { from: Pos; start: number; flip: boolean; isHurt: boolean };

/** In milliseconds. */
const STEP = 170;

/** Draws the animals in sight, each on its way from where it was. */
export class Herd {
  private animals: Moving[] = [];

  /** Gives the time when all will be at rest. Without `before`, none of them slides. */
  move(animals: Animal[], before: Animal[] | undefined, now: number): number {
    const known = new Map(before ? this.animals.map((each) => [each.id, each]) : []);
    this.animals = animals.map((animal) => {
      const old = known.get(animal.id);
      if (!old) return { ...animal, from: animal.at, start: 0, flip: false, isHurt: false };
      const isHurt = old.isHurt || animal.health < old.health;
      if (isSame(old.at, animal.at)) return { ...old, ...animal, isHurt };
      const flip = animal.at[0] === old.at[0] ? old.flip : animal.at[0] < old.at[0];
      return { ...animal, from: old.at, start: reducedMotion.peek() ? 0 : now, flip, isHurt };
    });
    return Math.max(0, ...this.animals.map(({ start }) => start + STEP));
  }

  standing(pen: Pen, now: number): Standing[] {
    return this.animals.map((animal) => [animal.at[1] + 0.2, () => draw(pen, animal, now)]);
  }

  /** Wolves can be seen in the dark by their eyes. */
  drawEyes(pen: Pen, now: number): void {
    for (const animal of this.animals.filter(({ species }) => species === "wolf")) {
      pen.stamp(eye, ...placeOf(animal, now), { flip: animal.flip });
    }
  }
}

function draw(pen: Pen, animal: Moving, now: number): void {
  const { species, flip, start, health, isHurt } = animal;
  const [x, y] = placeOf(animal, now);
  pen.stamp((species === "boar" ? boar : wolf)(now < start + STEP), x, y, { flip });
  for (let pip = 0; isHurt && pip < health; pip++) {
    pen.fill(INK, x + 0.18 + pip * 0.17, y - 0.08, 0.19, 0.14);
    pen.fill(RED[1], x + 0.21 + pip * 0.17, y - 0.05, 0.13, 0.08);
  }
}

function placeOf({ from, at, start }: Moving, now: number): Pos {
  const done = clamp((now - start) / STEP, 0, 1);
  const hop = Math.sin(done * Math.PI) * 0.12;
  return [from[0] + (at[0] - from[0]) * done, from[1] + (at[1] - from[1]) * done - hop];
}
