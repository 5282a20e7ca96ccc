// Names of things and moves. Polish declines its nouns, so each kind has three forms.

import type { Amount, Dir, Kind, Verb } from "../generated/osadnik";
import { ITEMS } from "../generated/osadnik-book";
import { language, translator } from "../i18n";
import type en from "./en.json";

export const t = translator<typeof en>("osadnik");

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The forms of a kind's name, as args for a sentence. Each language uses the one it needs. */
export function forms(kind: Kind): Record<"kind" | "object" | "lots", string> {
  return { kind: t(`kind.${kind}`), object: t(`object.${kind}`), lots: t(`lots.${kind}`) };
}

export function decimal(number: number, digits = 6): string {
  return number.toLocaleString(language.value, {
    maximumFractionDigits: digits,
    useGrouping: false,
  });
}

export function kilograms(kg: number): string {
  return `${decimal(kg)}\u00a0kg`;
}

export function amountOf({ kind, kg }: Amount): string {
  const { form, mass } = ITEMS[kind];
  if (form !== "whole") return t("amount.mass", { ...forms(kind), kg: kilograms(kg) });
  const number = Math.round(kg / mass);
  return number === 1 ? t(`kind.${kind}`) : t("amount.many", { ...forms(kind), number });
}

export function listOf(texts: string[]): string {
  return new Intl.ListFormat(language.value).format(texts);
}

/** What a move is about. */
export type Subject = { verb: Verb; kind?: Kind; into?: Kind; dir?: Dir };

export function labelOf({ verb, kind, into, dir }: Subject): string {
  if (into === "bucket" || into === "chest" || into === "flask") return t(`into.${into}`);
  const name = kind && isAimed(verb) ? t(`on.${verb}`, forms(kind)) : t(`do.${verb}`);
  return dir ? t(verb === "go" ? `go.${dir}` : `side.${dir}`, { name }) : name;
}

function isAimed(verb: string): verb is keyof typeof en.on {
  return ["take", "drop", "feed", "repair", "pour", "fill-water", "fill-sand", "demolish"].includes(
    verb,
  );
}
