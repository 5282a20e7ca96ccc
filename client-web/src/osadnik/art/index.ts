import type { Sprite } from "../../board/pen";
import type { AimId, Kind, Verb } from "../../generated/osadnik";
import { ACHIEVEMENTS, RECIPES } from "../../generated/osadnik-book";
import { isConsuming } from "../view";
import { campfire } from "./figures";
import { ITEM_SPRITES } from "./items";
import { tile } from "./terrain";
import { heart, moon, sun } from "./year-figures";
import { YEAR_ITEM_SPRITES } from "./year-items";

export { drawEdge, settler } from "./figures";
export { art, artIn, tile } from "./terrain";

export const FIRE = campfire(false, false);

const SPRITES: Record<Kind, Sprite> = { ...ITEM_SPRITES, ...YEAR_ITEM_SPRITES };
const OTHER_VERBS: Partial<Record<Verb, Kind>> = {
  "fill-water": "water",
  "fill-sand": "sand",
  pour: "bucket",
  "place-wall": "wall",
  "place-fence": "fence",
  "place-gate": "gate",
  demolish: "axe",
  repair: "toolbox",
  strike: "spear",
};
const OTHER_AIMS: Partial<Record<AimId, Kind>> = {
  axe: "axe",
  house: "wall",
  journeyman: "hammer",
  enclosure: "fence",
  store: "chest",
  hunter: "pelt",
};

export function spriteOf(kind: Kind): Sprite {
  return SPRITES[kind];
}

/** What a move gives, or else what it uses. */
export function spriteOfVerb(verb: Verb): Sprite {
  const recipe = RECIPES.find(({ id }) => id === verb);
  if (verb === "feed" || recipe?.fire === "lights") return FIRE;
  if (verb === "sleep") return moon;
  if (verb === "revive") return heart;
  if (recipe?.leaves && recipe.gives.length === 0) return tile(recipe.leaves);
  const [shown] = recipe ? [...(isConsuming(recipe) ? [] : recipe.gives), ...recipe.uses] : [];
  return spriteOf(shown?.kind ?? OTHER_VERBS[verb] ?? "toolbox");
}

export function spriteOfAim(aim: AimId): Sprite {
  if (aim === "dawn" || aim === "spring") return sun;
  const [verb] = ACHIEVEMENTS[aim];
  return verb ? spriteOfVerb(verb) : spriteOf(OTHER_AIMS[aim] ?? "axe");
}
