// An entrant's page, until the contest ends.

import type { JSX } from "preact";
import { TimeLeft } from "../../contests/clock";
import type { ContestProps } from "../../contests/feed";
import { playLevel } from "../../contests/in-game";
import { t, titleOfContest } from "../../contests/words";
import type { ContestView } from "../../generated/server";
import { t as common, titleOf } from "../../i18n";
import { Icon } from "../../ui/icon";
import { LevelPicture } from "../level-picture";
import { rulesOf } from "./enter";
import { Grid } from "./grid";

export function Entry({ feed, contest }: ContestProps): JSX.Element {
  const { code, you, levels, entrant_count } = contest;
  if (contest.status === "lobby") {
    return (
      <div class="card stack narrow centred">
        <h1>{titleOfContest(contest)}</h1>
        <p class="note good">{t("lobby.entered", { name: you?.nickname })}</p>
        <p role="status">{t("lobby.wait")}</p>
        <p class="muted">
          {t("entrants", { count: entrant_count })} · {rulesOf(contest)}
        </p>
        <small>{t("how-ranked")}</small>
      </div>
    );
  }
  return (
    <>
      <div class="spread">
        <h1>{titleOfContest(contest)}</h1>
        <TimeLeft feed={feed} contest={contest} />
      </div>
      <OwnResult contest={contest} />
      <ol class="contest-levels">
        {levels.map((level, index) => {
          const own = you?.levels[index];
          return (
            <li key={index}>
              <button type="button" class="plain" onClick={() => playLevel(code, index + 1)}>
                <span class={own?.turns == null ? "card flush" : "card flush won"}>
                  {level.pack && <LevelPicture level={level} />}
                  <b>{`${index + 1}. ${titleOf(level)}`}</b>
                  <small>
                    <Icon name={own?.turns == null ? "play" : "check"} />{" "}
                    {own?.turns == null
                      ? t(own ? "go-on" : "play")
                      : common("turns", { count: own.turns })}
                  </small>
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      <Grid feed={feed} contest={contest} />
      <small>{t("how-ranked")}</small>
    </>
  );
}

export function OwnResult({ contest }: { contest: ContestView }): JSX.Element | null {
  const { you, entrant_count, level_count } = contest;
  if (!you) return null;
  const levels = t("levels-won", { won: you.won, count: level_count });
  return (
    <p class="own-result" role="status">
      <b>{you.nickname}:</b>{" "}
      {you.won > 0 ? `${t("place", { place: you.place, all: entrant_count })}, ${levels}` : levels}
    </p>
  );
}
