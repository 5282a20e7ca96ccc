// Short animations that show what work has done: flying chips, a falling tree, a rising product.

import { GOLD, GREEN, RED, STONE, WHITE } from "../board/palette";
import { cellNoise, type Pen, type Sprite } from "../board/pen";
import type { Pos } from "../generated/engine";
import type { Event, Skill } from "../generated/osadnik";
import { RECIPES } from "../generated/osadnik-book";
import { spriteOf } from "./art";
import { miss } from "./art/figures";
import { SAP } from "./art/items";
import { treeAt } from "./art/terrain";
import { heart } from "./art/year-figures";
import { type OsadnikView, STEPS } from "./view";

/** `age` runs from 0 to 1 in `lasts` milliseconds. */
export type Effect = { lasts: number; draw(pen: Pen, age: number): void };

const CHIPS: Record<Skill, string> = {
  woodcutting: SAP,
  carpentry: SAP,
  firecraft: GOLD[1],
  mining: STONE[2],
  smithing: GOLD[1],
  herbalism: GREEN[2],
  farming: "#7a5236",
  cooking: WHITE,
  hunting: WHITE,
};

export function effectsOf(event: Event, view: OsadnikView): Effect[] {
  switch (event.type) {
    case "worked":
      return effectsOfWork(event, view);
    case "bitten":
    case "struck":
      return [chips(RED[1], event.at)];
    case "gnawed":
    case "broke": {
      const [one, other] = event.between;
      return [chips(SAP, [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2])];
    }
    case "raided":
      return [chips(GREEN[2], event.at)];
    case "spring":
      return [petals(view)];
    default:
      return [];
  }
}

function effectsOfWork(event: Extract<Event, { type: "worked" }>, view: OsadnikView): Effect[] {
  const { at, dir, success, made, target } = event;
  if (!success) return [rising(miss, at)];
  const { skill, restores } = RECIPES.find(({ id }) => id === event.do) ?? {};
  if (restores || event.do === "revive") return [rising(heart, at)];
  const colour = event.do.includes("water") ? "#9ad8f7" : dir ? SAP : skill && CHIPS[skill];
  const [across, down] = dir ? STEPS[dir] : [0, 0];
  const shown = made[0] ?? (event.do === "take" ? target : undefined);
  return [
    ...(event.do === "fell" ? [falling(treeAt(...at, view.year?.season), at)] : []),
    ...(colour ? [chips(colour, [at[0] + across / 2, at[1] + down / 2])] : []),
    ...(shown ? [rising(spriteOf(shown.kind), at)] : []),
  ];
}

function rising(sprite: Sprite, [x, y]: Pos): Effect {
  return {
    lasts: 650,
    draw(pen, age) {
      const pose = { scale: 0.75, alpha: Math.min(1, 3 * (1 - age)) };
      pen.stamp(sprite, x, y - 0.5 - 0.6 * Math.sqrt(age), pose);
    },
  };
}

function falling(tree: Sprite, [x, y]: Pos): Effect {
  return {
    lasts: 520,
    draw(pen, age) {
      const turn = 1.5 * age ** 2;
      const pose = { turn, alpha: Math.min(1, 5 * (1 - age)) };
      pen.stamp(tree, x + Math.sin(turn) * 0.4, y + (1 - Math.cos(turn)) * 0.4, pose);
    },
  };
}

function chips(colour: string, [x, y]: Pos): Effect {
  return {
    lasts: 420,
    draw(pen, age) {
      const side = 0.13 * (1 - age ** 2);
      for (let chip = 0; chip < 9; chip++) {
        const [across, up] = [(chip - 4) / 5, 1.2 + cellNoise(chip, 1) * 1.1];
        pen.fill(colour, x + 0.45 + across * age, y + 0.55 - up * age + 1.7 * age ** 2, side, side);
      }
    },
  };
}

function petals({ window: [left, top, width, height] }: OsadnikView): Effect {
  return {
    lasts: 5000,
    draw(pen, age) {
      for (let petal = 0; petal < 160; petal++) {
        const x = left + cellNoise(petal, 1) * width + Math.sin(age * 12 + petal) * 0.5;
        const y = top + (age * 2.2 - cellNoise(petal, 2) * 1.2) * height;
        pen.fill([RED[2], WHITE, GOLD[2]][petal % 3] ?? WHITE, x, y, 0.16, 0.11);
      }
    },
  };
}
