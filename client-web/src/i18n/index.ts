// Each area of the client has its own en.json and pl.json, in i18next's format, and its folder's
// name is its namespace. The `code` section of any of them translates the server's codes.

import { signal } from "@preact/signals";
import i18next from "i18next";
import { readStored, writeStored } from "../browser/storage";
import type { Clock, Reason } from "../generated/engine";
import type common from "./en.json";

export type Language = "en" | "pl";
type Args = Record<string, string | number | undefined>;
type Stem<Key> = Key extends `${infer Base}_${"one" | "other"}` ? Base : Key;
type Keys<Tree> = {
  [Key in keyof Tree & string]: Tree[Key] extends string ? Stem<Key> : `${Key}.${Keys<Tree[Key]>}`;
}[keyof Tree & string];

/** A component that reads this while rendering, as `t` does, renders again when it changes. */
export const language = signal<Language>("en");

/** By path, such as `../osadnik/pl.json`. */
const CATALOGUES = import.meta.glob<object>(["../**/en.json", "../**/pl.json"], {
  import: "default",
});
/** The areas that a first visit does not need. Whatever shows one calls `loadTexts` first. */
const LOADED_LATER = ["admin", "workshop", "osadnik", "shelf", "profile", "contests"];

const areaOf = (path: string): string => /^\.\.\/(.+)\//.exec(path)?.[1] ?? "i18n";
/** A folder inside an area may have texts of its own. They load with that area's. */
const topOf = (area: string): string => area.replace(/\/.*/, "");
const ALL_AREAS = Object.keys(CATALOGUES).map(areaOf);
const areas = new Set(ALL_AREAS.filter((area) => !LOADED_LATER.includes(topOf(area))));

// Preact sets text as text, so nothing is escaped here.
i18next.init({ resources: {}, fallbackLng: false, interpolation: { escapeValue: false } });

/** Loads the language that was chosen, or else the browser's. */
export async function loadLanguage(): Promise<void> {
  const preferred = navigator.languages.find((tag) => /^(en|pl)\b/.test(tag));
  await applyLanguage(
    readStored<Language>("language") ?? (preferred?.startsWith("pl") ? "pl" : "en"),
  );
}

export async function chooseLanguage(chosen: Language): Promise<void> {
  // Loading it may reload the page, after an upgrade.
  writeStored("language", chosen);
  await applyLanguage(chosen);
}

/** Loads the texts of these areas, or else of all, now and after each change of language. */
export async function loadTexts(wanted = ALL_AREAS): Promise<void> {
  for (const area of ALL_AREAS) if (wanted.includes(topOf(area))) areas.add(area);
  await loadAreas(language.peek());
}

async function applyLanguage(chosen: Language): Promise<void> {
  // An area may be added meanwhile.
  for (let loaded = 0; loaded < areas.size; ) loaded = await loadAreas(chosen);
  document.documentElement.lang = chosen;
  language.value = chosen;
}

/** Gives the number of areas that it has loaded. */
async function loadAreas(chosen: Language): Promise<number> {
  const needed = Object.entries(CATALOGUES).filter(
    ([path]) => path.endsWith(`/${chosen}.json`) && areas.has(areaOf(path)),
  );
  const { size } = areas;
  await Promise.all(
    needed.map(async ([path, load]) =>
      i18next.addResourceBundle(chosen, areaOf(path), await load()),
    ),
  );
  return size;
}

function translate(ns: string | string[], key: string, args: Args): string {
  return i18next.t(key, { ...args, lng: language.value, ns });
}

/** The texts of an area: `const t = translator<typeof en>("osadnik")`. `count` picks the plural. */
export function translator<Catalogue>(area: string): (key: Keys<Catalogue>, args?: Args) => string {
  return (key, args = {}) => translate(area, key, args);
}

/** The texts that all areas share. */
export const t = translator<typeof common>("i18n");

/** A refusal, error or warning of the server, as a sentence in the player's language. */
export function translateReason({ code, args, message }: Reason): string {
  const key = `code.${code}`;
  // A text whose key ends in `_WHY` is preferred, if the reason has such an arg.
  const sentence = translate([...areas], key, { ...args, context: args.why });
  // A server that is newer than this page may send codes that have no translation here.
  return sentence === key ? message : sentence;
}

export function titleOf(level: { title: string; title_pl?: string | null }): string {
  return (language.value === "pl" && level.title_pl) || level.title;
}

type Hinted = { pack?: string | null; name: string; hint?: string | null; hint_pl?: string | null };

/**
 * A level's hint. A built-in hint that is true only turn by turn has a replacement in the catalogue.
 * Changing the level's file instead would make a new version of it, with empty rankings.
 */
export function hintOf(level: Hinted, clock?: Clock): string {
  const key = `realtime-hints.${level.pack}/${level.name}`;
  const isReplaced =
    clock === "realtime" && i18next.exists(key, { lng: language.value, ns: [...areas] });
  if (isReplaced) return translate([...areas], key, {});
  return (language.value === "pl" && level.hint_pl) || level.hint || "";
}

export function dateOf(unixSeconds: number): string {
  return new Date(unixSeconds * 1000).toLocaleDateString(language.value, { dateStyle: "medium" });
}
