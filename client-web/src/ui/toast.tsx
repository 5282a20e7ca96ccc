import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const shown = signal<{ text: string; tone: "good" | "bad" } | undefined>(undefined);
let timer: number | undefined;

/** Shows a message at the bottom of the page, for long enough to read it. */
export function toast(text: string, tone: "good" | "bad" = "good"): void {
  shown.value = { text, tone };
  clearTimeout(timer);
  timer = setTimeout(() => (shown.value = undefined), 2500 + text.length * 60);
}

export function Toasts(): JSX.Element {
  const layer = useRef<HTMLDivElement>(null);
  const current = shown.value;
  useLayoutEffect(() => (layer.current ? raiseAboveDialogs(layer.current) : undefined), [current]);
  return (
    <div ref={layer} class="toasts" popover="manual" role="status">
      {current && <p class={`note ${current.tone}`}>{current.text}</p>}
    </div>
  );
}

/** Returns a function that undoes it, if that is needed. */
function raiseAboveDialogs(layer: HTMLElement): (() => void) | undefined {
  if (typeof layer.togglePopover === "function") {
    layer.togglePopover(false);
    layer.togglePopover(true);
    return undefined;
  }
  // Before Firefox 125 and Safari 17, only a dialog's own children can be drawn over it.
  const copy = layer.cloneNode(true) as HTMLElement;
  copy.removeAttribute("popover");
  [...document.querySelectorAll("dialog[open]")].at(-1)?.append(copy);
  return () => copy.remove();
}
