import { cave } from "./cave";
import { forest } from "./forest";
import { forge } from "./forge";
import { glacier } from "./glacier";
import { ruins } from "./ruins";
import { sky } from "./sky";
import type { Theme } from "./theme";

const THEMES = { cave, ruins, glacier, forge, forest, sky };

export type ThemeName = keyof typeof THEMES;

export const THEME_NAMES = Object.keys(THEMES) as ThemeName[];

/** What a `# theme:` comment means. In an older file it may say anything. */
export function themeName(comment?: string | null): ThemeName {
  return THEME_NAMES.find((name) => name === comment?.toLowerCase()) ?? "cave";
}

export function themeOf(comment?: string | null): Theme {
  return THEMES[themeName(comment)];
}
