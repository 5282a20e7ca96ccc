// Starting a level, opening a file, and going back to an earlier document.

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Drawing } from "../board/drawing";
import { aboutGame, gameNames } from "../games";
import type { GameKind } from "../generated/server";
import { language, translateReason } from "../i18n";
import { Confirm } from "../ui/dialog";
import { droppedFiles, FileButton, readLevelFile } from "../ui/files";
import { Icon, IconButton } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { toast } from "../ui/toast";
import { syncNow, syncs } from "./follow-profile";
import { editorOf } from "./game-editors";
import { DELAY_NOTICE, OpenDocument, openDocument } from "./open-document";
import { revisionOfFile } from "./revision";
import { type StoredDocument, storedDocuments } from "./storage";
import { adoptDocument, deleteDocument, syncError } from "./sync";
import { t } from "./words";

/** A change of document that the author must confirm, because the open one could not be stored. */
const unconfirmedSwitch = signal<(() => void) | undefined>(undefined);

async function switchTo(open: () => Promise<OpenDocument>): Promise<void> {
  async function go(): Promise<void> {
    openDocument.value = (await toastFailure(open())) ?? openDocument.peek();
  }
  if (openDocument.peek()?.storage.peek() === "failed") unconfirmedSwitch.value = go;
  else await go();
}

function startNew(game: GameKind): Promise<void> {
  const level = editorOf(game).newLevel();
  return switchTo(async () => OpenDocument.create({ game, level, text: "", ahead: "picture" }));
}

export function openFile(file: File, pack?: string): Promise<void> {
  return switchTo(async () => {
    const notice = setTimeout(() => toast(t("waiting.server")), DELAY_NOTICE);
    try {
      const revision = await revisionOfFile(await (await readLevelFile(file)).arrayBuffer());
      return OpenDocument.create(revision, file.name.replace(/\.txt$/i, ""), pack);
    } finally {
      clearTimeout(notice);
    }
  });
}

/** Throws an `ApiError` if a folder was dropped. */
export async function openDropped(dropped: DataTransfer): Promise<void> {
  const [file, ...others] = droppedFiles(dropped);
  if (others.length > 0) toast(t("documents.one-file"), "bad");
  else if (file) await openFile(file);
}

export function ConfirmSwitch(): JSX.Element | undefined {
  const go = unconfirmedSwitch.value;
  return (
    go && (
      <Confirm
        title={t("documents.leave")}
        text={t("documents.leave-means")}
        action={t("documents.leave-yes")}
        onConfirm={go}
        onClose={() => (unconfirmedSwitch.value = undefined)}
      />
    )
  );
}

export function NewDocumentButtons(): JSX.Element {
  return (
    <>
      <div class="new-documents">
        {gameNames.map((game) => (
          <button
            key={game}
            type="button"
            aria-label={t("welcome.new", { game: aboutGame(game, "name") })}
            onClick={() => startNew(game)}
          >
            <Drawing sprite={editorOf(game).icon} size={64} />
            <b>{t("welcome.new", { game: aboutGame(game, "name") })}</b>
            <small>{aboutGame(game, "tagline")}</small>
          </button>
        ))}
      </div>
      <FileButton onFiles={([file]) => file && openFile(file)}>
        <Icon name="upload" /> {t("welcome.open")}
      </FileButton>
    </>
  );
}

export function StoredDocuments(): JSX.Element | null {
  const documents = useLoad(storedDocuments, [syncs.value]);
  useEffect(() => void syncNow(), []);
  const [toDelete, setToDelete] = useState<StoredDocument>();
  const nameOf = ({ name, revision }: StoredDocument): string =>
    revision.level?.about.title || name || t("untitled");
  const savedAt = ({ saved }: StoredDocument): string =>
    new Date(saved * 1000).toLocaleString(language.value, {
      dateStyle: "medium",
      timeStyle: "short",
    });

  async function remove({ id }: StoredDocument): Promise<void> {
    await deleteDocument(id).finally(syncNow);
    if (openDocument.peek()?.id.peek() === id) openDocument.value = undefined;
    documents.reload();
  }

  if (!documents.value?.length) return null;
  return (
    <section>
      <h3>{t("documents.yours")}</h3>
      {syncError.value && (
        <p class="note bad">
          {t("documents.not-synced")} {translateReason(syncError.value)}
        </p>
      )}
      {documents.value.some(({ isInProfile }) => !isInProfile) && <p>{t("documents.only-here")}</p>}
      <ul class="list stored-documents">
        {documents.value.map((stored) => {
          const { game, level } = stored.revision;
          const isOpen = stored.id === openDocument.value?.id.value;
          return (
            <li key={stored.id} class="row tight">
              <Drawing sprite={editorOf(game).icon} size={32} label={aboutGame(game, "name")} />
              <button
                type="button"
                class="plain grow"
                disabled={isOpen}
                onClick={() => switchTo(async () => new OpenDocument(stored))}
              >
                {nameOf(stored)}
                <small>
                  {level && `${level.width} × ${level.height} · `}
                  {isOpen ? t("documents.open-now") : savedAt(stored)}
                </small>
              </button>
              {!stored.isInProfile && (
                <button
                  type="button"
                  onClick={() => adoptDocument(stored.id).then(documents.reload)}
                >
                  {t("documents.adopt")}
                </button>
              )}
              <IconButton
                icon="trash"
                class="quiet"
                label={t("documents.discard", { name: nameOf(stored) })}
                onClick={() => setToDelete(stored)}
              />
            </li>
          );
        })}
      </ul>
      {toDelete && (
        <Confirm
          title={t("documents.discard", { name: nameOf(toDelete) })}
          text={t("documents.discard-means")}
          action={t("documents.discard-yes")}
          onConfirm={() => toastFailure(remove(toDelete))}
          onClose={() => setToDelete(undefined)}
        />
      )}
    </section>
  );
}
