// Keeping the browser's documents and the profile's the same. The browser's copy is always written
// first. When two devices have changed a document, both versions are kept.

import { signal } from "@preact/signals";
import type { Reason } from "../generated/engine";
import type { ListedDocument } from "../generated/server";
import { ApiError, api, deadlineFor, request } from "../net/api";
import { ensureProfile, me } from "../profile/me";
import {
  allRows,
  changeRow,
  fromJson,
  isOwn,
  newId,
  type Owner,
  ownerNow,
  type Row,
  toJson,
} from "./storage";

/** What has become of a document here, because of another device. */
export type Change =
  { kind: "replaced" | "deleted"; id: string } | { kind: "forked"; id: string; newId: string };

/** Why the last try failed. */
export const syncError = signal<Reason | undefined>(undefined);
export const lastChange = signal<Change | undefined>(undefined);

let running: Promise<unknown> = Promise.resolve();

function inTurn(work: () => Promise<void>): Promise<void> {
  const done = running.then(work);
  running = done.catch(() => {});
  return done;
}

/** It never throws: `syncError` says what went wrong. */
export function syncDocuments(): Promise<void> {
  return inTurn(async () => {
    try {
      syncError.value = await syncAll();
    } catch (thrown) {
      syncError.value = ApiError.from(thrown).reason;
    }
  });
}

/** A document that the server refuses does not stop the others. This gives the refusal. */
async function syncAll(): Promise<Reason | undefined> {
  const rows = await allRows();
  if (rows.some(({ owner }) => owner === "next")) await ensureProfile();
  const owner = ownerNow();
  if (!owner || me.peek()?.banned) return undefined;
  const list = await api<ListedDocument[]>(["me", "documents"], { signal: deadlineFor(0) });
  let refusal: Reason | undefined;
  const own = rows.filter(isOwn).map(({ id }) => id);
  const absent = list.filter(({ id }) => !rows.some((row) => row.id === id)).map(({ id }) => id);
  for (const id of [...own, ...absent]) {
    try {
      const [row, theirs] = [rows, list].map((all) => all.find((each) => each.id === id));
      await syncOne(id, owner, row as Row | undefined, theirs?.stamp);
    } catch (thrown) {
      const { status, reason } = ApiError.from(thrown);
      if (status < 402 || status >= 500) throw thrown;
      refusal = reason;
    }
  }
  return refusal;
}

/** `theirs` is the stamp of the profile's document, if it has one. */
async function syncOne(id: string, owner: Owner, row?: Row, theirs?: string): Promise<void> {
  if (!row) return download(id, owner, undefined, theirs);
  // A row that another profile of this browser has sent is new to this one.
  const isMoved = row.owner === "next" || row.owner?.profile !== owner.profile;
  if (theirs === row.stamp) {
    if (row.synced !== theirs || isMoved) await mark(id, { owner, synced: theirs });
  } else if (row.synced === row.stamp && !isMoved) {
    await (theirs ? download(id, owner, row, theirs) : remove(row));
  } else if (theirs === undefined || theirs === row.synced || theirs === row.sent) {
    await upload(row, owner, theirs);
  } else if (row.synced === row.stamp) {
    await download(id, owner, row, theirs);
  } else {
    await fork(row, owner, theirs);
  }
}

function mark(id: string, marks: Partial<Row>): Promise<boolean> {
  return changeRow(id, (row) => row && { ...row, ...marks });
}

async function upload(row: Row, owner: Owner, over?: string): Promise<void> {
  const [{ id, stamp }, body] = [row, toJson(row)];
  // If the answer is lost, this tells the device's own version from another's.
  await mark(id, { owner, synced: over, sent: stamp });
  const signal = deadlineFor(body.length);
  await request(["me", "documents", id], { method: "PUT", query: { stamp, over }, body, signal });
  await mark(id, { synced: stamp });
}

/** Replaces `old`, unless the author has changed it meanwhile. */
async function download(id: string, owner: Owner, old?: Row, stamp = ""): Promise<void> {
  const asked = { query: { stamp }, signal: AbortSignal.timeout(120_000) };
  const content = fromJson(await (await request(["me", "documents", id], asked)).text());
  if (!content) return;
  const row = { ...content, id, stamp, owner, synced: stamp };
  if (await changeRow(id, (now) => (now?.stamp === old?.stamp ? row : now)))
    lastChange.value = { kind: "replaced", id };
}

async function remove({ id, stamp }: Row): Promise<void> {
  if (await changeRow(id, (now) => (now?.stamp === stamp ? undefined : now)))
    lastChange.value = { kind: "deleted", id };
}

/** This device's version goes on under a new ID, and the other device's keeps the old one. */
async function fork(row: Row, owner: Owner, theirs: string): Promise<void> {
  const copy = { ...row, id: newId(), owner, synced: undefined, sent: undefined };
  await changeRow(copy.id, () => copy);
  lastChange.value = { kind: "forked", id: row.id, newId: copy.id };
  await download(row.id, owner, row, theirs);
  await upload(copy, owner);
}

/** Deletes a document here and in the profile. Throws an `ApiError`, and then it stays. */
export function deleteDocument(id: string): Promise<void> {
  return inTurn(async () => {
    const row = (await allRows()).find((each) => each.id === id);
    if (row?.sent ?? row?.synced) {
      const asked = { query: { stamp: row?.synced ?? row?.sent }, signal: deadlineFor(0) };
      await request(["me", "documents", id], { ...asked, method: "DELETE" });
    }
    await changeRow(id, () => undefined);
  });
}

/** Gives documents from before there were profiles to this one. */
export async function adoptDocument(id: string): Promise<void> {
  await mark(id, { owner: ownerNow() ?? "next" });
  await syncDocuments();
}

/**
 * Leaves the profile, and then deletes the copies of the documents of any profile that is not this
 * browser's. One that never reached its profile stays, hidden, unless that profile `isErased`.
 */
export function dropCopies(leave?: () => Promise<void>, isErased = false): Promise<void> {
  return inTurn(async () => {
    const before = (await allRows().catch(() => [])).filter(isOwn).map(({ id }) => id);
    await leave?.();
    if (me.peek() === undefined) return;
    for (const row of await allRows().catch(() => [])) {
      const isSafe = row.owner && !isOwn(row) && row.synced === row.stamp;
      if (isSafe || (isErased && before.includes(row.id))) await changeRow(row.id, () => undefined);
    }
  });
}
