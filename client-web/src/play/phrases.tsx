import type { JSX } from "preact";
import type { Phrase } from "../generated/protocol";
import { t } from "../i18n";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";

const PHRASES: Phrase[] = ["wait", "go", "help", "sorry", "thanks"];

type Props = { onSay: (phrase: Phrase) => void; onPoint: () => void; onClose: () => void };

/** The set phrases. Each player reads them in his own language. */
export function PhrasesDialog({ onSay, onPoint, onClose }: Props): JSX.Element {
  const andClose = (choose: () => void) => (): void => {
    choose();
    onClose();
  };
  return (
    <Dialog title={t("say.title")} onClose={onClose}>
      <div class="choices">
        {PHRASES.map((phrase) => (
          <button key={phrase} type="button" onClick={andClose(() => onSay(phrase))}>
            {t(`say.${phrase}`)}
          </button>
        ))}
        <button type="button" onClick={andClose(onPoint)}>
          <Icon name="pin" /> {t("play.point")}
        </button>
      </div>
    </Dialog>
  );
}
