// The documents that this browser keeps. They are in IndexedDB, since one large level would fill
// localStorage. `sync.ts` copies them to the profile.

import { createStore, get, promisifyRequest, values } from "idb-keyval";
import { readForTab, readStored, writeForTab, writeStored } from "../browser/storage";
import { me } from "../profile/me";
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
export type Row = Omit<StoredDocument, "revision"> & {
  step: Omit<Revision, "level"> & { sketch: Revision["level"] };
  /** "next" waits for this browser's first profile. A row of the first release has no owner. */
  owner?: Owner | "next";
  /** The stamp that the profile's copy had when it was last seen, and the last one that was sent. */
  synced?: string;
  sent?: string;
};

/** Either is enough: a merge changes the profile, and signing in again changes the device. */
export type Owner = { profile: string; device: string };

export type Listed = StoredDocument & { isInProfile: boolean };

const store = createStore("plansza", "drafts");
const LAST_OPEN = "draft";

function toRow({ revision: { level, ...step }, ...row }: StoredDocument): Row {
  return { ...row, step: { ...step, sketch: level } };
}

function fromRow({ step: { sketch, ...revision }, ...row }: Row): Listed {
  return { ...row, isInProfile: row.owner !== undefined, revision: { ...revision, level: sketch } };
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function ownerNow(): Owner | undefined {
  const profile = me.peek();
  return profile ? { profile: profile.id, device: profile.device } : undefined;
}

export function isOwn({ owner }: Row): boolean {
  if (owner === undefined || owner === "next") return owner === "next";
  const now = ownerNow();
  return owner.profile === now?.profile || owner.device === now?.device;
}

/** While the server can't say whose browser this is, every document is shown. */
function isShown(row: Row): boolean {
  return row.owner === undefined || me.peek() === undefined || isOwn(row);
}

export function allRows(): Promise<Row[]> {
  return values<Row>(store);
}

/** The latest first. */
export async function storedDocuments(): Promise<Listed[]> {
  return (await allRows())
    .filter(isShown)
    .map(fromRow)
    .sort((a, b) => b.saved - a.saved);
}

/** The document that this tab had open last. A new tab gets the one that any tab had open last. */
export async function lastOpenDocument(): Promise<StoredDocument | undefined> {
  const id = readForTab(LAST_OPEN) ?? readStored<string>(LAST_OPEN);
  const row = id === undefined ? undefined : await get<Row>(id, store);
  return row && isShown(row) ? fromRow(row) : undefined;
}

export function setLastOpen(id: string): void {
  writeForTab(LAST_OPEN, id);
  writeStored(LAST_OPEN, id);
}

/** Replaces the save with the stamp `over`. Returns false if another tab has saved since then. */
export function storeDocument(saved: StoredDocument, over: string): Promise<boolean> {
  return changeRow(saved.id, (old) => {
    if (!old) return { ...toRow(saved), owner: ownerNow() ?? "next" };
    return old.stamp === over ? { ...old, ...toRow(saved) } : old;
  });
}

/** Changes, adds or deletes a row in one transaction. Says whether `change` gave anything new. */
export function changeRow(id: string, change: (old?: Row) => Row | undefined): Promise<boolean> {
  return store("readwrite", async (rows) => {
    const old: Row | undefined = await promisifyRequest(rows.get(id));
    const row = change(old);
    if (row === old) return false;
    if (row) rows.put(row, id);
    else rows.delete(id);
    await promisifyRequest(rows.transaction);
    return true;
  });
}

type Content = Pick<Row, "name" | "pack" | "saved" | "step">;

/** What the profile keeps of a row. Profiles hold these, so the keys never change. */
export function toJson({ name, pack, saved, step }: Row): string {
  const bytes = step.original && new Uint8Array(step.original);
  const original = bytes && btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return JSON.stringify({ name, pack, saved, step: { ...step, original } });
}

/** Nothing, for a document that some other program has stored in the profile. */
export function fromJson(json: string): Content | undefined {
  const { name, pack, saved, step } = JSON.parse(json) ?? {};
  if (typeof step?.text !== "string") return undefined;
  const bytes = step.original && Uint8Array.from(atob(step.original), (it) => it.charCodeAt(0));
  return { name, pack, saved, step: { ...step, original: bytes?.buffer } };
}
