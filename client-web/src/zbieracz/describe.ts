import type { LogLine } from "../game";
import type { Event } from "../generated/zbieracz";
import { keyOf, type Moment, type View } from "../net/view";
import { nameIn } from "../ui/player-name";
import type { Zbieracz } from "./types";
import { nameOfSymbol, t } from "./words";

export function describeEvent(
  event: Event,
  view: View<Zbieracz>,
  isPlayer: boolean,
): LogLine | undefined {
  const own = isPlayer && "player" in event && event.player === view.me;
  switch (event.type) {
    case "take":
      if (!own) return undefined;
      if (event.symbol === "4" || event.symbol === "5" || event.symbol === "6") {
        return { text: t(`took.${event.symbol}`), tone: "good" };
      }
      return { text: t("took.gem", { gem: nameOfSymbol(event.symbol), score: view.you.score }) };
    case "death":
      if (own) return { text: t(`death.${event.cause}`), tone: "bad", stopsRun: true };
      if (!("player" in event)) return undefined;
      return { text: t(`died.${event.cause}`, { name: nameIn(view, event.player) }), tone: "bad" };
    case "eaten":
      if (!own || event.points === 0) return undefined;
      return { text: t("event.eaten", { count: event.points }), tone: "bad" };
    case "respawn":
      return own ? { text: t("event.respawn", { count: view.you.lives }) } : undefined;
    case "teleport":
      return own ? { text: t("event.teleport"), stopsRun: true } : undefined;
    case "reveal":
      return { text: t("event.reveal", { thing: nameOfSymbol(event.symbol) }) };
    case "arm":
    case "blast":
    case "drop":
    case "exit":
      return { text: t(`event.${event.type}`) };
    default:
      return undefined;
  }
}

export function lossReason({ view, events }: Moment<Zbieracz>): string | undefined {
  const death = events.findLast((event) => event.type === "death" && "player" in event);
  return [death && describeEvent(death, view, true)?.text, t("no-lives")].filter(Boolean).join(" ");
}

const NEIGHBOURS = [
  ["left", -1, 0],
  ["right", 1, 0],
  ["above", 0, -1],
  ["below", 0, 1],
] as const;

/** The four neighbours, then all else that is worth knowing of, nearest first. */
export function describeView(view: View<Zbieracz>, isPlayer: boolean): string {
  const { you, cells, trolls, level, window } = view;
  const [who, name] = [isPlayer ? "you" : "other", nameIn(view, view.me)] as const;
  if (!you.at) return t(`around.${who}-off`, { name });
  const [column, row] = you.at;
  const beside = NEIGHBOURS.map(([side, across, down]) => {
    const [c, r] = [column + across, row + down];
    const off =
      c < 1 || c > level.width || r < 1 ? t("around.edge") : r > level.height && t("around.abyss");
    return t(`around.${side}`, { thing: off || nameOfSymbol(cells.get(keyOf(c, r)) ?? "_") });
  });

  const sights = trolls.map(([c, r, symbol]): [number, number, string] => [c, r, symbol]);
  const [left, top, width, height] = window;
  for (let r = top; r < top + height; r++) {
    for (let c = left; c < left + width; c++) {
      const code = cells.get(keyOf(c, r)) ?? "_";
      if (!"_MS".includes(code)) sights.push([c, r, code]);
    }
  }
  const distance = ([c, r, code]: (typeof sights)[number]): number =>
    code === "E" ? 0 : Math.abs(c - column) + Math.abs(r - row);
  const nearest = sights
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, 8)
    .map(([c, r, code]) => t("around.at", { thing: nameOfSymbol(code), column: c, row: r }));
  const place = t(`around.${who}`, { name, column, row });
  return [place, ...beside, ...nearest, ...describeClues(view)].join(" ");
}

function describeClues({ links, coming, cells }: View<Zbieracz>): string[] {
  const linked = (links ?? []).map(({ from, to, works }) => {
    const kind = cells.get(keyOf(...from)) === "D" ? "reaches" : works ? "leads" : "blocked";
    return t(`around.${kind}`, { from: from.join(", "), to: to.join(", ") });
  });
  const due = (coming ?? []).map(([column, row, symbol, turns]) =>
    t("around.coming", { thing: nameOfSymbol(symbol), column, row, turns }),
  );
  return [...linked, ...due];
}
