import type { JSX } from "preact";
import type { Daily } from "../generated/server";
import { Icon } from "../ui/icon";
import { gameOf, playDaily, winOn } from "./daily";
import { t } from "./words";
import "./style.css";

const FLAME = "M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 2-5l2 2c1-3 1-6 2-9z";

/** A puzzle's difficulty, and the player's streak. */
export function DailyFacts({ daily: { difficulty, streak } }: { daily: Daily }): JSX.Element {
  const label = t("difficulty", { difficulty });
  return (
    <p class="row daily-facts">
      <span class="difficulty" role="img" aria-label={label} title={label}>
        {[1, 2, 3, 4, 5, 6, 7].map((step) => (
          <i key={step} class={step <= difficulty ? "reached" : undefined} />
        ))}
      </span>
      {streak > 0 && (
        <b class="streak">
          <Icon path={FLAME} /> {t("streak", { count: streak })}
        </b>
      )}
    </p>
  );
}

export function PlayDaily({ daily, class: look }: { daily: Daily; class?: string }): JSX.Element {
  const action = gameOf(daily) ? "go-on" : winOn(daily.name) ? "again" : "solve";
  return (
    <button type="button" class={look} onClick={() => playDaily(daily)}>
      <Icon name="play" /> {t(action)}
    </button>
  );
}
