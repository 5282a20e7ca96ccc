import { type Signal, signal } from "@preact/signals";

const PREFIX = "plansza.";

/** What this browser keeps under a key. Storage may be forbidden or full, which is no error. */
export function readStored<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value, or removes the key if the value is `undefined`. Returns whether that worked. */
export function writeStored(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A signal that survives a reload, and is the same in every tab. Make it once, in a module. */
export function stored<T>(key: string, initial: T): Signal<T> {
  let saved = readStored<T>(key) ?? initial;
  const state = signal(saved);
  state.subscribe((value) => {
    if (value !== saved) writeStored(key, value);
    saved = value;
  });
  addEventListener("storage", (event) => {
    if (event.key !== PREFIX + key) return;
    saved = readStored<T>(key) ?? initial;
    state.value = saved;
  });
  return state;
}

/** What this tab keeps under a key. It survives a reload, and is gone when the tab closes. */
export function readForTab(key: string): string | undefined {
  try {
    return sessionStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a text for this tab, or removes the key if the text is `undefined`. */
export function writeForTab(key: string, text: string | undefined): void {
  try {
    if (text === undefined) sessionStorage.removeItem(PREFIX + key);
    else sessionStorage.setItem(PREFIX + key, text);
  } catch {
    // Storage is forbidden, so the text is lost at the next reload.
  }
}
