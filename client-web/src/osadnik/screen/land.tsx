// The board as something to point at, and to drag an outline on.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Surface } from "../../board/art";
import { GOLD, WHITE } from "../../board/palette";
import { box, line, type Pen, shape } from "../../board/pen";
import type { Controller } from "../../controls/controller";
import { areaOf, isIn, nearestOn, wholeOf } from "../../document/geometry";
import type { Pos } from "../../generated/engine";
import type { Edge, Terrain } from "../../generated/osadnik";
import { contains, isSame } from "../../net/view";
import { isDoubleTap } from "../../ui/double-tap";
import { drawEdge, spriteOf } from "../art";
import { pointer } from "../art/figures";
import { ordersOf } from "../orders";
import {
  beside,
  DIRS,
  edgeAt,
  type Osadnik,
  type OsadnikView,
  STEPS,
  takeable,
  terrainAt,
} from "../view";
import type { Target } from "./cell-menu";
import { edgesOf, isSowing, type Outline, PICTURES, tapped } from "./outline";

type Props = {
  view: OsadnikView;
  controller?: Controller<Osadnik>;
  surface?: Surface;
  /** What the open menu is about. */
  chosen?: Target;
  /** While there is one, the pointer changes it and does nothing else. */
  outline?: Outline;
  onOutline: (outline: Outline) => void;
  onThing: (target: Target) => void;
  /** Given no cell for a press beside the board. */
  onGround: (at?: Pos) => void;
  children: ComponentChildren;
};

/** He walks onto these without being asked what he wants there. */
const OPEN_GROUND: Terrain[] = ["grass", "soil", "sand"];
/** How near to a wall or fence a pointer must be to mean it, in cells. */
const EDGE_REACH = 0.24;

export function Land(props: Props): JSX.Element {
  const { view, controller, surface, chosen, outline, onOutline, onThing, onGround } = props;
  const [hovered, setHovered] = useState<Target>();
  const drag = useRef<{ from: Pos; hasMoved: boolean } | undefined>(undefined);
  const lastClick = useRef<MouseEvent | undefined>(undefined);
  const orders = controller && ordersOf(controller);
  const ghosts = orders?.ghosts.value;
  const gate = orders?.proposal.value?.plan?.edges.find(({ kind }) => kind === "gate");
  const goal = orders?.running.value ? undefined : orders?.next.value?.steps[0]?.at;

  useLayoutEffect(() => {
    surface?.showMarks((pen) => {
      if (outline) return drawOutline(pen, outline, gate);
      drawGhosts(pen, ghosts ?? []);
      if (hovered) drawFrame(pen, hovered, WHITE);
      if (chosen) drawFrame(pen, chosen, GOLD[1]);
      else if (goal && !isSame(goal, view.you.at)) pen.stamp(pointer, goal[0], goal[1] - 0.6);
    });
  }, [surface, hovered, chosen, outline, ghosts, gate, goal, view.you.at]);
  useLayoutEffect(() => setHovered(undefined), [view.you.at]);

  function pointOf(event: MouseEvent): Pos | undefined {
    return event.target instanceof HTMLCanvasElement ? surface?.pointAt(event) : undefined;
  }
  function click(event: MouseEvent): void {
    const [point, last] = [pointOf(event), lastClick.current];
    // A ping has used the click already.
    if (!point || outline || event.defaultPrevented) return;
    // The first tap may have set him walking, and then the second is over another cell.
    if (last && isDoubleTap(last, event)) return;
    lastClick.current = event;
    const target = thingAt(view, point);
    if (target) onThing(target);
    else onGround(isIn(wholeOf(view.level), cellOf(point)) ? cellOf(point) : undefined);
  }
  function down(event: PointerEvent): void {
    const point = pointOf(event);
    if (!point || !outline || event.button !== 0) return;
    (event.target as Element).setPointerCapture(event.pointerId);
    drag.current = { from: point, hasMoved: false };
  }
  function move(event: PointerEvent): void {
    const point = pointOf(event);
    if (point && outline && drag.current) {
      const { from } = drag.current;
      drag.current.hasMoved ||= Math.hypot(point[0] - from[0], point[1] - from[1]) > 0.3;
      const [one, other] = [
        nearestOn(view.level, cellOf(from)),
        nearestOn(view.level, cellOf(point)),
      ];
      if (drag.current.hasMoved) onOutline({ kind: outline.kind, area: areaOf(one, other) });
    } else if (event.pointerType === "mouse") {
      const target = point && thingAt(view, point);
      if (JSON.stringify(target) !== JSON.stringify(hovered)) setHovered(target);
    }
  }
  function up(): void {
    if (outline && drag.current?.hasMoved === false)
      onOutline(tapped(outline, drag.current.from, view.level));
    drag.current = undefined;
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Nearby" and "Here" reach the same menus
    // biome-ignore lint/a11y/useKeyWithClickEvents: as above
    <div
      class={outline ? "land outlining" : hovered ? "land over-thing" : "land"}
      onClick={click}
      onPointerDown={down}
      onPointerMove={move}
      onPointerUp={up}
      onPointerCancel={() => (drag.current = undefined)}
      onPointerLeave={() => setHovered(undefined)}
    >
      {props.children}
    </div>
  );
}

function cellOf([x, y]: Pos): Pos {
  return [Math.floor(x), Math.floor(y)];
}

/** What a point of the board means, unless it is open ground or out of sight. */
function thingAt(view: OsadnikView, point: Pos): Target | undefined {
  const at = cellOf(point);
  if (!contains(view.window, ...at)) return undefined;
  const [x, y] = [point[0] - at[0] - 0.5, point[1] - at[1] - 0.5];
  const dir = DIRS.find(
    (side) => STEPS[side][0] * x + STEPS[side][1] * y > 0.5 - EDGE_REACH && edgeAt(view, at, side),
  );
  if (dir) return { at, dir };
  const down = view.players.filter(({ id }) => view.resting?.some(({ player }) => player === id));
  const things = [view.you, ...takeable(view), ...view.fires, ...(view.animals ?? []), ...down];
  const isThing = things.some((thing) => thing.at && isSame(thing.at, at));
  return isThing || !OPEN_GROUND.includes(terrainAt(view, at)) ? { at } : undefined;
}

function drawFrame({ g }: Pen, { at, dir }: Target, colour: string): void {
  const other = dir ? beside(at, dir) : at;
  const [x, y] = [(at[0] + other[0]) / 2 + 0.5, (at[1] + other[1]) / 2 + 0.5];
  const [width, height] = [other[0] === at[0] ? 1 : 0.5, other[1] === at[1] ? 1 : 0.7];
  line(g, box(x - width / 2, y - height / 2, width, height, 0.16), colour, 0.06);
}

function drawGhosts(pen: Pen, edges: readonly Edge[], alpha = 0.4): void {
  pen.g.globalAlpha = alpha;
  for (const edge of edges) drawEdge(pen, edge);
  pen.g.globalAlpha = 1;
}

function drawOutline(pen: Pen, outline: Outline, gate?: Edge): void {
  const { left, top, right, bottom } = outline.area;
  shape(pen.g, box(left, top, right - left + 1, bottom - top + 1), `${GOLD[2]}70`, 0);
  drawGhosts(pen, edgesOf(outline, gate?.between), 0.8);
  if (!isSowing(outline.kind)) return;
  const crop = spriteOf(PICTURES[outline.kind]);
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      pen.stamp(crop, column, row, { scale: 0.6, alpha: 0.8 });
    }
  }
}
