// The crafting menu's entries, and finding them by any word that it prints.

import type { Deed, Recipe, Verb } from "../../generated/osadnik";
import { RECIPES } from "../../generated/osadnik-book";
import { isConsuming } from "../view";
import { capital, t } from "../words";
import { formulaOf } from "./formula";

/** The moves that are not recipes, but that a player will look for among them. */
const DEEDS = ["fill-water", "repair", "feed", "place-wall"] as const satisfies Deed[];

export type Entry = { id: Verb; chapter: string; recipe?: Recipe; how?: string };

/** In an order that depends only on the level, so that each entry keeps its place. */
export function entriesOf(isYear: boolean): Entry[] {
  const recipes = RECIPES.filter(({ year }) => isYear || !year);
  const other = t("chapter.other");
  const entries = [
    ...DEEDS.map((id) => ({ id, chapter: other, how: t(`deed.${id}`) })),
    ...recipes.map((recipe) => ({ id: recipe.id, chapter: chapterOf(recipe), recipe })),
  ];
  return entries.sort((a, b) => Number(a.chapter === other) - Number(b.chapter === other));
}

function chapterOf(recipe: Recipe): string {
  if (isConsuming(recipe)) return t("chapter.use");
  if (recipe.skill) return capital(t(`skill.${recipe.skill}`));
  if (recipe.leaves) return capital(t(recipe.year ? "skill.farming" : "skill.herbalism"));
  return t("chapter.other");
}

/** Whether every word that is sought is in the entry, whatever its accents and letter case. */
export function matches({ id, chapter, recipe, how }: Entry, sought: string): boolean {
  const printed = recipe ? Object.values(formulaOf(recipe)).flat() : [];
  const names = printed.flatMap(({ kind }) =>
    kind ? [t(`kind.${kind}`), t(`lots.${kind}`), t(`object.${kind}`)] : [],
  );
  const text = plain(
    [t(`do.${id}`), chapter, how, ...printed.map(({ text }) => text), ...names].join(" "),
  );
  return plain(sought)
    .split(/\s+/)
    .every((word) => text.includes(word) || hasStem(text, word));
}

/** Polish changes a word's last letter: "żelazo" must find "sztaba żelaza". */
function hasStem(text: string, word: string): boolean {
  return (
    word.length > 4 &&
    new RegExp(`\\b${word.slice(0, -1).replace(/\W/g, "\\$&")}[aeiouy]?\\b`).test(text)
  );
}

function plain(text: string): string {
  // Unlike the other Polish letters, "ł" is not a plain letter with a mark.
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ł", "l");
}
