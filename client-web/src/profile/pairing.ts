import type { NewCode, Paired } from "../generated/server";
import { api, deadlineFor, request } from "../net/api";
import { refreshMe } from "./me";

/** Throws an `ApiError`, as do the others here. */
export function newCode(kind: "pairings" | "recovery"): Promise<NewCode> {
  return api(["me", kind], { method: "POST", signal: deadlineFor(0) });
}

/** The key that a code has given, for another try if the cookie could not be set. */
let taken: { code: string; key?: string } | undefined;

/** Makes this browser a device of the code's profile. Without `merge`, it leaves its own. */
export async function pair(code: string, merge = false): Promise<void> {
  if (taken?.code !== code) {
    const asked = { json: { merge }, signal: deadlineFor(0) };
    taken = { code, key: (await api<Paired>(["pairings", code], asked)).key };
  }
  const token = taken.key;
  if (token) await request(["cookie"], { method: "PUT", token, signal: deadlineFor(0) });
  await refreshMe();
  taken = undefined;
}
