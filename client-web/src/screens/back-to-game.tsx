import type { JSX } from "preact";
import { url } from "../browser/router";
import { t, titleOf } from "../i18n";
import { played } from "../sessions/history";
import { Icon } from "../ui/icon";

/** A link to the game that was played last, for the pages that a game's screen leads to. */
export function BackToGame(): JSX.Element | null {
  const [latest] = played.value;
  if (!latest || latest.status === "won") return null;
  return (
    <a class="button back-to-game" href={url("play", latest.id)}>
      <Icon name="left" /> {t("level.back-to-game", { title: titleOf(latest.level) })}
    </a>
  );
}
