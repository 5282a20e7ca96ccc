// Keys and gamepad buttons press the buttons of the screen, so all three do the same.

import type { PadButton } from "../../controls/gamepad";
import { belongsToPage } from "../../controls/input";

/** In milliseconds. Someone who keeps pressing the gold button waits for each piece of work. */
export const PAUSE = 1500;

/** On a slow line a menu takes a moment to show. A key that is meant for it presses nothing else. */
function press(selector: string): void {
  document.querySelector<HTMLElement>(`.osadnik:not(.has-panel) ${selector}`)?.click();
}

/** A letter or a digit presses the button that names it, and Enter the gold button. */
export function pressByKey(event: KeyboardEvent): void {
  const { code, ctrlKey, metaKey, altKey, repeat } = event;
  if (ctrlKey || metaKey || altKey || repeat || belongsToPage(event)) return;
  const key = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const selector = code === "Enter" ? ".gold-button" : `[aria-keyshortcuts="${key}"]`;
  if (!document.querySelector(selector)) return;
  // The key must not also be typed into the panel that it opens.
  event.preventDefault();
  press(selector);
}

/** The bumpers go through the buttons. A presses one, or else the gold one; B leaves them. */
export function pressByPad(button: PadButton): void {
  const all = document.querySelectorAll<HTMLElement>(".osadnik button:enabled");
  const inDock = (stop: HTMLElement): number => Number(stop.closest(".dock") !== null);
  const stops = [...all].filter((stop) => stop.offsetParent).sort((a, b) => inDock(b) - inDock(a));
  const at = stops.indexOf(document.activeElement as HTMLElement);
  if (button === "rb") stops[(at + 1) % stops.length]?.focus();
  if (button === "lb") stops.at(Math.max(at, 0) - 1)?.focus();
  if (button === "b") stops[at]?.blur();
  if (button === "x") press('[aria-keyshortcuts="E"]');
  if (button === "a" && at >= 0) stops[at]?.click();
  else if (button === "a") press(".gold-button");
}
