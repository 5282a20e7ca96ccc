// The drafts that this browser keeps. They are in IndexedDB, since one large level would fill
// localStorage.

import { createStore, del, get, update, values } from "idb-keyval";
import { readStored, writeStored } from "../browser/storage";
import type { Sketch } from "../generated/engine";
import type { GameKind } from "../generated/server";

/** A level at one moment of its editing. */
export type Step = {
  game: GameKind;
  text: string;
  /** Null while the text is too broken to be drawn. */
  sketch: Sketch | null;
  /** The one that was changed, until the server has made the other match. */
  ahead?: "text" | "picture";
  /** The bytes of an opened file, for as long as nothing in it is changed. */
  original?: ArrayBuffer;
};

export type Kept = {
  id: string;
  /** New with each save, so that a tab can tell whether another has saved since. */
  stamp: string;
  /** In Unix seconds. */
  saved: number;
  name: string;
  pack: string;
  step: Step;
};

const store = createStore("plansza", "drafts");

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** The latest first. */
export async function keptDrafts(): Promise<Kept[]> {
  return (await values<Kept>(store)).sort((a, b) => b.saved - a.saved);
}

/** The draft that was open last. */
export async function latestDraft(): Promise<Kept | undefined> {
  const id = readStored<string>("draft");
  return id === undefined ? undefined : get<Kept>(id, store);
}

export function markLatest(id: string): void {
  writeStored("draft", id);
}

/** Stores a draft over the save stamped `over`. Says no if another tab's save is there instead. */
export async function keepDraft(draft: Kept, over: string): Promise<boolean> {
  let isOurs = true;
  const replace = (old?: Kept): Kept => {
    isOurs = !old || old.stamp === over;
    return isOurs || !old ? draft : old;
  };
  await update(draft.id, replace, store);
  return isOurs;
}

export function discardDraft(id: string): Promise<void> {
  return del(id, store);
}
