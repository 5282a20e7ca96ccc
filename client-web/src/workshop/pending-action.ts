// An action that needs the server, such as "Try it". During an outage it waits, and goes on when
// the server is back. Changing the level or leaving the editor cancels it.

import { signal } from "@preact/signals";
import { translateReason } from "../i18n";
import { ApiError } from "../net/api";
import { toast } from "../ui/toast";
import { DELAY_NOTICE, type OpenDocument, RETRY_DELAY } from "./open-document";

/** The label of the action that is taking long. */
export const delayedAction = signal<string | undefined>(undefined);

let running: { label: string; controller: AbortController } | undefined;

export function cancelAction(): void {
  running?.controller.abort();
  [running, delayedAction.value] = [undefined, undefined];
}

/** Checks the document and then does the work, which should stop once `cancelled` is aborted. */
export async function runAction(
  doc: OpenDocument,
  label: string,
  work: (cancelled: AbortSignal) => unknown,
): Promise<void> {
  if (running?.label === label) return;
  cancelAction();
  const [controller, changes] = [new AbortController(), doc.changes.peek()];
  const cancelled = controller.signal;
  running = { label, controller };
  const notice = setTimeout(() => (delayedAction.value = label), DELAY_NOTICE);
  const unsubscribe = doc.changes.subscribe((now) => now !== changes && cancelAction());
  cancelled.addEventListener("abort", () => {
    clearTimeout(notice);
    unsubscribe();
  });

  while (!cancelled.aborted) {
    try {
      await doc.check();
      if (!cancelled.aborted) await work(cancelled);
      break;
    } catch (thrown) {
      if (cancelled.aborted) return;
      const { status, reason } = ApiError.from(thrown);
      const isOutage = status === 0 || (reason.code === "http-status" && status >= 500);
      if (!isOutage) {
        toast(translateReason(reason), "bad");
        break;
      }
      // The next check tells the author that the server can't be reached.
      doc.recheck();
      await new Promise((done) => setTimeout(done, RETRY_DELAY));
    }
  }
  if (!cancelled.aborted) cancelAction();
}
