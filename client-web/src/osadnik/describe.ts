import type { LogLine } from "../game";
import type { Event, Item } from "../generated/osadnik";
import { isSame } from "../net/view";
import { nameIn } from "../ui/player-name";
import {
  beside,
  cellsAround,
  DIRS,
  grouped,
  lyingAt,
  massOf,
  type OsadnikView,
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
  }
}

function describeWork(
  event: Extract<Event, { type: "worked" }>,
  view: OsadnikView,
  isOwn: boolean,
): LogLine {
  const { do: verb, target, dir, success, made } = event;
  const label = labelOf({ verb, dir, kind: target?.kind });
  const gain = listOf(made.map(amountOf));
  let text = gain ? t("event.made", { label, gain }) : `${label}.`;
  if (!success) text = t(gain ? "event.spoiled" : "event.failed", { label, gain });
  if (target && (verb === "take" || verb === "drop" || verb === "put")) {
    text = t(`event.${verb}`, { amount: amountOf(target) });
  }
  if (!isOwn) return { text: t("event.by", { name: nameIn(view, event.player), text }) };
  if (success) return { text };
  return { text: gain ? text : `${text} ${t("event.try-again")}`, tone: "bad" };
}

/** His cell, its four sides, and then the nearest of everything else. */
export function describeView(view: OsadnikView, isPlayer: boolean): string {
  const { you, level, edges, fires } = view;
  const about = (at: typeof you.at): string => {
    const fire = fires.some((it) => isSame(it.at, at)) ? [t("fire")] : [];
    return listOf([t(`terrain.${terrainAt(view, at)}`), ...fire, ...amounts(lyingAt(view, at))]);
  };
  const sides = DIRS.map((dir) => {
    const [column, row] = beside(you.at, dir);
    const edge = edges.find(({ between }) =>
      between.every((at) => isSame(at, you.at) || isSame(at, [column, row])),
    );
    const isOff = column < 1 || row < 1 || column > level.width || row > level.height;
    const what = isOff ? t("around.rim") : about([column, row]);
    const behind = edge ? t("around.behind", { ...forms(edge.kind), what }) : what;
    return t(`around.${dir}`, { what: behind });
  });
  const piles = new Set(view.ground.map(({ at }) => at.join()));
  const sights = grouped(cellsAround(view).slice(1), (at) =>
    piles.has(at.join()) ? at.join() : terrainAt(view, at),
  );
  const far = sights
    .slice(0, 12)
    .map(([at]) => t("around.at", { what: about(at), column: at[0], row: at[1] }));
  const own = t(isPlayer ? "around.you" : "around.other", {
    name: nameIn(view, view.me),
    column: you.at[0],
    row: you.at[1],
    what: about(you.at),
  });
  return [own, ...sides, ...far].join(" ");
}

function amounts(items: Item[]): string[] {
  const kinds = grouped(items, ({ kind }) => kind);
  return kinds.map((like) => amountOf({ kind: like[0].kind, kg: massOf(like) }));
}
