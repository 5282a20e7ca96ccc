import { translator } from "../i18n";
import type en from "./en.json";

export const t = translator<typeof en>("admin");

/** The first few names of a list. */
export function some(names: string[]): string {
  return names.slice(0, 8).join(", ") + (names.length > 8 ? "…" : "");
}
