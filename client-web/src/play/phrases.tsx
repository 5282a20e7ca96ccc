import type { JSX } from "preact";
import type { Phrase } from "../generated/protocol";
import { t } from "../i18n";
import { Dialog } from "../ui/dialog";

const PHRASES: Phrase[] = ["wait", "go", "help", "sorry", "thanks"];

type Props = { onSay: (phrase: Phrase) => void; onClose: () => void };

/** The set phrases. Each player reads them in his own language. */
export function PhrasesDialog({ onSay, onClose }: Props): JSX.Element {
  return (
    <Dialog title={t("say.title")} onClose={onClose}>
      <div class="choices">
        {PHRASES.map((phrase) => (
          <button
            key={phrase}
            type="button"
            onClick={() => {
              onSay(phrase);
              onClose();
            }}
          >
            {t(`say.${phrase}`)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
