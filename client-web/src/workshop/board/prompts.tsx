import type { JSX } from "preact";
import { t as common } from "../../i18n";
import { IconButton } from "../../ui/icon";
import type { EditorState } from "../editor-state";
import { cancelAction, delayedAction } from "../pending-action";
import { t } from "../words";

/** Over the board: what the next click will do, what the editor waits for, or why it is locked. */
export function Prompts({ editor }: { editor: EditorState }): JSX.Element {
  const { doc } = editor;
  const [{ level, ahead }, isDelayed] = [doc.revision.value, doc.isDelayed.value];
  const [click, action] = [editor.pendingClick.value, delayedAction.value];
  const lock = ahead === "text" && isDelayed ? "locked" : level ? undefined : "broken";
  const isWaiting = isDelayed && !lock && !action && !doc.serverError.value;
  return (
    <div class={lock ? "prompt covering" : "prompt"} role="status">
      {lock && <p class="note bad">{t(`prompt.${lock}`)}</p>}
      {isWaiting && <p class="note">{t("waiting.server")}</p>}
      {action && <Cancellable text={t("waiting.action", { action })} onCancel={cancelAction} />}
      {click && (
        <Cancellable
          text={click.is === "target" ? click.prompt : t("prompt.paste")}
          onCancel={() => editor.cancel()}
        />
      )}
    </div>
  );
}

function Cancellable({ text, onCancel }: { text: string; onCancel: () => void }): JSX.Element {
  return (
    <p class="note row tight">
      {text}
      <IconButton icon="close" class="quiet" label={common("cancel")} onClick={onCancel} />
    </p>
  );
}
