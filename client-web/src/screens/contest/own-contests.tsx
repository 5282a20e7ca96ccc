import type { JSX } from "preact";
import { url } from "../../browser/router";
import { t, titleOfContest } from "../../contests/words";
import type { OwnContest } from "../../generated/server";
import { dateOf } from "../../i18n";
import { api } from "../../net/api";
import { me } from "../../profile/me";
import { useLoad } from "../../ui/load";

/** The contests that this profile has organised or entered. Nothing, if there are none. */
export function OwnContests(): JSX.Element | null {
  const profile = me.value?.id;
  const load = async (): Promise<OwnContest[]> => (profile ? api(["me", "contests"]) : []);
  const contests = useLoad(load, [profile]).value;
  if (!contests?.length) return null;
  return (
    <section class="card stack">
      <h2>{t("own.title")}</h2>
      <ul class="list">
        {contests.map((contest) => (
          <li key={contest.code} class="row">
            <span class="grow wordy">
              <a href={url("contest", contest.code)}>{titleOfContest(contest)}</a>
              <br />
              <small>
                {dateOf(contest.created)} · {t(`status.${contest.status}`)} · {resultOf(contest)}
              </small>
            </span>
            {contest.organiser && (
              <a class="button" href={url("organise", contest.code)}>
                {t("set-up.again")}
              </a>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

function resultOf({ place, won, level_count, entrant_count }: OwnContest): string {
  if (place === null || !won) return t("entrants", { count: entrant_count });
  const levels = t("levels-won", { won, count: level_count });
  return `${t("place", { place, all: entrant_count })}, ${levels}`;
}
