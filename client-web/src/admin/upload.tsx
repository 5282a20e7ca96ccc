import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DropZone, FileButton } from "../ui/files";
import { Icon } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { type Batch, chosenBatches, droppedBatches, looseBatches } from "./folders";
import { type Consent, type PackUpload, send, type UploadState, uploadsOf } from "./send";
import { Report } from "./upload-report";
import { t } from "./words";

/** `id` stays the same when an answer changes the upload. */
type Row = { id: object; upload: PackUpload; state: UploadState };

export function Upload({ onChange }: { onChange: () => void }): JSX.Element {
  const [loosePack, setLoosePack] = useState("");
  const [rows, setRows] = useState<Row[]>();
  const show = (row: Row): void =>
    setRows((rows) => rows?.map((old) => (old.id === row.id ? row : old)));

  async function sendRow(id: object, upload: PackUpload, consent: Consent): Promise<void> {
    show({ id, upload, state: { is: "sending" } });
    const state = await send(upload, consent);
    show({ id, upload, state });
    if (state.is === "stored") onChange();
  }
  async function sendAll(batches: Batch[]): Promise<void> {
    const uploads = await toastFailure(uploadsOf(batches, loosePack.trim() || "default"));
    setRows(uploads?.map((upload) => ({ id: upload, upload, state: { is: "sending" } })));
    for (const upload of uploads ?? []) await sendRow(upload, upload, "none");
  }

  return (
    <section class="card stack" aria-label={t("upload.title")}>
      <h2>{t("upload.title")}</h2>
      <p>{t("upload.lead")}</p>
      <div class="row upload-buttons">
        <FileButton folder onFiles={(files) => sendAll(chosenBatches(files))}>
          <Icon name="folder" /> {t("upload.folder")}
        </FileButton>
        <FileButton multiple onFiles={(files) => sendAll(looseBatches(files))}>
          <Icon name="upload" /> {t("upload.files")}
        </FileButton>
        <label class="field">
          {t("upload.pack")}
          <input
            value={loosePack}
            placeholder="default"
            onInput={({ currentTarget }) => setLoosePack(currentTarget.value)}
          />
        </label>
      </div>
      <ul class="list uploads" aria-live="polite">
        {rows?.length === 0 && <li>{t("upload.no-files")}</li>}
        {rows?.map((row, index) => (
          <li key={index} class="stack">
            <Report
              upload={row.upload}
              state={row.state}
              onSend={(upload, consent) => sendRow(row.id, upload, consent)}
              onDecline={() => show({ ...row, state: { is: "declined" } })}
            />
          </li>
        ))}
      </ul>
      <DropZone
        label={t("upload.drop")}
        onDrop={(dropped) => toastFailure(droppedBatches(dropped).then(sendAll))}
      />
    </section>
  );
}
