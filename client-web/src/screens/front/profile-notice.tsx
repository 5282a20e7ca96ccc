// What the front page says of the profile: whose it is, and whether what the browser remembers is his.

import type { JSX, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { url } from "../../browser/router";
import { dateOf, t, titleOf } from "../../i18n";
import { me } from "../../profile/me";
import { pair } from "../../profile/pairing";
import { adopt, disownTheRest } from "../../sessions/adoption";
import { unownedBests } from "../../sessions/bests";
import { unownedGames } from "../../sessions/history";
import { Dialog } from "../../ui/dialog";
import { useAction } from "../../ui/load";
import { signOut } from "../profile/leaving";

export function NotMe(): JSX.Element {
  /** The code that undoes a click made by mistake. It is gone once this page is left. */
  const [wayBack, setWayBack] = useState<string>();
  const [isBusy, run] = useAction();
  const profile = me.value;

  const leave = (): Promise<void> => signOut().then(setWayBack);

  if (!profile) {
    return (
      <div class="who row" role="status">
        {wayBack ? t("me.signed-out") : <a href={url("pair")}>{t("me.elsewhere")}</a>}
        {wayBack && (
          <button type="button" disabled={isBusy} onClick={() => run(() => pair(wayBack))}>
            {t("play.undo")}
          </button>
        )}
      </div>
    );
  }
  return (
    <div class="who row" role="status">
      <a href={url("me")}>
        {profile.banned
          ? t("code.banned")
          : t("me.playing-as", { name: profile.nickname || t("anonymous") })}
      </a>
      <button type="button" disabled={isBusy} onClick={() => run(leave)}>
        {t("me.not-me")}
      </button>
    </div>
  );
}

export function Remembered(): JSX.Element | null {
  const [isChoosing, setChoosing] = useState(false);
  const [isBusy, run] = useAction();
  const [games, wins] = [unownedGames.value, unownedBests.value.size];
  if (games.length + wins === 0 || me.value?.banned) return null;
  const ids = games.map(({ id }) => id);

  function adoptChosen(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const chosen = new FormData(event.currentTarget);
    setChoosing(false);
    run(() =>
      adopt(
        ids.filter((id) => chosen.has(id)),
        chosen.has("stars"),
      ),
    );
  }

  return (
    <section class="card stack" aria-label={t("me.yours")}>
      <h2>{t("me.yours")}</h2>
      <p>{t("me.remembered", { games: games.length, wins })}</p>
      <div class="row">
        <button type="button" disabled={isBusy} onClick={() => run(() => adopt(ids, true))}>
          {t("me.all-mine")}
        </button>
        {games.length + Math.sign(wins) > 1 && (
          <button type="button" onClick={() => setChoosing(true)}>
            {t("me.some-mine")}
          </button>
        )}
        <button type="button" onClick={disownTheRest}>
          {t("me.none-mine")}
        </button>
      </div>
      {isChoosing && (
        <Dialog title={t("me.yours")} onClose={() => setChoosing(false)}>
          <form class="stack" onSubmit={adoptChosen}>
            <div>
              {games.map(({ id, level, turn, last }) => (
                <label key={id} class="check">
                  <input type="checkbox" name={id} />
                  {titleOf(level)} · {t("front.at-turn", { turn })} · {dateOf(last)}
                </label>
              ))}
              {wins > 0 && (
                <label class="check">
                  <input type="checkbox" name="stars" />
                  {t("me.stars", { wins })}
                </label>
              )}
            </div>
            <button type="submit" class="primary" disabled={isBusy}>
              {t("me.these-mine")}
            </button>
          </form>
        </Dialog>
      )}
    </section>
  );
}
