// Games in progress: the player's own, and those that others let him watch.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { url } from "../../browser/router";
import { aboutGame } from "../../games";
import type { RoomInfo } from "../../generated/server";
import { dateOf, t, titleOf } from "../../i18n";
import { api } from "../../net/api";
import { hide, type Played, played } from "../../sessions/history";
import { Confirm } from "../../ui/dialog";
import { Icon, IconButton } from "../../ui/icon";
import { toastFailure, useLoad } from "../../ui/load";
import { LevelPicture } from "../level-picture";
import yearScene from "./year.svg";

const FIRST_FEW = 3;
const ROOMS_REFRESH = 20_000;

/** A year's level is in no pack, so the server has no picture of it. */
function isYear({ level }: Played): boolean {
  return !level.pack && level.name.startsWith("year-");
}

export function Continue(): JSX.Element | null {
  const [all, showAll] = useState(false);
  const [unwanted, setUnwanted] = useState<Played>();
  const games = played.value.filter(({ status }) => status !== "won");
  if (games.length === 0) return null;

  return (
    <section class="stack" aria-label={t("front.continue")}>
      <div class="spread">
        <h2 class="headline">{t("front.continue")}</h2>
        {games.length > FIRST_FEW && (
          <button type="button" aria-expanded={all} onClick={() => showAll(!all)}>
            {all ? t("front.fewer") : t("front.all-games", { count: games.length })}
            <Icon name={all ? "less" : "more"} />
          </button>
        )}
      </div>
      <ul class="strips">
        {games.slice(0, all ? undefined : FIRST_FEW).map((game) => (
          <li key={game.id} class="card flush strip">
            <a href={url("play", game.id)}>
              {isYear(game) ? (
                <img class="picture" src={yearScene} alt="" loading="lazy" />
              ) : (
                <LevelPicture level={game.level} />
              )}
              <span>
                <b>{titleOf(game.level)}</b>
                <small>
                  {aboutGame(game.game, "name")} ·{" "}
                  {game.status === "lost"
                    ? t("status.lost")
                    : t("front.at-turn", { turn: game.turn })}
                </small>
                <small>{dateOf(game.last)}</small>
              </span>
            </a>
            <IconButton
              class="quiet"
              icon="close"
              label={t("front.forget", { title: titleOf(game.level) })}
              onClick={() => setUnwanted(game)}
            />
          </li>
        ))}
      </ul>
      {unwanted && (
        <Confirm
          title={t("front.forget", { title: titleOf(unwanted.level) })}
          text={t("front.forget-means", { id: unwanted.id })}
          action={t("front.forget-yes")}
          onConfirm={() => toastFailure(hide(unwanted.id))}
          onClose={() => setUnwanted(undefined)}
        />
      )}
    </section>
  );
}

export function Rooms(): JSX.Element | null {
  const { value: rooms, reload } = useLoad(() => api<RoomInfo[]>(["rooms"]), []);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || reload(), ROOMS_REFRESH);
    return () => clearInterval(timer);
  }, []);
  if (!rooms?.length) return null;

  return (
    <section class="stack" aria-label={t("front.live")}>
      <h2 class="headline">{t("front.live")}</h2>
      <ul class="strips">
        {rooms.map(({ room, level, host, players, watchers }) => (
          <li key={room} class="card flush strip">
            <a href={url("watch", room)}>
              <LevelPicture level={level} />
              <span>
                <b>{titleOf(level)}</b>
                <small>{t("front.hosted", { host: host || t("anonymous") })}</small>
                <small>
                  {t("players.count", { count: players })}
                  {watchers > 0 && ` · ${t("players.watchers", { count: watchers })}`}
                </small>
              </span>
              <Icon name="eye" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
