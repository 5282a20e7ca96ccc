import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { url } from "../browser/router";
import { shelfMode } from "../browser/site";
import { SOLVABLE } from "../games";
import type { FileReport } from "../generated/server";
import { translateReason } from "../i18n";
import { adminToken, signIn } from "../net/admin-token";
import { ApiError, api, deadlineFor } from "../net/api";
import { startGame } from "../sessions/start";
import { Copyable } from "../ui/copy";
import { Confirm, Dialog } from "../ui/dialog";
import { Problems } from "../ui/files";
import { toastFailure } from "../ui/load";
import { TokenField } from "../ui/token-field";
import type { OpenDocument } from "./open-document";
import { NameFields } from "./panels/level";
import { ParWarning } from "./panels/problems";
import { Submit } from "./submit";
import { t } from "./words";

type Props = { doc: OpenDocument; onClose: () => void };

/** Anyone publishes on the shelf, and an admin also into a pack. */
export function Publish(props: Props): JSX.Element {
  const hasShelf = shelfMode !== "off";
  const [intoPack, setIntoPack] = useState(!hasShelf || adminToken.peek() !== "");
  const other = hasShelf && (
    <button type="button" class="quiet" onClick={() => setIntoPack(!intoPack)}>
      <small>{t(intoPack ? "publish.to-shelf" : "publish.to-pack")}</small>
    </button>
  );
  return intoPack ? <IntoPack {...props}>{other}</IntoPack> : <Submit {...props}>{other}</Submit>;
}

function IntoPack({
  doc,
  onClose,
  children,
}: Props & { children: ComponentChildren }): JSX.Element {
  const [typed, setTyped] = useState(adminToken.peek());
  const [state, setState] = useState<"sending" | ApiError | FileReport>();
  const pack = doc.packName;
  const warnings = doc.report.value?.warnings.length ?? 0;

  async function publish(replace: boolean): Promise<void> {
    setState("sending");
    try {
      await signIn(typed);
      const path = ["levels", doc.fileName];
      const options = { token: adminToken.peek(), query: { pack, replace } };
      const body = await doc.file();
      const signal = deadlineFor(body.size);
      const report = await api<FileReport>(path, { ...options, method: "PUT", body, signal });
      // Fix the name, so that changing the title later does not publish a second level.
      doc.rename("name", report.name);
      setState(report);
      // The admin page shows the verdict. If this request fails, the admin can solve it there.
      if (SOLVABLE.includes(doc.revision.peek().game))
        api([...path, "solve"], { ...options, method: "POST", query: { pack } }).catch(() => {});
    } catch (thrown) {
      setState(ApiError.from(thrown));
    }
  }

  if (state instanceof ApiError && state.reason.code === "level-exists") {
    const question = state.reason.files?.[0]?.outcome === "retired" ? "bring-back" : "replace";
    return (
      <Confirm
        title={t(`publish.${question}`, { name: doc.fileName })}
        text={t(`publish.${question}-means`)}
        action={t(`publish.${question}-yes`)}
        onConfirm={() => publish(true)}
        onClose={() => setState(undefined)}
      />
    );
  }
  if (typeof state === "object" && !(state instanceof ApiError)) {
    const { name, version, outcome } = state;
    const result = outcome === "updated" || outcome === "unchanged" ? outcome : "created";
    return (
      <Dialog key="done" title={t("publish.done")} onClose={onClose}>
        <p>{t(`publish.${result}`, { name, version: version ?? 1 })}</p>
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
        <NameFields doc={doc} />
        <TokenField value={typed} onValue={setTyped} />
        {warnings > 0 && (
          <p class="muted">
            {t("publish.warned", { warnings: t("problems.warnings", { count: warnings }) })}
          </p>
        )}
        <ParWarning doc={doc} />
        {state instanceof ApiError && (
          <p class="error" role="alert">
            {translateReason(state.reason)}
          </p>
        )}
        <button
          type="submit"
          class="primary"
          disabled={state === "sending" || !!doc.nameError.value}
        >
          {t(state === "sending" ? "waiting.server" : "publish.button")}
        </button>
      </form>
      {children}
    </Dialog>
  );
}
