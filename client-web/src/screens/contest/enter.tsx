import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ContestProps } from "../../contests/feed";
import { lengthOf, t, titleOfContest } from "../../contests/words";
import type { ContestView } from "../../generated/server";
import { translateReason } from "../../i18n";
import { ApiError } from "../../net/api";
import { ensureProfile, me } from "../../profile/me";
import { useAction } from "../../ui/load";

export function rulesOf({ race, level_count, seconds, undo }: ContestView): string {
  if (race) return t("race.means");
  const parts = [t("levels", { count: level_count }), lengthOf(seconds)];
  return [...parts, t(undo ? "with-undo" : "without-undo")].join(" · ");
}

/** For someone who has the code and has not entered. */
export function Enter({ feed, contest }: ContestProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const [handover, setHandover] = useState("");
  const [error, setError] = useState<ApiError>();
  const [isBusy, run] = useAction();
  const nickname = typed ?? me.value?.nickname ?? "";
  const challenger = contest.race ? contest.standings[0]?.nickname : undefined;

  const send = (json: object) => (event: Event) => {
    event.preventDefault();
    run(async () => {
      try {
        await ensureProfile();
        await feed.change(["entrants"], { json });
      } catch (thrown) {
        setError(ApiError.from(thrown));
      }
      // The events may have been asked for before there was a profile.
      feed.reopen();
    });
  };

  return (
    <div class="card stack narrow">
      <h1>{titleOfContest(contest)}</h1>
      {challenger && !contest.locked && <p>{t("race.challenge", { name: challenger })}</p>}
      <p class="muted">{rulesOf(contest)}</p>
      {contest.locked ? (
        <p class="note">{t(contest.race ? "race.full" : "code.contest-locked")}</p>
      ) : (
        <form class="stack" onSubmit={send({ nickname })}>
          <label class="field">
            {t("enter.name")}
            <input
              value={nickname}
              required
              maxLength={40}
              autocomplete="nickname"
              onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            />
          </label>
          <button type="submit" class="primary large" disabled={isBusy}>
            {t("enter.go")}
          </button>
        </form>
      )}
      <p class="error" role="alert">
        {error && translateReason(error.reason)}
      </p>
      {!contest.race && (
        <details>
          <summary>{t("handover.ask")}</summary>
          <form class="stack" onSubmit={send({ handover })}>
            <label class="field">
              {t("handover.field")}
              <input
                class="code-field"
                inputMode="numeric"
                autocomplete="off"
                required
                value={handover}
                onInput={({ currentTarget }) => setHandover(currentTarget.value)}
              />
            </label>
            <button type="submit" disabled={isBusy}>
              {t("handover.use")}
            </button>
          </form>
        </details>
      )}
    </div>
  );
}
