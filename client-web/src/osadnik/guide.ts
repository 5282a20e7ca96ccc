// Shows a newcomer the next step towards his aim, by reading the recipe book backwards.
// It only points at an offer or a cell. The server decides what can be done.

import type { Pos } from "../generated/engine";
import type { AimId, Amount, Item, Kind, Recipe, Terrain, Verb } from "../generated/osadnik";
import { ACHIEVEMENTS, ITEMS, RECIPES } from "../generated/osadnik-book";
import { isSame } from "../net/view";
import { nearestGap } from "./gaps";
import {
  atHand,
  cellsAround,
  distance,
  grouped,
  isOpen,
  massOf,
  type Open,
  type OsadnikView,
  openOffer,
  takeable,
  terrainAt,
  unpacked,
} from "./view";

export type Suggestion = { offer?: Open; cell?: Pos; seeks?: Kind; terrain?: Terrain; gap?: true };
type Needs = Partial<Pick<Recipe, "tool" | "station" | "on" | "uses" | "fire" | "from_ground">>;

export const AIMS = Object.keys(ACHIEVEMENTS) as AimId[];

/** Longer than any chain of recipes, some of which form a cycle. */
const DEEPEST = 8;

/** What is needed for the moves that are not recipes. */
const OTHER_VERBS: Partial<Record<Verb, Needs>> = {
  "place-fence": { tool: "fence" },
  "place-wall": { uses: [one("wall")] },
  "place-gate": { uses: [one("gate")] },
  "fill-water": { tool: "bucket", on: ["water"] },
  "fill-sand": { tool: "bucket", on: ["sand"] },
  feed: { fire: "needs" },
};

const suggestions = new WeakMap<OsadnikView, Suggestion | undefined>();

/** The journal's next aim, or a goal of the level that comes before it. */
export function aimOf({ you, goals }: OsadnikView): AimId | undefined {
  const unmet = goals.filter(({ done, times }) => done < times).map(({ aim }) => aim);
  return AIMS.find((aim) => aim === you.aim || unmet.includes(aim));
}

export function suggestionFor(view: OsadnikView): Suggestion | undefined {
  if (!suggestions.has(view))
    suggestions.set(view, view.status === "playing" ? suggest(view) : undefined);
  return suggestions.get(view);
}

function suggest(view: OsadnikView): Suggestion | undefined {
  const aim = aimOf(view);
  if (aim === "axe") return fetchTool(view, "axe", 0);
  const verbs = aim ? ACHIEVEMENTS[aim] : [];
  const offer = view.you.offers.filter(isOpen).find(({ move }) => verbs.includes(move.do));
  if (!offer) return verbs[0] && towards(view, verbs[0], 0);
  const segment = /^place-(.+)/.exec(offer.move.do)?.[1];
  return (segment && intoGap(view, segment)) || { offer };
}

function intoGap(view: OsadnikView, segment: string): Suggestion | undefined {
  const gap = nearestGap(view);
  if (!gap) return undefined;
  const isThere = isSame(gap.cell, view.you.at);
  const carries = unpacked(view.you.carried).some(({ kind }) => kind === segment);
  if (carries && !isThere) return { cell: gap.cell, gap: true };
  const offer = openOffer(view, isThere ? `place-${segment}-${gap.dir}` : `take-${segment}`);
  return offer && { offer };
}

/** `stays` means that something he needs is on his cell, so he is not sent to other piles. */
function towards(
  view: OsadnikView,
  verb: Verb,
  depth: number,
  stays = false,
): Suggestion | undefined {
  const offer = view.you.offers.filter(isOpen).find(({ move }) => move.do === verb);
  if (offer) return { offer };
  const needs: Needs | undefined = RECIPES.find(({ id }) => id === verb) ?? OTHER_VERBS[verb];
  if (!needs || depth > DEEPEST) return undefined;
  const { tool, station, on = [], uses = [], fire, from_ground } = needs;

  if (tool && !unpacked(view.you.carried).some((item) => servesAs(item.kind, tool))) {
    return fetchTool(view, tool, depth);
  }
  const wanted = station ? [one(station), ...uses] : uses;
  const lacking = wanted.find((amount) => !holds(atHand(view), amount));
  if (lacking) {
    const pile = stays ? undefined : nearestPile(view, (items) => holds(items, lacking));
    if (!pile) return make(view, lacking.kind, depth, stays);
    // If he needs things from several piles, suggesting one would send him back and forth.
    return wanted.length === 1 ? { cell: pile, seeks: lacking.kind } : undefined;
  }
  if (from_ground) return { offer: openOffer(view, `drop-${uses[0]?.kind}`) };
  if (on.length > 0 && !on.includes(terrainAt(view, view.you.at))) {
    const cell = cellsAround(view).find((at) => on.includes(terrainAt(view, at)));
    return cell && { cell, terrain: terrainAt(view, cell) };
  }
  const burns = view.fires.some(({ at }) => distance(at, view.you.at) === 0);
  return fire === "needs" && !burns ? towards(view, "light-fire", depth + 1, true) : undefined;
}

function fetchTool(view: OsadnikView, tool: Kind, depth: number): Suggestion | undefined {
  const isTool = ({ kind }: Item): boolean => servesAs(kind, tool);
  const ground = takeable(view);
  const here = ground.find((item) => isSame(item.at, view.you.at) && isTool(item));
  if (here) return { offer: openOffer(view, `take-${here.kind}`) };
  const cell = nearestPile({ ...view, ground }, (items) => items.some(isTool));
  return cell ? { cell, seeks: tool } : make(view, tool, depth);
}

function make(view: OsadnikView, kind: Kind, depth: number, stays = false): Suggestion | undefined {
  if (kind === "water") return towards(view, "fill-water", depth + 1);
  const recipe = RECIPES.find(({ gives }) => gives[0] && servesAs(gives[0].kind, kind));
  return recipe && towards(view, recipe.id, depth + 1, stays);
}

function nearestPile(
  { ground, you }: OsadnikView,
  test: (items: Item[]) => boolean,
): Pos | undefined {
  const piles = grouped(ground, ({ at }) => at.join()).filter(test);
  return piles.map(([{ at }]) => at).sort((a, b) => distance(a, you.at) - distance(b, you.at))[0];
}

function holds(items: Item[], { kind, kg }: Amount): boolean {
  return massOf(items.filter((item) => item.kind === kind)) >= kg;
}

function servesAs(kind: Kind, tool: Kind): boolean {
  return kind === tool || ITEMS[kind].serves_as === tool;
}

function one(kind: Kind): Amount {
  return { kind, kg: ITEMS[kind].mass };
}
