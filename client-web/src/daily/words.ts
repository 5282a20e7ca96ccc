import { language, translator } from "../i18n";
import { dayOf } from "./dates";
import type en from "./en.json";

export const t = translator<typeof en>("daily");

/** By default such as "Sunday 27 December". */
export function inWords(
  date: string,
  parts: Intl.DateTimeFormatOptions = { weekday: "long", day: "numeric", month: "long" },
): string {
  return dayOf(date).toLocaleDateString(language.value, parts);
}
