import { useRef, useState } from "preact/hooks";
import { toastFailure } from "../../ui/load";

/** Runs work unless earlier work is still running, as after a double tap. A failure is shown. */
export function useOneAtATime(): [isBusy: boolean, run: (work: () => Promise<unknown>) => void] {
  const running = useRef(false);
  const [isBusy, setBusy] = useState(false);
  async function run(work: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    await toastFailure(work());
    running.current = false;
    setBusy(false);
  }
  return [isBusy, run];
}
