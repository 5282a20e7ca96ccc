// A contest that has ended.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { navigate, url } from "../../browser/router";
import type { ContestProps } from "../../contests/feed";
import { t, titleOfContest } from "../../contests/words";
import type { ContestView } from "../../generated/server";
import { t as common, language, titleOf } from "../../i18n";
import { request } from "../../net/api";
import { Confirm } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { toastFailure } from "../../ui/load";
import { EntrantDialog } from "./entrant-dialog";
import { OwnResult } from "./entry";
import { Grid, nameOfEntrant } from "./grid";
import { Rematch } from "./race";

export function Results({ feed, contest }: ContestProps): JSX.Element {
  const [opened, open] = useState<string>();
  const { organiser, race, you } = contest;
  return (
    <>
      <h1 class="centred">{titleOfContest(contest)}</h1>
      <Podium contest={contest} />
      <OwnResult contest={contest} />
      {race && you && contest.entrant_count === 2 && <Rematch contest={contest} />}
      {organiser && <ForOrganiser contest={contest} />}
      <Grid
        feed={feed}
        contest={contest}
        onEntrant={organiser ? ({ id }) => open(id) : undefined}
      />
      <small>{t("how-ranked")}</small>
      {organiser && (
        <div class="row">
          <DeleteButton contest={contest} />
        </div>
      )}
      <EntrantDialog contest={contest} id={opened} onClose={() => open(undefined)} />
    </>
  );
}

function Podium({ contest: { standings, level_count } }: { contest: ContestView }): JSX.Element {
  const best = standings.filter(({ won }) => won > 0).slice(0, 3);
  if (best.length === 0) return <p class="note centred">{t("nobody-won")}</p>;
  return (
    <ol class="podium" aria-label={t("podium")}>
      {best.map((entrant) => (
        <li key={entrant.id}>
          <b>{nameOfEntrant(entrant)}</b>
          <small>
            {entrant.won} / {level_count} · {common("turns", { count: entrant.turns })}
          </small>
          <span class="step">{entrant.place}</span>
        </li>
      ))}
    </ol>
  );
}

function ForOrganiser({ contest }: { contest: ContestView }): JSX.Element {
  const { code, levels, standings } = contest;
  const csv = (separator: string): string => {
    const query = new URLSearchParams({ separator, language: language.value });
    return `${url("api", "contests", code, "results.csv")}?${query}`;
  };
  const [usual, other] = language.value === "pl" ? [";", ","] : [",", ";"];
  return (
    <div class="contest-ways">
      <section class="card stack">
        <h2>{t("best-lines")}</h2>
        <ol class="list">
          {levels.map((level, index) => {
            const wins = standings.flatMap((entrant) => {
              const { turns, replay } = entrant.levels[index] ?? {};
              return turns != null && replay ? [{ entrant, turns, replay }] : [];
            });
            const [best] = wins.sort((a, b) => a.turns - b.turns);
            const title = `${index + 1}. ${titleOf(level)}`;
            return (
              <li key={index}>
                {best ? <a href={url("replay", best.replay)}>{title}</a> : title}{" "}
                <small>
                  {best
                    ? `${nameOfEntrant(best.entrant)}, ${common("turns", { count: best.turns })}`
                    : t("not-won")}
                </small>
              </li>
            );
          })}
        </ol>
      </section>
      <section class="card stack">
        <h2>{t("csv.title")}</h2>
        <a class="button primary" href={csv(usual)} download>
          <Icon name="download" /> {t("csv.download")}
        </a>
        <small>
          {t("csv.one-column")}{" "}
          <a href={csv(other)} download>
            {t("csv.other")}
          </a>
        </small>
        <a class="button" href={url("organise", code)}>
          <Icon name="restart" /> {t("set-up.again")}
        </a>
      </section>
    </div>
  );
}

export function DeleteButton({ contest: { code } }: { contest: ContestView }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  async function remove(): Promise<void> {
    await request(["contests", code], { method: "DELETE" });
    navigate(url("contest"), { replace: true });
  }
  return (
    <>
      <button type="button" class="quiet danger" onClick={() => setAsking(true)}>
        <Icon name="trash" /> {t("delete.title")}
      </button>
      {isAsking && (
        <Confirm
          title={t("delete.title")}
          text={t("delete.means")}
          action={t("delete.title")}
          onConfirm={() => toastFailure(remove())}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
