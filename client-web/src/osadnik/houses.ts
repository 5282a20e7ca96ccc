// Finds what to draw a roof over. Whether it counts as a house is for the server to say.

import type { Pos } from "../generated/engine";
import type { Dir, Edge } from "../generated/osadnik";
import { keyOf } from "../net/view";
import { beside, DIRS, edgeKey } from "./view";

export type House = {
  cells: Pos[];
  has(at: Pos): boolean;
  /** The sides of its cells that have a gate. */
  doors: [Pos, Dir][];
};

/** No roof is drawn over more cells than this. */
const LARGEST = 100;

/** The groups of cells that are closed in by walls and at least one gate. */
export function housesAmong(edges: readonly Edge[]): House[] {
  const kinds = new Map(edges.map(({ kind, between }) => [edgeKey(...between), kind]));
  const searched = new Set<number>();
  // Every house has a wall or a gate just before its first cell.
  return edges.flatMap(({ kind, between: [, first] }) => {
    if (kind === "fence" || searched.has(keyOf(...first))) return [];
    const [cells, keys] = [[first], new Set([keyOf(...first)])];
    const doors: House["doors"] = [];
    for (const at of cells) {
      searched.add(keyOf(...at));
      if (cells.length > LARGEST) return [];
      for (const dir of DIRS) {
        const next = beside(at, dir);
        const barrier = kinds.get(edgeKey(at, next));
        if (barrier === "gate") doors.push([at, dir]);
        if (barrier === "gate" || barrier === "wall" || keys.has(keyOf(...next))) continue;
        keys.add(keyOf(...next));
        cells.push(next);
      }
    }
    return doors.length > 0 ? [{ cells, doors, has: (at: Pos) => keys.has(keyOf(...at)) }] : [];
  });
}
