// Finds the holes in a fence or wall, which is where a newcomer would want his segment to go.

import type { Pos } from "../generated/engine";
import type { Dir } from "../generated/osadnik";
import {
  beside,
  cellsAround,
  DIRS,
  distance,
  grouped,
  isSame,
  type Sight,
  terrainAt,
} from "./kinds";

/** The nearest side of a cell that is part of a gap of one or two segments between loose ends. */
export function nearestGap(view: Sight): { cell: Pos; dir: Dir } | undefined {
  const built = view.edges.map(({ between }) => cornersOf(...between));
  const loose = grouped(built.flat(), String)
    .filter((meeting) => meeting.length === 1)
    .flat();
  const bridges = (from: Pos, to: Pos): boolean =>
    loose.some((end) => isSame(end, from)) &&
    loose.some((end) => !isSame(end, from) && distance(end, to) <= 1);

  for (const cell of cellsAround(view).filter((at) => terrainAt(view, at) !== "water")) {
    for (const dir of DIRS) {
      const [one, other] = cornersOf(cell, beside(cell, dir));
      const isGap = bridges(one, other) || bridges(other, one);
      if (isGap && !built.some(([a, b]) => isSame(a, one) && isSame(b, other))) {
        return { cell, dir };
      }
    }
  }
  return undefined;
}

/** The ends of the edge between two cells. A corner goes by the cell above it and to its left. */
function cornersOf(one: Pos, other: Pos): [Pos, Pos] {
  const corner: Pos = [Math.min(one[0], other[0]), Math.min(one[1], other[1])];
  return [beside(corner, one[1] === other[1] ? "up" : "left"), corner];
}
