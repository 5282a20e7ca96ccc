// The buttons that solve, try, share and publish the level.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { url } from "../browser/router";
import type { LevelDocument } from "../document/level-document";
import { SOLVABLE } from "../games";
import { Copyable } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { Icon, IconButton } from "../ui/icon";
import { toast } from "../ui/toast";
import { tryLevel, uploadDraft } from "./draft";
import type { OpenDocument } from "./open-document";
import { cancelAction, runAction } from "./pending-action";
import { Publish } from "./publish";
import { Solve } from "./solve";
import { t } from "./words";

type Props = { doc: OpenDocument; onErrors: () => void };

export function Actions({ doc, onErrors }: Props): JSX.Element {
  const [dialog, setDialog] = useState<"solve" | "publish" | { link: string }>();
  const [proven, setProven] = useState<LevelDocument | null>();
  const close = (): void => setDialog(undefined);
  const { game, level } = doc.revision.value;
  // A change of the title or par does not undo the proof.
  const isProven = !!proven && proven.cells === level?.cells && proven.details === level.details;

  useEffect(() => cancelAction, []);

  const ifPlayable = (label: string, work: (cancelled: AbortSignal) => unknown) => () =>
    runAction(doc, label, (cancelled) => {
      if (doc.report.peek()?.errors.length === 0) return work(cancelled);
      toast(t("problems.mend"), "bad");
      return onErrors();
    });
  async function share(cancelled: AbortSignal): Promise<void> {
    setDialog({ link: url("draft", await uploadDraft(doc, cancelled)) });
  }

  return (
    <div class="actions">
      {SOLVABLE.includes(game) && (
        <button
          type="button"
          class={isProven ? "proven" : undefined}
          onClick={ifPlayable(t("solve.ask"), () => setDialog("solve"))}
        >
          <Icon name={isProven ? "check" : "hint"} /> {t(isProven ? "solve.proven" : "solve.ask")}
        </button>
      )}
      <IconButton
        captioned
        icon="play"
        label={t("try.button")}
        onClick={ifPlayable(t("try.button"), (cancelled) => tryLevel(doc, cancelled))}
      />
      <IconButton
        captioned
        icon="people"
        label={t("try.share")}
        onClick={ifPlayable(t("try.share"), share)}
      />
      <IconButton
        captioned
        class="primary"
        icon="upload"
        label={t("publish.button")}
        onClick={ifPlayable(t("publish.button"), () => setDialog("publish"))}
      />
      {dialog === "solve" && (
        <Solve doc={doc} onWinnable={() => setProven(level)} onClose={close} />
      )}
      {dialog === "publish" && <Publish doc={doc} onClose={close} />}
      {typeof dialog === "object" && (
        <Dialog title={t("try.share")} onClose={close}>
          <p>{t("try.link-means")}</p>
          <Copyable label={t("try.link")} text={dialog.link} />
        </Dialog>
      )}
    </div>
  );
}
