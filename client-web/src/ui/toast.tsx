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
  // Opening it afresh puts it above any dialog.
  useLayoutEffect(() => {
    layer.current?.togglePopover(false);
    layer.current?.togglePopover(true);
  }, [current]);
  return (
    <div ref={layer} class="toasts" popover="manual" role="status">
      {current && <p class={`note ${current.tone}`}>{current.text}</p>}
    </div>
  );
}
