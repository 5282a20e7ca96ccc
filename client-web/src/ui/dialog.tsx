import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { IconButton } from "./icon";
import { useWaitForPause } from "./pause";

type Props = {
  title: string;
  /** Without it, only the dialog's own buttons can close it. */
  onClose?: () => void;
  /**
   * It opens by itself, perhaps while the player is still pressing keys for the game. So it takes no
   * input until he has paused, and a click beside it does not close it.
   */
  interrupts?: boolean;
  /** How many milliseconds that pause takes, if the usual ones are too few. */
  pause?: number;
  class?: string;
  children: ComponentChildren;
};

/** A modal dialog, open for as long as it is rendered. The focus is on `[data-first]`, or else on `.primary`. */
export function Dialog({
  title,
  onClose,
  interrupts,
  pause,
  children,
  ...rest
}: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const waiting = useWaitForPause(interrupts === true, pause);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  useLayoutEffect(() => {
    const find = (selector: string) => dialog.current?.querySelector<HTMLElement>(selector);
    if (!waiting) (find("[data-first]") ?? find(".primary"))?.focus();
  }, [waiting]);

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop; Escape is its key
    <dialog
      ref={dialog}
      class={rest.class}
      aria-labelledby={heading}
      onClick={(event) => event.target === dialog.current && !interrupts && onClose?.()}
      onCancel={(event) => {
        event.preventDefault();
        if (!waiting) onClose?.();
      }}
      // A second Escape closes a dialog even if the page prevents it, so open it again.
      onClose={({ currentTarget }) => currentTarget.isConnected && currentTarget.showModal()}
    >
      <div class="stack" inert={waiting}>
        <div class="spread">
          <h2 id={heading}>{title}</h2>
          {onClose && (
            <IconButton icon="close" class="quiet" label={t("close")} onClick={onClose} />
          )}
        </div>
        {children}
      </div>
    </dialog>
  );
}

type ConfirmProps = {
  title: string;
  text: string;
  /** A consequence that is easy to miss. */
  warning?: string;
  /** The label of the button that says yes. */
  action: string;
  /** A wrong key can open it, so the key that usually comes next must not say yes. */
  prefersNo?: boolean;
  onConfirm: () => void;
  onClose: () => void;
};

export function Confirm(props: ConfirmProps): JSX.Element {
  const { title, text, warning, action, prefersNo, onConfirm, onClose } = props;
  function confirm(): void {
    onClose();
    onConfirm();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{text}</p>
      {warning && <p class="note bad">{warning}</p>}
      <div class="row">
        <button
          type="button"
          class="primary"
          onClick={confirm}
          // Space is a move in the games, so it may come from a player who has not seen the question.
          onKeyDown={ignoreSpace}
          onKeyUp={ignoreSpace}
        >
          {action}
        </button>
        <button type="button" data-first={prefersNo} onClick={onClose}>
          {t("cancel")}
        </button>
      </div>
    </Dialog>
  );
}

function ignoreSpace(event: KeyboardEvent): void {
  if (event.code === "Space") event.preventDefault();
}
