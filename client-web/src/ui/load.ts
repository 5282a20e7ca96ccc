import { type Inputs, useEffect, useState } from "preact/hooks";
import { word } from "../i18n";
import { ApiError } from "../net/api";
import { toast } from "./toast";

export type Loaded<T> = { value?: T; error?: ApiError; reload: () => void };

/** Loads something, and again when `inputs` change. The old value stays until the new one is in. */
export function useLoad<T>(load: () => Promise<T>, inputs: Inputs): Loaded<T> {
  const [state, setState] = useState<Omit<Loaded<T>, "reload">>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value }),
      (thrown) => wanted && setState(({ value }) => ({ value, error: ApiError.from(thrown) })),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, round]);
  return { ...state, reload: () => setRound((last) => last + 1) };
}

/** Does something that the player asked for, and tells him if it fails. */
export async function attempt<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (thrown) {
    toast(word(ApiError.from(thrown).reason), "bad");
    return undefined;
  }
}
