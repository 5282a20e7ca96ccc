// The profile of whoever uses this browser, and his nickname. Its key is in a cookie that scripts can't read.

import { computed, signal } from "@preact/signals";
import { route } from "../browser/router";
import { stored } from "../browser/storage";
import type { Me } from "../generated/server";
import { api, deadlineFor, request } from "../net/api";

/** Null if the browser has none, and undefined until the server has said. */
export const me = signal<Me | null | undefined>(undefined);
/** What was typed before there was a profile. The next profile takes it. */
export const firstNickname = stored("nickname", "");

/** The numbers of the last request that was sent, and of the last whose answer was used. */
let [asked, used] = [0, 0];
let creating: Promise<void> | undefined;

/** Asks the server again. Throws an `ApiError`. */
export async function refreshMe(): Promise<Me | null> {
  const number = ++asked;
  const answer = await api<Me | null>(["cookie"], { signal: deadlineFor(0) });
  if (number > used) [used, me.value] = [number, answer];
  return answer;
}

/** For when the page can do with what it knows. */
export function refreshMeSoon(): void {
  refreshMe().catch(() => {});
}

/** Call it before a route that needs a profile or shows his nickname. Throws an `ApiError`. */
export function ensureProfile(): Promise<void> {
  if (me.peek()) return saveNickname();
  creating ??= create().finally(() => {
    creating = undefined;
  });
  return creating;
}

/** If another tab has made a profile meanwhile, the server leaves the cookie as it is. */
async function create(): Promise<void> {
  const json = { nickname: firstNickname.peek() };
  await request(["profiles"], { json, signal: deadlineFor(0) });
  // A browser that refuses cookies still has no profile.
  if (await refreshMe()) firstNickname.value = "";
}

/** Keeps `me` up to date with games, other tabs and devices. Resolves once it is known, or after a second. */
export function followProfile(): Promise<unknown> {
  document.addEventListener("visibilitychange", () => document.hidden || refreshMeSoon());
  addEventListener("focus", refreshMeSoon);
  route.subscribe(() => asked > 0 && refreshMeSoon());
  const patience = new Promise((resolve) => setTimeout(resolve, 1000));
  return Promise.race([refreshMe().catch(() => {}), patience]);
}

/** What has been typed, until the server has it. */
const unsaved = signal<string | undefined>(undefined);
let saving: Promise<unknown> = Promise.resolve();

export const nickname = computed(() => unsaved.value ?? me.value?.nickname ?? firstNickname.value);

export function typeNickname(text: string): void {
  if (me.peek()) unsaved.value = text;
  else firstNickname.value = text;
}

/** Renames the profile, if something was typed. Throws an `ApiError`. */
export function saveNickname(): Promise<void> {
  const saved = saving.then(save);
  saving = saved.catch(() => {});
  return saved;
}

async function save(): Promise<void> {
  const typed = unsaved.peek();
  if (typed === undefined) return;
  try {
    await request(["me"], { method: "PATCH", json: { nickname: typed }, signal: deadlineFor(0) });
    await refreshMe();
  } finally {
    if (unsaved.peek() === typed) unsaved.value = undefined;
  }
}
