import type { PlayerId, Pos } from "../generated/engine";
import type { Event } from "../generated/zbieracz";
import type { Prediction } from "../net/view";
import type { Zbieracz } from "./types";

type Context = {
  player: PlayerId;
  flies: boolean;
  /** The symbol that a cell is drawn with just now. */
  symbolAt: (at: Pos) => string | undefined;
};

/** Puts a predicted path into the events that would describe it, so that it is animated alike. */
export function eventsOf(
  { move, from, path, pushes }: Prediction<Zbieracz>,
  { player, flies, symbolAt }: Context,
): Event[] {
  const cells = everyCell(from, path);
  const end = cells.at(-1) ?? from;
  // The path may end in a fall, which starts at the last cell that was not entered from above.
  const top = cells.findLastIndex((at, index) => !isBelow(at, cells[index - 1]));
  const [landing = from, events] = [cells[top], [] as Event[]];

  if (pushes > 0) {
    const by = landing[0] < from[0] ? -1 : 1;
    const things = Array.from({ length: pushes }, (_, index): [number, number, "K" | "B"] => {
      const column = landing[0] + by * index;
      return [column, from[1], symbolAt([column, from[1]]) === "B" ? "B" : "K"];
    });
    events.push({ type: "push", things, by });
  }
  if (String(move).startsWith("jump") && !flies) {
    events.push({ type: "jump", player, path: cells.slice(0, top + 1) });
  } else if (top > 0) {
    events.push({ type: "step", player, to: landing });
  }
  if (landing !== end) events.push({ type: "fall", player, from: landing, to: end });
  return events;
}

/** The start, and every cell on the straight lines between a path's corners. */
function everyCell(from: Pos, corners: Pos[]): Pos[] {
  const cells = [from];
  let [column, row] = from;
  for (const corner of corners) {
    while (column !== corner[0] || row !== corner[1]) {
      column += Math.sign(corner[0] - column);
      row += Math.sign(corner[1] - row);
      cells.push([column, row]);
    }
  }
  return cells;
}

function isBelow(at: Pos, other?: Pos): boolean {
  return at[0] === other?.[0] && at[1] > other[1];
}
