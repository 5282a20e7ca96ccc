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
import { themeOf } from "./themes";
import { cave } from "./themes/cave";
import { airAt } from "./themes/theme";
import * as things from "./things";
import { AROUND, bricks, ROCK_VARIETIES } from "./walls";

/** Every other cell is a little darker, so that a player can count cells. */
const ODD_CELL = { light: "#7a4a100c", dark: "#0f0b1b1a" };
const SHADOW = "#2b21401c";

/** Each symbol's picture when it stands alone, and its colour on a map. */
const LOOKS: Record<string, [Sprite, string]> = {
  M: [cave.rock(0, 0), SLATE[1]],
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
  surround: "M",

  cell(pen, column, row, codeAt) {
    const code = codeAt(column, row) ?? "_";
    const isOdd = (column + row) % 2 === 1;
    const theme = themeOf(pen.theme);
    pen.fill(airAt(theme, row, pen.dark), column, row);
    if (isOdd) pen.fill(ODD_CELL[pen.dark ? "dark" : "light"], column, row);
    if (isWall(code)) {
      let joins = 0;
      for (const [across, down, bit] of AROUND) {
        if ((codeAt(column + across, row + down) ?? code) === code) joins |= bit;
      }
      const variety = Math.floor(cellNoise(column, row) * ROCK_VARIETIES);
      pen.stamp(code === "M" ? theme.rock(joins, variety) : bricks(joins, isOdd), column, row);
      return;
    }
    const [ceiling, floor] = [codeAt(column, row - 1) === "M", codeAt(column, row + 1) === "M"];
    theme.scenery(pen, column, row, { ceiling, floor });
    // Walls cast a shadow down and to the right.
    const [above, beside] = [isWall(codeAt(column, row - 1)), isWall(codeAt(column - 1, row))];
    const corner = isWall(codeAt(column - 1, row - 1));
    if (corner) pen.fill(SHADOW, column, row, 0.14, 0.22);
    if (above) pen.fill(SHADOW, column + 0.14, row, 0.86, 0.22);
    if (beside) pen.fill(SHADOW, column, row + 0.22, 0.14, 0.78);
    if (code !== "_") pen.stamp(spriteOf(code), column, row);
  },

  tint: (code, dark) => LOOKS[code]?.[1] ?? airAt(cave, 0, dark),
};

function isWall(code?: string): boolean {
  return code === "M" || code === "S";
}
