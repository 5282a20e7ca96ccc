import { PAD_PRESS } from "../ui/pause";

/** The buttons of the standard layout, in its order. */
const BUTTONS = [
  ...["a", "b", "x", "y", "lb", "rb", "lt", "rt", "back", "start", "ls", "rs"],
  ...["up", "down", "left", "right"],
] as const;

export type PadButton = (typeof BUTTONS)[number];

/** Handles a press. It may return a function to call on release. */
type PadHandler = (button: PadButton) => (() => void) | undefined;

const TILT = 0.6;
const POLL = 16;

const held = new Map<PadButton, (() => void) | undefined>();
let handler: PadHandler | undefined;
let polling: number | undefined;

/** Gamepads have to be polled, so that is done only while one is connected. */
export function listenToGamepads(): void {
  addEventListener("gamepadconnected", () => {
    polling ??= setInterval(poll, POLL);
  });
}

/** Sends presses to a game instead of the page, until the returned function is called. */
export function capturePad(newHandler: PadHandler): () => void {
  handler = newHandler;
  return () => {
    if (handler === newHandler) handler = undefined;
  };
}

function poll(): void {
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  const down = new Set(pads.flatMap(pressedOn));
  for (const [button, release] of held) {
    if (down.has(button)) continue;
    held.delete(button);
    release?.();
  }
  for (const button of down) {
    if (held.has(button)) continue;
    dispatchEvent(new Event(PAD_PRESS));
    const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
    held.set(button, handler && !dialog ? handler(button) : navigatePage(button, dialog));
  }
  if (pads.length === 0) {
    clearInterval(polling);
    polling = undefined;
  }
}

function pressedOn({ buttons, axes: [x = 0, y = 0] }: Gamepad): PadButton[] {
  const pressed = BUTTONS.filter((_, index) => buttons[index]?.pressed);
  if (Math.max(Math.abs(x), Math.abs(y)) < TILT) return pressed;
  if (Math.abs(x) > Math.abs(y)) return [...pressed, x < 0 ? "left" : "right"];
  return [...pressed, y < 0 ? "up" : "down"];
}

/** Directions move the focus, A presses, and B closes a dialog. */
function navigatePage(button: PadButton, dialog: HTMLDialogElement | null): undefined {
  const stops = [...(dialog ?? document).querySelectorAll<HTMLElement>("a, button:enabled")].filter(
    (stop) => stop.offsetParent,
  );
  const at = stops.indexOf(document.activeElement as HTMLElement);
  if (button === "a") stops[at]?.click();
  if (button === "b") dialog?.dispatchEvent(new Event("cancel", { cancelable: true }));
  if (button === "down" || button === "right") stops[(at + 1) % stops.length]?.focus();
  if (button === "up" || button === "left") stops.at(Math.max(at, 0) - 1)?.focus();
}
