// The profile of whoever uses this browser. Its key is in a cookie that scripts can't read.

import { signal } from "@preact/signals";
import { nickname } from "../browser/settings";
import type { Me } from "../generated/server";
import { api, request } from "../net/api";

/** Null if the browser has none, and undefined until the server has said. */
export const me = signal<Me | null | undefined>(undefined);

export async function refreshMe(): Promise<Me | null> {
  me.value = await api<Me | null>(["cookie"]);
  return me.value;
}

/** Call it before a route that needs a profile. Throws an `ApiError`. */
export async function ensureProfile(): Promise<void> {
  if (me.peek() || (await refreshMe())) return;
  await request(["profiles"], { json: { nickname: nickname.peek() } });
  await refreshMe();
}
