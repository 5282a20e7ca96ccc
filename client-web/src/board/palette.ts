// One palette for every game's art. Each colour comes as [shade, body, light].

export type Tones = readonly [shade: string, body: string, light: string];

/** Every outline. */
export const INK = "#2b2140";
export const WHITE = "#fffaf0";

export const RED: Tones = ["#b3264a", "#ee4b5a", "#ff9a94"];
export const ORANGE: Tones = ["#c25a28", "#f08a3c", "#ffbd7a"];
export const GOLD: Tones = ["#e0951c", "#ffc53d", "#ffeb99"];
export const GREEN: Tones = ["#2f8a4c", "#5fc25a", "#b0e87c"];
export const ICE: Tones = ["#5cc3de", "#bff4ff", "#ffffff"];
export const BLUE: Tones = ["#2748b8", "#3f7df2", "#9cc6ff"];
export const PURPLE: Tones = ["#6a3aa8", "#a065e0", "#d9b3ff"];
export const BRICK: Tones = ["#8c3f3a", "#cf6a4c", "#ee9a6e"];
export const WOOD: Tones = ["#6e4230", "#a96c3f", "#dba566"];
export const SLATE: Tones = ["#4a527f", "#626d9e", "#8592c0"];
export const STONE: Tones = ["#857c8c", "#b9b0b5", "#e6dfda"];
export const IRON: Tones = ["#3a3554", "#5b5679", "#a9a5c4"];
export const SKIN: Tones = ["#e59a72", "#ffcfa3", "#ffe6cc"];

const PLAYERS = [
  "#ffc53d",
  "#4fb3ff",
  "#ff7eb0",
  "#6fdc8c",
  "#c39bff",
  "#ff914d",
  "#4fe0d4",
  "#f4f0ff",
];

/** A player's `colour`. Text in `INK` is readable on each. */
export function playerColour(colour: number): string {
  return PLAYERS[colour % PLAYERS.length] ?? WHITE;
}
