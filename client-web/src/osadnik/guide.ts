// Shows a newcomer the next step towards his aim, by reading the recipe book backwards.
// It only ever points at an offer or a cell; what can be done is for the server to say.

import type { Pos } from "../generated/engine";
import type { AimId, Amount, Item, Kind, Recipe, Terrain, Verb } from "../generated/osadnik";
import { ITEMS, JOURNAL, RECIPES } from "../generated/osadnik-book";
import { nearestGap } from "./gaps";
import {
  atHand,
  cellsAround,
  distance,
  grouped,
  isOpen,
  isSame,
  lyingAt,
  massOf,
  type Open,
  openOffer,
  type Sight,
  terrainAt,
  unpacked,
} from "./kinds";

export type Lead = { offer?: Open; cell?: Pos; seeks?: Kind; terrain?: Terrain; gap?: true };
type Needs = Partial<Pick<Recipe, "tool" | "station" | "on" | "uses" | "fire" | "from_ground">>;

export const AIMS = Object.keys(JOURNAL) as AimId[];

/** Longer than any chain of recipes, of which some go round in a ring. */
const DEEPEST = 8;

/** What the moves that are no recipe need. */
const DEEDS: Partial<Record<Verb, Needs>> = {
  "place-fence": { tool: "fence" },
  "place-wall": { uses: [one("wall")] },
  "place-gate": { uses: [one("gate")] },
  "fill-water": { tool: "bucket", on: ["water"] },
  "fill-sand": { tool: "bucket", on: ["sand"] },
  feed: { fire: "needs" },
};

const leads = new WeakMap<Sight, Lead | undefined>();

/** The journal's next aim, or a goal of the level that comes before it. */
export function aimOf({ you, goals }: Sight): AimId | undefined {
  const unmet = goals.filter(({ done, times }) => done < times).map(({ aim }) => aim);
  return AIMS.find((aim) => aim === you.aim || unmet.includes(aim));
}

export function leadOf(view: Sight): Lead | undefined {
  if (!leads.has(view)) leads.set(view, view.status === "playing" ? pursue(view) : undefined);
  return leads.get(view);
}

function pursue(view: Sight): Lead | undefined {
  const aim = aimOf(view);
  if (aim === "axe") return fetchTool(view, "axe", 0);
  const verbs = aim ? JOURNAL[aim] : [];
  const offer = view.you.offers.filter(isOpen).find(({ move }) => verbs.includes(move.do));
  if (!offer) return verbs[0] && towards(view, verbs[0], 0);
  const segment = /^place-(.+)/.exec(offer.move.do)?.[1];
  return (segment && intoGap(view, segment)) || { offer };
}

function intoGap(view: Sight, segment: string): Lead | undefined {
  const gap = nearestGap(view);
  if (!gap) return undefined;
  const isThere = isSame(gap.cell, view.you.at);
  const carries = unpacked(view.you.carried).some(({ kind }) => kind === segment);
  if (carries && !isThere) return { cell: gap.cell, gap: true };
  const offer = openOffer(view, isThere ? `place-${segment}-${gap.dir}` : `take-${segment}`);
  return offer && { offer };
}

/** Once `stays` is set, something he needs is here, and he is not sent off to other piles. */
function towards(view: Sight, verb: Verb, depth: number, stays = false): Lead | undefined {
  const offer = view.you.offers.filter(isOpen).find(({ move }) => move.do === verb);
  if (offer) return { offer };
  const needs: Needs | undefined = RECIPES.find(({ id }) => id === verb) ?? DEEDS[verb];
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
    // What to carry to what is his choice; pointing would send him back and forth.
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

function fetchTool(view: Sight, tool: Kind, depth: number): Lead | undefined {
  const isTool = ({ kind }: Item): boolean => servesAs(kind, tool);
  const here = lyingAt(view, view.you.at).find(isTool);
  if (here) return { offer: openOffer(view, `take-${here.kind}`) };
  const cell = nearestPile(view, (items) => items.some(isTool));
  return cell ? { cell, seeks: tool } : make(view, tool, depth);
}

function make(view: Sight, kind: Kind, depth: number, stays = false): Lead | undefined {
  if (kind === "water") return towards(view, "fill-water", depth + 1);
  const recipe = RECIPES.find(({ gives }) => gives[0] && servesAs(gives[0].kind, kind));
  return recipe && towards(view, recipe.id, depth + 1, stays);
}

function nearestPile({ ground, you }: Sight, test: (items: Item[]) => boolean): Pos | undefined {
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
