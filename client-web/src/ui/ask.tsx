import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t, translateReason } from "../i18n";
import { ApiError } from "../net/api";
import { Dialog } from "./dialog";

type Props = {
  title: string;
  text: string;
  label: string;
  /** The label of the button that sends the answer. */
  action: string;
  /** If it throws, the dialog stays open and says why. */
  onAnswer: (answer: string) => Promise<unknown>;
  onClose: () => void;
};

/** Asks for a line of text, such as a reason. */
export function Ask({ title, text, label, action, onAnswer, onClose }: Props): JSX.Element {
  const [answer, setAnswer] = useState("");
  const [state, setState] = useState<"sending" | ApiError>();
  function send(event: Event): void {
    event.preventDefault();
    setState("sending");
    onAnswer(answer).then(onClose, (thrown) => setState(ApiError.from(thrown)));
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={send}>
        <p>{text}</p>
        <label class="field">
          {label}
          <input
            required
            autofocus
            maxLength={500}
            value={answer}
            onInput={({ currentTarget }) => setAnswer(currentTarget.value)}
          />
        </label>
        {state instanceof ApiError && (
          <p class="error" role="alert">
            {translateReason(state.reason)}
          </p>
        )}
        <div class="row">
          <button type="submit" class="danger" disabled={state === "sending"}>
            {action}
          </button>
          <button type="button" onClick={onClose}>
            {t("cancel")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
