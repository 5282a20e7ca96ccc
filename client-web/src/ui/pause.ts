import { useLayoutEffect, useState } from "preact/hooks";

/** In milliseconds. It is longer than the time between two taps of someone who keeps tapping. */
const PAUSE = 600;
/** Browsers have no event for a gamepad's buttons, so the code that polls them sends this one. */
export const PAD_PRESS = "padpress";

/** If `enabled`, it is true until no key, button or screen has been pressed for a moment. */
export function useWaitForPause(enabled: boolean, pause = PAUSE): boolean {
  const [waiting, setWaiting] = useState(enabled);
  useLayoutEffect(() => {
    if (!waiting) return;
    let timer: number | undefined;
    function restart(): void {
      clearTimeout(timer);
      timer = setTimeout(() => setWaiting(false), pause);
    }
    restart();
    const listening = new AbortController();
    for (const type of ["keydown", "pointerdown", PAD_PRESS]) {
      addEventListener(type, restart, { capture: true, signal: listening.signal });
    }
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [waiting]);
  return waiting;
}
