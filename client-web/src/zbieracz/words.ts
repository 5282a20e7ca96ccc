import { translator } from "../i18n";
import type en from "./en.json";

export const t = translator<typeof en>("zbieracz");

/** Every symbol of a level file, in the order of the legend. */
export const SYMBOLS = [
  ...["E", "Z", "X", "Y", "K", "B", "I", "D", "S", "T", "N", "5", "6", "4", "1", "2", "3", "M"],
  ...["!", "_"],
] as const;

export function nameOfSymbol(symbol: string): string {
  const known = SYMBOLS.find((other) => other === symbol);
  return known ? t(`symbol.${known}`) : symbol;
}
