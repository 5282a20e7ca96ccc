// When the documents are synchronised with the profile, and what that does to the open one.

import { effect, signal } from "@preact/signals";
import { me, refreshMe } from "../profile/me";
import { toast } from "../ui/toast";
import { OpenDocument, openDocument } from "./open-document";
import { storedDocuments } from "./storage";
import { dropCopies, lastChange, syncDocuments, syncError } from "./sync";
import { t } from "./words";

/** In milliseconds: after a change, and after a failure. */
const [SYNC_DELAY, RETRY_DELAY] = [1500, 15_000];
/** A large document waits longer, since each copy counts towards what an address may store. */
const CHARACTERS_PER_MS = 100;

/** Counts the synchronisations that have ended. */
export const syncs = signal(0);
let timer: number | undefined;

/** Another tab may have changed whose browser this is, so that is asked first. */
export async function syncNow(): Promise<void> {
  await refreshMe().catch(() => {});
  await dropCopies();
  await sync();
}

async function sync(): Promise<void> {
  clearTimeout(timer);
  await syncDocuments();
  syncs.value++;
  if (syncError.peek()) timer = setTimeout(syncNow, RETRY_DELAY);
}

effect(() => {
  const doc = openDocument.value;
  if (doc?.storage.value !== "saved") return;
  clearTimeout(timer);
  timer = setTimeout(sync, SYNC_DELAY + doc.revision.peek().text.length / CHARACTERS_PER_MS);
});
// Leaving the tab sends the last change, and coming back brings those of other devices.
document.addEventListener("visibilitychange", syncNow);
addEventListener("online", syncNow);

let device = me.peek()?.device;
me.subscribe((profile) => {
  if (device && device !== profile?.device) openDocument.value = undefined;
  device = profile?.device;
});

lastChange.subscribe(async (change) => {
  const doc = openDocument.peek();
  if (change?.kind === "forked") toast(t("documents.both-kept"));
  if (!change || doc?.id.peek() !== change.id) return;
  if (change.kind === "forked") {
    doc.id.value = change.newId;
    return;
  }
  const changes = doc.changes.peek();
  const stored = (await storedDocuments()).find(({ id }) => id === change.id);
  // If the author has just changed it, saving that keeps it as a second document.
  if (openDocument.peek() !== doc || doc.changes.peek() !== changes) return;
  openDocument.value = stored && new OpenDocument(stored);
  toast(t(`documents.${change.kind}-elsewhere`));
});
