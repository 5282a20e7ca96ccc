// What becomes of a drawn level: it is solved, tried, shared and published.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { route, url } from "../browser/router";
import { SOLVABLE } from "../games";
import type { Sketch } from "../generated/engine";
import type { NewDraft } from "../generated/server";
import { api, formOf } from "../net/api";
import { tried } from "../sessions/history";
import { startGame } from "../sessions/start";
import { Copyable } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { Icon, IconButton } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { toast } from "../ui/toast";
import type { Draft } from "./draft";
import { Publish } from "./publish";
import { Solve } from "./solve";
import { t } from "./words";

type Props = { draft: Draft; onErrors: () => void };

export function Actions({ draft, onErrors }: Props): JSX.Element {
  const [dialog, setDialog] = useState<"solve" | "publish" | { link: string }>();
  const [proven, setProven] = useState<Sketch | null>();
  const close = (): void => setDialog(undefined);
  const { game, sketch } = draft.now.value;
  // A new title or par proves nothing wrong.
  const isProven = !!proven && proven.cells === sketch?.cells && proven.details === sketch.details;

  /** Does this once the server has found no error. */
  const ifPlayable = (work: () => unknown) => (): void => {
    async function checked(): Promise<unknown> {
      await draft.check();
      if (draft.report.peek()?.errors.length === 0) return work();
      toast(t("problems.mend"), "bad");
      return onErrors();
    }
    toastFailure(checked());
  };
  async function putUp(): Promise<string> {
    return (await api<NewDraft>(["drafts"], { body: formOf([await draft.file()]) })).id;
  }
  async function play(): Promise<void> {
    await startGame({ draft: await putUp() });
    tried.value = route.peek()[1] ?? "";
  }

  return (
    <div class="actions">
      {SOLVABLE.includes(game) && (
        <button
          type="button"
          class={isProven ? "proven" : undefined}
          onClick={ifPlayable(() => setDialog("solve"))}
        >
          <Icon name={isProven ? "check" : "hint"} /> {t(isProven ? "solve.proven" : "solve.ask")}
        </button>
      )}
      <IconButton captioned icon="play" label={t("try.button")} onClick={ifPlayable(play)} />
      <IconButton
        captioned
        icon="people"
        label={t("try.share")}
        onClick={ifPlayable(async () => setDialog({ link: url("draft", await putUp()) }))}
      />
      <IconButton
        captioned
        class="primary"
        icon="upload"
        label={t("publish.button")}
        onClick={ifPlayable(() => setDialog("publish"))}
      />
      {dialog === "solve" && (
        <Solve draft={draft} onWinnable={() => setProven(sketch)} onClose={close} />
      )}
      {dialog === "publish" && <Publish draft={draft} onClose={close} />}
      {typeof dialog === "object" && (
        <Dialog title={t("try.share")} onClose={close}>
          <p>{t("try.link-means")}</p>
          <Copyable label={t("try.link")} text={dialog.link} />
        </Dialog>
      )}
    </div>
  );
}
