import { type Inputs, useEffect, useRef, useState } from "preact/hooks";
import { translateReason } from "../i18n";
import { ApiError } from "../net/api";
import { toast } from "./toast";

export type Loaded<T> = { value?: T; error?: ApiError; reload: () => void };

/** Loads something, and again when `inputs` change. The old value stays until the new one is in. */
export function useLoad<T>(load: () => Promise<T>, inputs: Inputs): Loaded<T> {
  const [state, setState] = useState<Omit<Loaded<T>, "reload">>({});
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value }),
      (thrown) => wanted && setState(({ value }) => ({ value, error: ApiError.from(thrown) })),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, reloads]);
  return { ...state, reload: () => setReloads((last) => last + 1) };
}

/** Waits for some work. If it fails, shows the error in a toast and gives `undefined`. */
export async function toastFailure<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (thrown) {
    toast(translateReason(ApiError.from(thrown).reason), "bad");
    return undefined;
  }
}

/** Runs one piece of work at a time, so a double tap does it once. A failure is shown in a toast. */
export function useAction(): [isBusy: boolean, run: (work: () => Promise<unknown>) => void] {
  const [isBusy, setBusy] = useState(false);
  const running = useRef(false);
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
