// What this browser remembers, but its present user has said is not his. It is hidden from him, and
// kept for whoever comes next.

import { stored } from "../browser/storage";

/** The IDs of sessions and of replays. */
export const disowned = stored<(string | null)[]>("disowned", []);

export function isDisowned(id: string | null): boolean {
  return disowned.value.includes(id);
}
