import { route } from "../browser/router";
import type { NewDraft } from "../generated/server";
import { api, deadlineFor, formOf } from "../net/api";
import { tried } from "../sessions/history";
import { startGame } from "../sessions/start";
import type { OpenDocument } from "./open-document";
import { t } from "./words";

/** Puts the level up as a draft, and gives the draft's ID. Throws an `ApiError`. */
export async function uploadDraft(doc: OpenDocument, cancelled?: AbortSignal): Promise<string> {
  const file = await doc.file();
  // A draft is found by its link, so a name that can't be published need not stop it.
  const body = formOf([doc.nameError.peek() ? new File([file], t("untitled")) : file]);
  const signal = AbortSignal.any([deadlineFor(file.size), ...(cancelled ? [cancelled] : [])]);
  return (await api<NewDraft>(["drafts"], { body, signal })).id;
}

/** Opens a game on the level, from which the author can come back. Throws an `ApiError`. */
export async function tryLevel(doc: OpenDocument, cancelled?: AbortSignal): Promise<void> {
  await startGame({ draft: await uploadDraft(doc, cancelled) });
  tried.value = route.peek()[1] ?? "";
}
