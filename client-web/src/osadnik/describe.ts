import type { LogLine } from "../game";
import type { Pos } from "../generated/engine";
import type { Event, Item } from "../generated/osadnik";
import { isSame } from "../net/view";
import { nameIn, nameOf } from "../ui/player-name";
import { describeBody, describeYear } from "./describe-year";
import {
  beside,
  cellsAround,
  DIRS,
  edgeAt,
  grouped,
  lyingAt,
  massOf,
  type OsadnikView,
  takeable,
  terrainAt,
} from "./view";
import { amountOf, capital, forms, labelOf, listOf, t } from "./words";

export function describeEvent(
  event: Event,
  view: OsadnikView,
  isPlayer: boolean,
): LogLine | undefined {
  switch (event.type) {
    case "walked":
      return undefined;
    case "worked":
      return describeWork(event, view, isPlayer && event.player === view.me);
    case "set-down":
      return { text: t("event.set-down", forms(event.kind)), tone: "bad" };
    case "wore-out":
      return { text: t("event.wore-out", forms(event.kind)), tone: "bad", stopsRun: true };
    case "learned": {
      const skill = capital(t(`skill.${event.skill}`));
      return { text: t("event.learned", { skill, level: event.level }), tone: "good" };
    }
    case "achieved":
      return { text: t("event.achieved", { name: t(`aim.${event.aim}.name`) }), tone: "good" };
    case "faded":
      return { text: t("event.faded", { effect: t(`effect.${event.effect}`) }) };
    case "burned-out": {
      const isHere = isSame(event.at, view.you.at);
      return { text: t("event.burned-out"), tone: isHere ? "bad" : undefined, stopsRun: isHere };
    }
    case "grew":
      return { text: t("event.grew", { terrain: t(`terrain.${event.terrain}`) }) };
    case "won":
      return { text: t("event.won") };
    default:
      return describeYear(event, view);
  }
}

function describeWork(
  event: Extract<Event, { type: "worked" }>,
  view: OsadnikView,
  isOwn: boolean,
): LogLine {
  const { do: verb, target, dir, success, made, absorbed } = event;
  const label = labelOf({ verb, dir, kind: target?.kind });
  const gain = listOf(made.map(amountOf));
  let text = gain ? t("event.made", { label, gain }) : `${label}.`;
  if (!success) text = t(gain ? "event.spoiled" : "event.failed", { label, gain });
  if (target && (verb === "take" || verb === "drop" || verb === "put")) {
    text = t(`event.${verb}`, { amount: amountOf(target) });
  }
  if (absorbed) text += ` ${t("event.absorbed", { things: listOf(absorbed.map(amountOf)) })}`;
  if (!isOwn || view.players.length > 1)
    text = t("event.by", { name: nameIn(view, event.player), text });
  // A failure needs no note: the board shows it, and an order tries again by itself.
  return isOwn && absorbed ? { text, tone: "bad" } : { text };
}

/** His cell, its four sides, and then the nearest of everything else. */
export function describeView(view: OsadnikView, isPlayer: boolean): string {
  const { you, level } = view;
  const about = (at: Pos): string => describeCell(view, at);
  const sides = DIRS.map((dir) => {
    const [column, row] = beside(you.at, dir);
    const edge = edgeAt(view, you.at, dir);
    const isOff = column < 1 || row < 1 || column > level.width || row > level.height;
    const what = isOff ? t("around.rim") : about([column, row]);
    const behind = edge ? t("around.behind", { ...forms(edge.kind), what }) : what;
    return t(`around.${dir}`, { what: behind });
  });
  const far = sights(view)
    .slice(0, 12)
    .map((at) => t("around.at", { what: about(at), column: at[0], row: at[1] }));
  const own = t(isPlayer ? "around.you" : "around.other", {
    name: nameIn(view, view.me),
    column: you.at[0],
    row: you.at[1],
    what: about(you.at),
  });
  return [own, ...describeBody(view), ...sides, ...far].join(" ");
}

/** Every cell with something on it, and the nearest cell of each terrain, nearest first. */
export function sights(view: OsadnikView): Pos[] {
  const things = [...takeable(view), ...view.fires, ...(view.animals ?? []), ...view.players];
  const taken = new Set(things.map(({ at }) => at?.join()));
  const kindOf = (at: Pos): string => (taken.has(at.join()) ? at.join() : terrainAt(view, at));
  return grouped(cellsAround(view).slice(1), kindOf).map(([at]) => at);
}

export function describeCell(view: OsadnikView, at: Pos): string {
  return listOf([...occupants(view, at), ...amounts(lyingAt(view, at))]);
}

/** Whoever is on a cell, its fire, and its terrain. */
export function occupants(view: OsadnikView, at: Pos): string[] {
  const isThere = (thing: { at?: Pos }): boolean => thing.at !== undefined && isSame(thing.at, at);
  return [
    ...(view.animals ?? []).filter(isThere).map(({ species }) => t(`year.${species}`)),
    ...view.players.filter((player) => player.id !== view.me && isThere(player)).map(nameOf),
    ...view.fires.filter(isThere).map(() => t("fire")),
    t(`terrain.${terrainAt(view, at)}`),
  ];
}

function amounts(items: Item[]): string[] {
  const kinds = grouped(items, ({ kind }) => kind);
  return kinds.map((like) => amountOf({ kind: like[0].kind, kg: massOf(like) }));
}
