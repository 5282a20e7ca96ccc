import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { ScreenProps } from "../browser/router";
import { url } from "../browser/router";
import { clock } from "../browser/settings";
import { aboutGame } from "../games";
import type { Clock } from "../generated/engine";
import type { LevelInfo, ListedLevel, Score, Scores } from "../generated/server";
import { dateOf, hintOf, t, titleOf } from "../i18n";
import { api } from "../net/api";
import { bestOf } from "../sessions/history";
import { startGame } from "../sessions/start";
import { Icon } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { Page, Pending } from "../ui/page";
import { ShowMore } from "../ui/pages";
import { ClockField, NicknameField } from "../ui/player-fields";
import { Stars } from "../ui/stars";
import { BackToGame } from "./back-to-game";
import { LevelPicture } from "./level-picture";

/** How many places of a ranking show at first. */
const TOP = 10;

export default function Level({
  parts,
  children,
}: ScreenProps & { children?: ComponentChildren }): JSX.Element {
  const [pack = "", name = ""] = parts;
  const [showsAll, showAll] = useState(false);
  const loaded = useLoad(() => {
    // One more than is shown tells whether there are more.
    const limit = showsAll ? undefined : TOP + 1;
    return Promise.all([
      api<ListedLevel>(["levels", name], { query: { pack } }),
      api<Scores>(["levels", name, "scores"], { query: { pack, limit } }),
    ]);
  }, [pack, name, showsAll]);
  if (!loaded.value) return <Pending of={loaded} />;
  const [level, scores] = loaded.value;
  const onShowMore = showsAll ? undefined : () => showAll(true);
  const best = bestOf(level);

  return (
    <Page title={titleOf(level)}>
      <BackToGame />
      <div class="level-page">
        <div class="card flush">
          <LevelPicture level={level} />
        </div>
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            toastFailure(startGame({ level: level.name, pack }));
          }}
        >
          <LevelHeading level={level} clock={clock.value} />
          {best && (
            <p class="row">
              <Stars turns={best.turns} par={level.par} />
              <a href={url("replay", best.replay)}>{t("level.best", { count: best.turns })}</a>
            </p>
          )}
          <NicknameField />
          <ClockField />
          <button type="submit" class="primary large">
            <Icon name="play" /> {t("start.play")}
          </button>
        </form>
        {children}
        <Ranking
          title={t("level.by-turns")}
          scores={scores.by_turns}
          own={best?.replay}
          onShowMore={onShowMore}
        />
        {scores.by_points.length > 0 && (
          <Ranking
            title={t("level.by-points")}
            scores={scores.by_points}
            own={best?.replay}
            onShowMore={onShowMore}
          />
        )}
      </div>
    </Page>
  );
}

export function LevelHeading({ level, clock }: { level: LevelInfo; clock?: Clock }): JSX.Element {
  const { game, width, height, par, players, author } = level;
  const facts = [
    aboutGame(game, "name"),
    `${width} × ${height}`,
    par != null && t("level.par", { par }),
    (players ?? 1) > 1 && t("level.for", { count: players ?? 1 }),
    author && t("level.author", { author }),
  ];
  return (
    <div>
      <h1>{titleOf(level)}</h1>
      <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      <p>{hintOf(level, clock)}</p>
    </div>
  );
}

function Ranking({
  title,
  scores,
  own,
  onShowMore,
}: {
  title: string;
  scores: Score[];
  own?: string;
  /** Without it, all the scores are shown. */
  onShowMore?: () => void;
}): JSX.Element {
  const hasPoints = scores.some(({ points }) => points != null);
  return (
    <section class="card ranking" aria-label={title}>
      <h2>
        <Icon name="trophy" /> {title}
      </h2>
      {scores.length === 0 ? (
        <p>{t("level.no-scores")}</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th>#</th>
              <th>{t("level.player")}</th>
              <th>{t("level.turns")}</th>
              {hasPoints && <th>{t("level.points")}</th>}
              <th>{t("level.replay")}</th>
            </tr>
          </thead>
          <tbody>
            {scores
              .slice(0, onShowMore && TOP)
              .map(({ nickname, turns, points, replay, finished }, place) => (
                <tr key={replay} class={replay === own ? "own" : undefined}>
                  <td>{place + 1}</td>
                  <td>
                    <bdi>{nickname || t("anonymous")}</bdi>
                    {replay === own && <small> ({t("players.you")})</small>}
                  </td>
                  <td>{turns}</td>
                  {hasPoints && <td>{points}</td>}
                  <td>
                    <a href={url("replay", replay)}>{dateOf(finished)}</a>
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
      {scores.length > TOP && <ShowMore onClick={onShowMore} />}
      <small>{t("level.what-ranks")}</small>
    </section>
  );
}
