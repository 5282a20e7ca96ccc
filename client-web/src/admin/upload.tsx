import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FileReport, Outcome, Uploaded } from "../generated/server";
import { t as common, translateReason } from "../i18n";
import { adminRequest } from "../net/admin-token";
import { ApiError, formOf } from "../net/api";
import { DropZone, FileButton, Problems } from "../ui/files";
import { Icon } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { type Batch, chosenBatches, droppedBatches } from "./folders";
import { t } from "./words";

type Parcel = Batch & { pack: string };
type Fate = "sending" | "declined" | "empty" | Uploaded | ApiError;

const OUTCOMES: Outcome[] = ["created", "updated", "unchanged"];

export function Upload({ onChange }: { onChange: () => void }): JSX.Element {
  const [loosePack, setLoosePack] = useState("");
  const [fates, setFates] = useState(new Map<Parcel, Fate>());
  const note = (parcel: Parcel, fate: Fate): void =>
    setFates((old) => new Map(old).set(parcel, fate));

  async function send(parcel: Parcel, replace: boolean): Promise<void> {
    if (parcel.files.length === 0) return note(parcel, "empty");
    note(parcel, "sending");
    try {
      const query = { pack: parcel.pack, replace };
      note(
        parcel,
        await (await adminRequest(["levels"], { query, body: formOf(parcel.files) })).json(),
      );
      onChange();
    } catch (thrown) {
      note(parcel, ApiError.from(thrown));
    }
  }
  async function sendAll(batches: Batch[]): Promise<void> {
    const uploads = batches.map((batch) => ({
      ...batch,
      pack: batch.folder ?? (loosePack.trim() || "default"),
    }));
    setFates(new Map(uploads.map((parcel) => [parcel, "sending"])));
    for (const parcel of uploads) await send(parcel, false);
  }
  const choose = (files: File[]): Promise<void> => sendAll(chosenBatches(files));

  return (
    <section class="card stack" aria-label={t("upload.title")}>
      <h2>{t("upload.title")}</h2>
      <p>{t("upload.lead")}</p>
      <div class="row upload-buttons">
        <FileButton folder onFiles={choose}>
          <Icon name="folder" /> {t("upload.folder")}
        </FileButton>
        <FileButton multiple onFiles={choose}>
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
        {[...fates].map(([parcel, fate], index) => (
          <li key={index} class="stack">
            <Report
              parcel={parcel}
              fate={fate}
              onAnswer={(yes) => (yes ? send(parcel, true) : note(parcel, "declined"))}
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

type ReportProps = { parcel: Parcel; fate: Fate; onAnswer: (replace: boolean) => void };

function Report({ parcel: { pack, skipped }, fate, onAnswer }: ReportProps): JSX.Element {
  const isRefused = fate instanceof ApiError;
  const files = (isRefused ? fate.reason.files : typeof fate === "object" && fate.files) || [];
  const asks = isRefused && fate.reason.code === "level-exists";
  const named = (outcome: Outcome): string[] =>
    files.filter((file) => file.outcome === outcome).map(({ name }) => name);

  function summary(): string {
    if (typeof fate === "string") return t(`upload.${fate}`);
    if (asks)
      return t("upload.would-replace", {
        count: named("updated").length,
        names: some(named("updated")),
      });
    if (isRefused) return `${translateReason(fate.reason)} ${t("upload.nothing")}`;
    const counts = OUTCOMES.map((outcome) => [outcome, named(outcome).length] as const);
    return counts
      .flatMap(([outcome, number]) => (number ? t(`upload.${outcome}`, { number }) : []))
      .join(" ");
  }

  return (
    <>
      <p class={isRefused && !asks ? "error" : undefined}>
        {typeof fate === "object" && <Icon name={isRefused ? "warning" : "check"} />} <b>{pack}:</b>{" "}
        {summary()}
      </p>
      {asks && (
        <div class="row">
          <button type="button" class="primary" onClick={() => onAnswer(true)}>
            {t("upload.replace")}
          </button>
          <button type="button" onClick={() => onAnswer(false)}>
            {common("cancel")}
          </button>
        </div>
      )}
      <Findings files={files} kind="errors" />
      <Findings files={files} kind="warnings" />
      {skipped.length > 0 && <small>{t("upload.skipped", { names: some(skipped) })}</small>}
    </>
  );
}

function Findings({
  files,
  kind,
}: {
  files: FileReport[];
  kind: "errors" | "warnings";
}): JSX.Element | null {
  const found = files.filter((file) => file[kind].length > 0);
  if (found.length === 0) return null;
  return (
    <details open={kind === "errors"}>
      <summary>{t(`upload.${kind}`, { number: found.length })}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="file-problems" tabIndex={0}>
        {found.map((file, index) => (
          <div key={index}>
            <b>{file.name}</b>
            <Problems of={file[kind]} />
          </div>
        ))}
      </div>
    </details>
  );
}

function some(names: string[]): string {
  return names.slice(0, 8).join(", ") + (names.length > 8 ? "…" : "");
}
