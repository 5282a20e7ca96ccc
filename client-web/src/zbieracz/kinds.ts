import type { Event, Move, Scene, You } from "../generated/zbieracz";
import { words } from "../i18n";
import type en from "./en.json";

export type Zbieracz = { you: You; scene: Scene; event: Event; move: Move };

export const t = words<typeof en>("zbieracz");

/** Every symbol of a level file, in the order of the legend. */
export const SYMBOLS = [
  ...["E", "1", "2", "3", "4", "5", "6", "N", "T", "K", "B", "I", "D", "S", "M"],
  ...["X", "Z", "Y", "!", "_"],
] as const;

export function nameOfSymbol(symbol: string): string {
  const known = SYMBOLS.find((other) => other === symbol);
  return known ? t(`symbol.${known}`) : symbol;
}
