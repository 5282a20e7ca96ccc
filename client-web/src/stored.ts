import { type Signal, signal } from "@preact/signals";

const PREFIX = "plansza.";

/** What this browser keeps under a key. Storage may be forbidden or full; play goes on without. */
export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a value, or forgets the key if there is none. Says whether that worked. */
export function keep(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A signal that outlives the page, and is the same in every tab. Make it once, in a module. */
export function stored<T>(key: string, initial: T): Signal<T> {
  let saved = recall<T>(key) ?? initial;
  const state = signal(saved);
  state.subscribe((value) => {
    if (value !== saved) keep(key, value);
    saved = value;
  });
  addEventListener("storage", (event) => {
    if (event.key !== PREFIX + key) return;
    saved = recall<T>(key) ?? initial;
    state.value = saved;
  });
  return state;
}
