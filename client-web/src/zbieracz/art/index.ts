import type { Art } from "../../board/art";
import {
  BLUE,
  BRICK,
  GOLD,
  GREEN,
  ICE,
  IRON,
  ORANGE,
  PURPLE,
  playerColour,
  RED,
  SLATE,
  STONE,
} from "../../board/palette";
import { cellNoise, type Sprite } from "../../board/pen";
import { collector, TROLLS } from "./figures";
import * as things from "./things";
import { AROUND, bricks, farStones, MARK_VARIETIES, ROCK_VARIETIES, rock } from "./walls";

/** The two colours of the cave's squares, by which a player counts cells. */
const CAVE = { light: ["#f8e5bd", "#f4deb1"], dark: ["#3e3467", "#393060"] } as const;
const SHADOW = "#2b21401c";

/** Each symbol's picture when it stands alone, and its colour on a map. */
const LOOKS: Record<string, [Sprite, string]> = {
  M: [rock(0, 0), SLATE[1]],
  S: [bricks(0, false), BRICK[1]],
  K: [things.stone, STONE[1]],
  B: [things.bomb, IRON[0]],
  I: [things.mine(false), GOLD[0]],
  D: [things.detonator, RED[0]],
  E: [things.exit, GREEN[1]],
  T: [things.teleport, PURPLE[1]],
  N: [things.surprise, ORANGE[1]],
  1: [things.diamond, ICE[0]],
  2: [things.ruby, RED[1]],
  3: [things.sapphire, BLUE[1]],
  4: [things.heart, RED[2]],
  5: [things.spring, GREEN[0]],
  6: [things.wing, BLUE[2]],
  X: [TROLLS.X, GREEN[0]],
  Z: [TROLLS.Z, RED[1]],
  Y: [TROLLS.Y, PURPLE[0]],
  "!": [collector(playerColour(0), "stand"), GOLD[1]],
};

const NOTHING: Sprite = () => {};

export function spriteOf(symbol: string): Sprite {
  return LOOKS[symbol]?.[0] ?? NOTHING;
}

export const art: Art = {
  blank: "_",

  cell(pen, column, row, codeAt) {
    const code = codeAt(column, row) ?? "_";
    const isOdd = (column + row) % 2 === 1;
    pen.fill(CAVE[pen.dark ? "dark" : "light"][isOdd ? 1 : 0], column, row);
    if (isWall(code)) {
      let joins = 0;
      for (const [across, down, bit] of AROUND) {
        if ((codeAt(column + across, row + down) ?? code) === code) joins |= bit;
      }
      const variety = Math.floor(cellNoise(column, row) * ROCK_VARIETIES);
      pen.stamp(code === "M" ? rock(joins, variety) : bricks(joins, isOdd), column, row);
      return;
    }
    const mark = Math.floor(cellNoise(column, row) * MARK_VARIETIES * 6);
    if (mark < MARK_VARIETIES) pen.stamp(farStones(mark), column, row);
    // Walls cast a shadow down and to the right.
    const [above, beside] = [isWall(codeAt(column, row - 1)), isWall(codeAt(column - 1, row))];
    const corner = isWall(codeAt(column - 1, row - 1));
    if (corner) pen.fill(SHADOW, column, row, 0.14, 0.22);
    if (above) pen.fill(SHADOW, column + 0.14, row, 0.86, 0.22);
    if (beside) pen.fill(SHADOW, column, row + 0.22, 0.14, 0.78);
    if (code !== "_") pen.stamp(spriteOf(code), column, row);
  },

  tint: (code, dark) => LOOKS[code]?.[1] ?? CAVE[dark ? "dark" : "light"][0],
};

function isWall(code?: string): boolean {
  return code === "M" || code === "S";
}
