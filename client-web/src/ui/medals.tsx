import type { JSX } from "preact";
import type { LevelInfo, Medal } from "../generated/protocol";
import { t } from "../i18n";
import { Icon } from "./icon";
import { Stars } from "./stars";

const EMBLEMS: Record<Medal, string> = {
  won: "M7 21V4m0 1h11l-3 4 3 4H7",
  gems: "M8 5h8l5 5.5L12 20l-9-9.5zm-5 5.5h18",
  shortest: "M14 3 5 14h6l-1 7 9-11h-6z",
};

/** One medal, or its empty place. It is decoration. */
export function MedalDisc({ medal, earned }: { medal: Medal; earned: boolean }): JSX.Element {
  return (
    <span class={earned ? `medal earned for-${medal}` : "medal"}>
      <Icon path={EMBLEMS[medal]} />
    </span>
  );
}

/** The medals that a level offers, of which the player has `held`. */
export function Medals({ offered, held }: { offered: Medal[]; held: Medal[] }): JSX.Element {
  const names = held.map((medal) => t(`medal.${medal}`)).join(", ");
  const label = names ? t("medal.held", { names }) : t("medal.none");
  return (
    <span class="medals" role="img" aria-label={label} title={label}>
      {offered.map((medal) => (
        <MedalDisc key={medal} medal={medal} earned={held.includes(medal)} />
      ))}
    </span>
  );
}

type AwardsProps = {
  level: Pick<LevelInfo, "best" | "par" | "medals">;
  win: { turns: number; medals?: Medal[] };
};

/** What a win has earned: medals on a level with a `# best:`, and otherwise stars. */
export function Awards({ level, win: { turns, medals = [] } }: AwardsProps): JSX.Element | null {
  if (level.best !== undefined) return <Medals offered={level.medals} held={medals} />;
  if (!medals.includes("gems")) return <Stars turns={turns} par={level.par} />;
  return (
    <span class="awards">
      <Stars turns={turns} par={level.par} />
      <Medals offered={["gems"]} held={["gems"]} />
    </span>
  );
}
