// Finds the gaps in a fence or wall, which is where the guide suggests placing a segment.

import type { Pos } from "../generated/engine";
import type { Dir } from "../generated/osadnik";
import { isSame } from "../net/view";
import { beside, cellsAround, DIRS, distance, grouped, type OsadnikView, terrainAt } from "./view";

/** The nearest side of a cell that is part of a gap of one or two segments between loose ends. */
export function nearestGap(view: OsadnikView): { cell: Pos; dir: Dir } | undefined {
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

/** The ends of the edge between two cells. A corner is named after the cell to its upper left. */
function cornersOf(one: Pos, other: Pos): [Pos, Pos] {
  const corner: Pos = [Math.min(one[0], other[0]), Math.min(one[1], other[1])];
  return [beside(corner, one[1] === other[1] ? "up" : "left"), corner];
}
