// The documents that this browser keeps. They are in IndexedDB, since one large level would fill
// localStorage.

import { createStore, del, get, update, values } from "idb-keyval";
import { readForTab, readStored, writeForTab, writeStored } from "../browser/storage";
import type { Revision } from "./revision";

export type StoredDocument = {
  id: string;
  /** New with each save, so that a tab can tell whether another has saved since. */
  stamp: string;
  /** In Unix seconds. */
  saved: number;
  name: string;
  pack: string;
  revision: Revision;
};

/** A document under its stored keys. Browsers hold these, so they never change. */
type Row = Omit<StoredDocument, "revision"> & {
  step: Omit<Revision, "level"> & { sketch: Revision["level"] };
};

const store = createStore("plansza", "drafts");
const LAST_OPEN = "draft";

function toRow({ revision: { level, ...step }, ...row }: StoredDocument): Row {
  return { ...row, step: { ...step, sketch: level } };
}

function fromRow({ step: { sketch, ...revision }, ...row }: Row): StoredDocument {
  return { ...row, revision: { ...revision, level: sketch } };
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** The latest first. */
export async function storedDocuments(): Promise<StoredDocument[]> {
  return (await values<Row>(store)).map(fromRow).sort((a, b) => b.saved - a.saved);
}

/** The document that this tab had open last. A new tab gets the one that any tab had open last. */
export async function lastOpenDocument(): Promise<StoredDocument | undefined> {
  const id = readForTab(LAST_OPEN) ?? readStored<string>(LAST_OPEN);
  const row = id === undefined ? undefined : await get<Row>(id, store);
  return row && fromRow(row);
}

export function setLastOpen(id: string): void {
  writeForTab(LAST_OPEN, id);
  writeStored(LAST_OPEN, id);
}

/** Replaces the save with the stamp `over`. Returns false if another tab has saved since then. */
export async function storeDocument(saved: StoredDocument, over: string): Promise<boolean> {
  let isOurs = true;
  const replace = (old?: Row): Row => {
    isOurs = !old || old.stamp === over;
    return isOurs || !old ? toRow(saved) : old;
  };
  await update(saved.id, replace, store);
  return isOurs;
}

export function deleteDocument(id: string): Promise<void> {
  return del(id, store);
}
