// What lies and stands on the land: piles, fires, walls and fences.

import type { Pen } from "../../board/pen";
import type { Pos } from "../../generated/engine";
import type { Lying } from "../../generated/osadnik";
import { isSame } from "../../net/view";
import type { OsadnikView } from "../view";
import { spriteOf } from ".";
import { campfire, drawEdge } from "./figures";

/** Drawn from the top of the board down, so that what is nearer covers what is behind. */
export type Standing = [row: number, draw: () => void];

/** A fire with fewer turns left burns low. */
const EMBERS = 15;
/** Where the last few kinds on a cell lie, as [x, y] from its middle, for each number of them. */
const SPOTS: Pos[][] = [
  [[0, 0.1]],
  [
    [-0.2, 0.2],
    [0.2, 0.2],
  ],
  [
    [0, -0.1],
    [-0.24, 0.22],
    [0.24, 0.22],
  ],
  [
    [-0.22, -0.16],
    [0.22, -0.16],
    [-0.24, 0.24],
    [0.24, 0.24],
  ],
];

/** Things make way on the `occupied` cells. `frame` counts the frames of the flames. */
export function standingThings(
  pen: Pen,
  view: OsadnikView,
  piles: [Lying, ...Lying[]][],
  occupied: Pos[],
  frame: number,
): Standing[] {
  const isOccupied = (at: Pos): boolean => occupied.some((cell) => isSame(cell, at));
  return [
    ...piles.map((pile): Standing => {
      const [{ at }] = pile;
      const makesWay = isOccupied(at) || view.fires.some((fire) => isSame(fire.at, at));
      return [makesWay ? at[1] + 0.3 : at[1] - 0.7, () => drawPile(pen, pile, makesWay)];
    }),
    ...view.fires.map(({ at, until }): Standing => {
      const sprite = campfire((frame + at[0]) % 4 < 2, until - view.turn < EMBERS);
      const [x, y, scale] = isOccupied(at) ? [at[0] + 0.42, at[1] + 0.2, 0.68] : [...at, 1];
      return [at[1] + 0.4, () => pen.stamp(sprite, x, y, { scale })];
    }),
    ...view.edges.map((edge): Standing => {
      const [[, top], [, bottom]] = edge.between;
      return [bottom > top ? top + 0.5 : top - 0.45, () => drawEdge(pen, edge)];
    }),
  ];
}

/** Under a settler or a fire, a pile is drawn small, with only its two newest kinds. */
function drawPile(pen: Pen, pile: [Lying, ...Lying[]], makesWay: boolean): void {
  const [column, row] = pile[0].at;
  const kinds = [...new Set(pile.map(({ kind }) => kind))].slice(makesWay ? -2 : -SPOTS.length);
  kinds.forEach((kind, index) => {
    const [x, y] = makesWay
      ? [index ? 0.1 : -0.36, 0.36]
      : (SPOTS[kinds.length - 1]?.[index] ?? [0, 0]);
    const scale = makesWay ? 0.48 : kinds.length > 1 ? 0.56 : 0.74;
    pen.stamp(spriteOf(kind), column + x, row + y, { scale });
  });
}
