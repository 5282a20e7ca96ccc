import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Clock } from "../generated/engine";
import { stored } from "./storage";

export const clock = stored<Clock>("clock", "turns");
export const muted = stored("muted", false);

/** The player has asked for less motion. */
export const reducedMotion = media("(prefers-reduced-motion: reduce)");

const systemIsDark = media("(prefers-color-scheme: dark)");
const chosenDark = stored<boolean | null>("dark", null);
export const dark = computed(() => chosenDark.value ?? systemIsDark.value);

/** Switching to the system's current theme makes the page follow the system again. */
export function switchTheme(): void {
  chosenDark.value = dark.value === systemIsDark.value ? !dark.value : null;
}

effect(() => {
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
});

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}
