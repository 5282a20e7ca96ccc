import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { TokenField, token } from "../admin/token";
import { url } from "../browser/router";
import { SOLVABLE } from "../games";
import type { FileReport } from "../generated/server";
import { translateReason } from "../i18n";
import { ApiError, api } from "../net/api";
import { startGame } from "../sessions/start";
import { Copyable } from "../ui/copy";
import { Confirm, Dialog } from "../ui/dialog";
import { Problems } from "../ui/files";
import { toastFailure } from "../ui/load";
import type { Draft } from "./draft";
import { Naming } from "./panels/level";
import { t } from "./words";

type Props = { draft: Draft; onClose: () => void };

export function Publish({ draft, onClose }: Props): JSX.Element {
  const [typed, setTyped] = useState(token.peek());
  const [state, setState] = useState<"sending" | ApiError | FileReport>();
  const pack = draft.pack.value.trim() || "default";
  const warnings = draft.report.value?.warnings.length ?? 0;

  async function publish(replace: boolean): Promise<void> {
    setState("sending");
    try {
      const path = ["levels", draft.fileName];
      const asked = { token: typed.trim(), query: { pack, replace } };
      const report = await api<FileReport>(path, {
        ...asked,
        method: "PUT",
        body: await draft.file(),
      });
      token.value = asked.token;
      // From now on a new title must not make it another level.
      draft.rename("name", report.name);
      setState(report);
      // The admin page shows this verdict, and can ask again if none comes.
      if (SOLVABLE.includes(draft.now.peek().game))
        api([...path, "solve"], { ...asked, method: "POST", query: { pack } }).catch(() => {});
    } catch (thrown) {
      setState(ApiError.from(thrown));
    }
  }

  if (state instanceof ApiError && state.reason.code === "level-exists") {
    return (
      <Confirm
        title={t("publish.replace", { name: draft.fileName })}
        text={t("publish.replace-means")}
        action={t("publish.replace-yes")}
        onConfirm={() => publish(true)}
        onClose={() => setState(undefined)}
      />
    );
  }
  if (typeof state === "object" && !(state instanceof ApiError)) {
    const { name, version, outcome } = state;
    return (
      <Dialog key="done" title={t("publish.done")} onClose={onClose}>
        <p>{t(`publish.${outcome ?? "created"}`, { name, version: version ?? 1 })}</p>
        <Problems of={state.warnings.slice(0, 5)} />
        <Copyable label={t("publish.link")} text={url("level", pack, name)} />
        <button
          type="button"
          class="primary"
          onClick={() => toastFailure(startGame({ level: name, pack }))}
        >
          {t("publish.play")}
        </button>
      </Dialog>
    );
  }
  return (
    <Dialog title={t("publish.button")} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          publish(false);
        }}
      >
        <p>{t("publish.lead")}</p>
        <Naming draft={draft} />
        <TokenField value={typed} onValue={setTyped} />
        {warnings > 0 && (
          <p class="muted">
            {t("publish.warned", { warnings: t("problems.warnings", { count: warnings }) })}
          </p>
        )}
        {state instanceof ApiError && (
          <p class="error" role="alert">
            {translateReason(state.reason)}
          </p>
        )}
        <button
          type="submit"
          class="primary"
          disabled={state === "sending" || !!draft.misnamed.value}
        >
          {t("publish.button")}
        </button>
      </form>
    </Dialog>
  );
}
