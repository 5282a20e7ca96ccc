// A year's events and calendar in words.

import type { LogLine } from "../game";
import type { Calendar, YearEvent } from "../generated/osadnik";
import { YEAR } from "../generated/osadnik-book";
import { nameIn } from "../ui/player-name";
import type { OsadnikView } from "./view";
import { amountOf, forms, t } from "./words";

/** Above this quality, a gnawed wall is only written in the log. */
const WEAK_WALL = 35;

export function describeYear(event: YearEvent, view: OsadnikView): LogLine | undefined {
  switch (event.type) {
    case "announced": {
      const isDanger = ["boars", "wolves"].includes(event.what);
      return { text: t(`year.announced.${event.what}`), tone: isDanger ? "bad" : "news" };
    }
    case "warned":
      return { text: t(`year.warned.${event.danger}`), tone: "bad" };
    case "bitten": {
      const text = t("year.bitten", { harm: event.harm });
      if (event.player === view.me) return { text, tone: "bad" };
      return { text: t("event.by", { name: nameIn(view, event.player), text }) };
    }
    case "gnawed": {
      const text = t(`year.gnawed.${event.by}`, { ...forms(event.kind), quality: event.quality });
      return { text, tone: event.quality < WEAK_WALL ? "bad" : undefined };
    }
    case "broke":
      return { text: t(`year.broke.${event.by}`, forms(event.kind)), tone: "bad" };
    case "raided": {
      const what = event.food ? amountOf(event.food) : t(`terrain.${event.crop ?? "field"}`);
      return { text: t("year.raided", { what }), tone: "bad" };
    }
    case "struck":
      if (event.killed) return { text: t(`year.killed.${event.species}`), tone: "good" };
      return { text: t(`year.hit.${event.species}`) };
    case "collapsed": {
      const name = nameIn(view, event.player);
      return { text: t(`year.collapsed.${event.cause}`, { name }), tone: "bad" };
    }
    case "revived": {
      const [name, by] = [nameIn(view, event.player), nameIn(view, event.by)];
      return { text: t("year.revived", { name, by }), tone: "good" };
    }
    case "woke":
      return { text: t("year.woke") };
    case "spring":
      return {
        text: `${t("year.spring")} ${t("year.total")}: ${event.score.total}.`,
        tone: "good",
      };
    case "lost":
      return { text: t(`year.lost.${event.cause}`), tone: "bad" };
  }
}

export function dateOf({ season, day }: Calendar): string {
  const days = YEAR.season_days;
  return t("year.date", { season: t(`year.season.${season}`), day: ((day - 1) % days) + 1, days });
}

/** How long the present part of the day will last. */
export function countdownOf({ phase, dusk, night, next_dawn }: Calendar, turn: number): string {
  return t(`year.until.${phase}`, {
    turns: { day: dusk, dusk: night, night: next_dawn }[phase] - turn,
  });
}

export function describeBody({ year, you: { body }, turn }: OsadnikView): string[] {
  if (!year || !body) return [];
  const { health, food, warmth } = body;
  return [
    t("year.state", { date: dateOf(year), until: countdownOf(year, turn), health, food, warmth }),
  ];
}
