// What became of one pack's upload, or the question that it waits on.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { FileReport, Outcome } from "../generated/server";
import { t as common, translateReason } from "../i18n";
import { Problems } from "../ui/files";
import { Icon } from "../ui/icon";
import type { Consent, PackUpload, Question, UploadState } from "./send";
import { some, t } from "./words";

type Props = {
  upload: PackUpload;
  onSend: (upload: PackUpload, consent: Consent) => void;
  onDecline: () => void;
};

function named(files: FileReport[], outcome: Outcome): string[] {
  return files.filter((file) => file.outcome === outcome).map(({ name }) => name);
}

function summaryOf(state: UploadState): string {
  if (state.is === "refused")
    return `${translateReason(state.error.reason)} ${t("upload.nothing")}`;
  if (state.is === "stored") {
    const counts = (["created", "updated", "unchanged"] as const).flatMap((outcome) => {
      const number = named(state.files, outcome).length;
      return number > 0 ? t(`upload.${outcome}`, { number }) : [];
    });
    return counts.join(" ");
  }
  if (state.is !== "question") return t(`upload.${state.is}`);
  const changes = (["updated", "retired"] as const).flatMap((outcome) => {
    const names = named(state.files, outcome);
    const key = outcome === "updated" ? "upload.would-replace" : "upload.would-bring-back";
    return names.length > 0 ? t(key, { count: names.length, names: some(names) }) : [];
  });
  return `${changes.join(" ") || t("upload.other-levels")} ${t("upload.nothing-yet")}`;
}

export function Report({ state, ...props }: Props & { state: UploadState }): JSX.Element {
  const { pack, skipped } = props.upload;
  const files =
    (state.is === "refused" ? state.error.reason.files : "files" in state && state.files) || [];
  return (
    <>
      <p class={state.is === "refused" ? "error" : undefined}>
        {state.is !== "sending" && state.is !== "declined" && (
          <Icon name={state.is === "stored" ? "check" : "warning"} />
        )}{" "}
        <b>{pack}:</b> {summaryOf(state)}
      </p>
      {state.is === "question" && <Answers question={state} {...props} />}
      <Findings files={files} kind="errors" />
      <Findings files={files} kind="warnings" />
      {skipped.length > 0 && <small>{t("upload.skipped", { names: some(skipped) })}</small>}
    </>
  );
}

function Answers(props: Props & { question: Question }): JSX.Element {
  const { upload, question, onSend, onDecline } = props;
  const [newPack, setNewPack] = useState(question.newPack);
  const replaces = named(question.files, "updated").length > 0;
  const bringsBack = named(question.files, "retired").length > 0;
  // The server reports on the files in the order in which they were sent.
  const notRetired = upload.files.filter((_, at) => question.files[at]?.outcome !== "retired");
  const yes = bringsBack ? (replaces ? "both" : "bring-back") : replaces ? "replace" : "add";

  function sendToNewPack(event: Event): void {
    event.preventDefault();
    onSend({ ...upload, pack: newPack?.trim() ?? "" }, "none");
  }

  return (
    <>
      <div class="row">
        <button
          type="button"
          class="primary"
          onClick={() => onSend(upload, yes === "add" ? "add" : "replace")}
        >
          {t(`upload.${yes}`)}
        </button>
        {bringsBack && notRetired.length > 0 && (
          <button type="button" onClick={() => onSend({ ...upload, files: notRetired }, "add")}>
            {t("upload.leave-retired")}
          </button>
        )}
        <button type="button" onClick={onDecline}>
          {common("cancel")}
        </button>
      </div>
      {newPack !== undefined && (
        <form class="row upload-buttons" onSubmit={sendToNewPack}>
          <label class="field">
            {t("upload.new-pack")}
            <input
              required
              value={newPack}
              onInput={({ currentTarget }) => setNewPack(currentTarget.value)}
            />
          </label>
          <button type="submit">{t("upload.to-new-pack")}</button>
        </form>
      )}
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
