// The outline that a player is laying out: of walls, of fences, or of a field to sow.

import { clamp, type Size } from "../../board/camera";
import {
  type Area,
  areaOf,
  isIn,
  nearestOn,
  outlineOf,
  shiftedArea,
} from "../../document/geometry";
import type { Pos } from "../../generated/engine";
import type { Between, Dir, Edge, Kind, Order } from "../../generated/osadnik";
import { contains } from "../../net/view";
import { beside, type OsadnikView, STEPS } from "../view";

export type Side = [at: Pos, dir: Dir];
/** Without a `gate` on its outline, the gate is in the middle of the front. */
export type Outline = { kind: Barrier | Sowing; area: Area; gate?: Side };
type Barrier = (typeof BARRIERS)[number];
type Sowing = (typeof SOWINGS)[number];

const BARRIERS = ["wall", "fence"] as const;
const SOWINGS = ["sow-wheat", "sow-turnips"] as const;

export const PICTURES: Record<Outline["kind"], Kind> = {
  wall: "wall",
  fence: "fence",
  "sow-wheat": "grain",
  "sow-turnips": "turnip",
};

export function kindsOfOutline(isYear: boolean): Outline["kind"][] {
  return isYear ? [...BARRIERS, ...SOWINGS] : [...BARRIERS];
}

export function isSowing(kind: Outline["kind"]): kind is Sowing {
  return SOWINGS.some((sowing) => sowing === kind);
}

/** The last outline, if all of it is in sight. So a field and its fence take only one drag. */
export function firstOutline({ you, window, level }: OsadnikView, last?: Outline): Outline {
  const { left = 0, top = 0, right = 0, bottom = 0 } = last?.area ?? {};
  if (last && contains(window, left, top) && contains(window, right, bottom)) return last;
  const [column, row] = nearestOn(level, [you.at[0] + 1, you.at[1] + 1]);
  return { kind: "wall", area: areaOf(nearestOn(level, [column - 1, row - 1]), [column, row]) };
}

export function gateOf({ area, gate }: Outline): Side {
  const stands = gate && isIn(area, gate[0]) && !isIn(area, beside(...gate));
  return stands ? gate : [[Math.floor((area.left + area.right) / 2), area.bottom], "down"];
}

/** The planner may put the `gate` elsewhere than it was asked to, since it avoids water. */
export function edgesOf(outline: Outline, gate = betweenOf(gateOf(outline))): Edge[] {
  const { kind, area } = outline;
  if (isSowing(kind)) return [];
  return [...outlineOf(area)].map(betweenOf).map((between) => ({
    kind: String(between) === String(gate) ? "gate" : kind,
    between,
  }));
}

export function orderOf(outline: Outline): Order {
  const { kind, area } = outline;
  const [from, to]: [Pos, Pos] = [
    [area.left, area.top],
    [area.right, area.bottom],
  ];
  if (isSowing(kind)) return { task: "tend", recipe: kind, from, to };
  return { task: "build", kind, from, to, gate: betweenOf(gateOf(outline)) };
}

/** Moves it by so many cells, as far as the board allows. */
export function moved(outline: Outline, [x, y]: Pos, board: Size): Outline {
  const { area, gate } = outline;
  const by: Pos = [
    clamp(x, 1 - area.left, board.width - area.right),
    clamp(y, 1 - area.top, board.height - area.bottom),
  ];
  const at: Pos | undefined = gate && [gate[0][0] + by[0], gate[0][1] + by[1]];
  return { ...outline, area: shiftedArea(area, by), gate: at && gate && [at, gate[1]] };
}

/** Moves its lower right corner by one cell. */
export function sized(outline: Outline, dir: Dir, board: Size): Outline {
  const { left, top, right, bottom } = outline.area;
  const corner: Pos = [
    Math.max(left, right + STEPS[dir][0]),
    Math.max(top, bottom + STEPS[dir][1]),
  ];
  return { ...outline, area: areaOf([left, top], nearestOn(board, corner)) };
}

/** Moves the gate to the next edge, clockwise. */
export function withNextGate(outline: Outline): Outline {
  const [at, dir] = gateOf(outline);
  const along = ({ up: "right", right: "down", down: "left", left: "up" } as const)[dir];
  const next = beside(at, along);
  return { ...outline, gate: isIn(outline.area, next) ? [next, dir] : [at, along] };
}

/** A tap near the outline puts the gate there. Any other moves the outline there. */
export function tapped(outline: Outline, [x, y]: Pos, board: Size): Outline {
  const gapTo = ([[column, row], dir]: Side): number =>
    Math.hypot(column + 0.5 + STEPS[dir][0] / 2 - x, row + 0.5 + STEPS[dir][1] / 2 - y);
  const [nearest] = [...outlineOf(outline.area)].sort((a, b) => gapTo(a) - gapTo(b));
  if (nearest && gapTo(nearest) < 0.7 && !isSowing(outline.kind)) {
    return { ...outline, gate: nearest };
  }
  const { left, top, right, bottom } = outline.area;
  return moved(
    outline,
    [Math.round(x - (left + right + 1) / 2), Math.round(y - (top + bottom + 1) / 2)],
    board,
  );
}

function betweenOf([at, dir]: Side): Between {
  return dir === "up" || dir === "left" ? [beside(at, dir), at] : [at, beside(at, dir)];
}
