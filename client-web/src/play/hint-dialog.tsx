import type { JSX } from "preact";
import { DAILY_PACK } from "../daily/daily";
import type { Stage } from "../generated/protocol";
import type { Spoiler } from "../generated/server";
import { language, t, translateReason } from "../i18n";
import { api } from "../net/api";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { useLoad } from "../ui/load";

type Props = {
  session: string;
  level: Stage;
  hintsAreOff?: boolean;
  /** Missing where the solver can't be asked. */
  onNextMove?: () => void;
  onClose: () => void;
};

/** Whether help begins with this dialog: there is a spoiler to read first, or a medal to lose. */
export function hasHintDialog({ has_spoiler, best }: Stage): boolean {
  return has_spoiler === true || best !== undefined;
}

/** The level's idea, which is free, and the offer of the solver's next move, which is not. */
export function HintDialog({
  session,
  level,
  hintsAreOff,
  onNextMove,
  onClose,
}: Props): JSX.Element {
  return (
    <Dialog title={t(level.has_spoiler ? "hint.idea" : "play.hint")} onClose={onClose}>
      {level.has_spoiler && <Idea session={session} />}
      <button type="button" class="primary" onClick={onClose}>
        {t("hint.back")}
      </button>
      {hintsAreOff && level.pack === DAILY_PACK && <small>{t("hint.none")}</small>}
      {onNextMove && (
        <>
          <button type="button" onClick={onNextMove}>
            <Icon name="hint" /> {t("hint.next-move")}
          </button>
          <small>{t("hint.next-move-means")}</small>
        </>
      )}
    </Dialog>
  );
}

function Idea({ session }: { session: string }): JSX.Element {
  const { value, error, reload } = useLoad(
    () => api<Spoiler>(["sessions", session, "spoiler"]),
    [],
  );
  const text =
    (language.value === "pl" && value?.spoiler_pl) || value?.spoiler || value?.spoiler_pl;
  return (
    <>
      <p class="spoiler" role="status">
        {text ?? (error ? translateReason(error.reason) : t("page.loading"))}
      </p>
      {error && !value ? (
        <button type="button" onClick={reload}>
          {t("retry")}
        </button>
      ) : (
        <small>{t("hint.idea-means")}</small>
      )}
    </>
  );
}
