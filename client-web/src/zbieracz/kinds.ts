import type { Event, Move, Scene, You } from "../generated/zbieracz";
import { words } from "../i18n";
import type en from "./en.json";

export type Zbieracz = { you: You; scene: Scene; event: Event; move: Move };

export const t = words<typeof en>("zbieracz");

/** Every symbol of a level file, in the order of the legend. */
export const SYMBOLS = [
  ...["E", "Z", "X", "Y", "K", "B", "I", "D", "S", "T", "N", "5", "6", "4", "1", "2", "3", "M"],
  ...["!", "_"],
] as const;

export function nameOfSymbol(symbol: string): string {
  const known = SYMBOLS.find((other) => other === symbol);
  return known ? t(`symbol.${known}`) : symbol;
}
