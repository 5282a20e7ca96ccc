// The ways in which a browser leaves its profile. Each throws an `ApiError`.

import type { NewCode } from "../../generated/server";
import { api, deadlineFor, request } from "../../net/api";
import { firstNickname, refreshMe } from "../../profile/me";
import { pair } from "../../profile/pairing";
// It forgets the profile's games when `me` changes.
import "../../sessions/history";

/** The editor's drafts go to the profile first, and their copies leave the browser afterwards. */
async function leave(how: () => Promise<unknown>, { isErased = false } = {}): Promise<void> {
  const { dropCopies, syncDocuments } = await import("../../workshop/sync");
  if (!isErased) await syncDocuments();
  await dropCopies(async () => {
    await how();
    firstNickname.value = "";
    await refreshMe();
  }, isErased);
}

/** Gives a pairing code that undoes it. */
export async function signOut(): Promise<string | undefined> {
  let wayBack: string | undefined;
  await leave(async () => {
    const asked = { method: "DELETE", signal: deadlineFor(0) } as const;
    wayBack = (await api<NewCode | null>(["cookie"], asked))?.code;
  });
  return wayBack;
}

export function erase(): Promise<void> {
  return leave(() => request(["me"], { method: "DELETE" }), { isErased: true });
}

export function switchProfile(code: string, merge: boolean): Promise<void> {
  return leave(() => pair(code, merge));
}
