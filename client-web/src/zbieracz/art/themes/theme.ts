import { cellNoise, type Pen, type Sprite } from "../../../board/pen";

/**
 * The look of a level's air and of its eternal walls. Everything that a player can take, push or
 * blow up looks the same in every theme, and scenery is too faint to be mistaken for any of it.
 */
export type Theme = {
  /** The colour of the air in each row. A taller board goes through them forwards and backwards. */
  air: { light: string[]; dark: string[] };
  rock(joins: number, variety: number): Sprite;
  /** Draws what is far behind a cell that holds no wall. */
  scenery(pen: Pen, column: number, row: number, around: Around): void;
};

/** Whether there is an eternal wall above a cell, and below it. */
export type Around = { ceiling: boolean; floor: boolean };

const ROWS = 14;

/** The colours of a puzzle's rows, from one `#rrggbb` to another. */
export function fading(top: string, bottom: string): string[] {
  const part = (colour: string, at: number): number =>
    Number.parseInt(colour.slice(at, at + 2), 16);
  return Array.from({ length: ROWS }, (_, row) => {
    const mix = (at: number): number =>
      Math.round(part(top, at) + ((part(bottom, at) - part(top, at)) * row) / (ROWS - 1));
    return `rgb(${[1, 3, 5].map(mix).join()})`;
  });
}

export function airAt({ air }: Theme, row: number, dark: boolean): string {
  const colours = dark ? air.dark : air.light;
  const place = Math.abs(row) % (2 * colours.length);
  return colours[Math.min(place, 2 * colours.length - 1 - place)] ?? "";
}

/** One of `choices` for one cell in `rarity`, and always the same for that cell. */
export function scatter<T>(
  choices: readonly T[],
  rarity: number,
  column: number,
  row: number,
): T | undefined {
  return choices[Math.floor(cellNoise(column, row) * choices.length * rarity)];
}
