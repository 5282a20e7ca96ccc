import type { JSX } from "preact";
import type { LevelInfo, Medal } from "../generated/protocol";
import { t } from "../i18n";
import { MedalDisc } from "../ui/medals";

type Props = {
  level: Pick<LevelInfo, "medals" | "best">;
  /** All that the player has of this level. */
  held: Medal[];
};

/** A level's medals with their names, and what it takes to earn those that are missing. */
export function MedalList({ level, held }: Props): JSX.Element {
  return (
    <ul class="medal-list" aria-label={t("medal.title")}>
      {level.medals.map((medal) => (
        <li key={medal}>
          <MedalDisc medal={medal} earned={held.includes(medal)} />
          <b>{t(`medal.${medal}`)}</b>
          <small>
            {held.includes(medal)
              ? t("medal.yours")
              : t(`medal.${medal}-takes`, { best: level.best })}
          </small>
        </li>
      ))}
    </ul>
  );
}
