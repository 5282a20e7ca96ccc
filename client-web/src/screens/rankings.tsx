// A level's rankings, each with the player's own place and a histogram of everyone's results.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { url } from "../browser/router";
import type { Bar, LevelInfo, Overview, Score, Scores } from "../generated/server";
import { dateOf, t } from "../i18n";
import { api } from "../net/api";
import { me } from "../profile/me";
import { Failure } from "../ui/failure";
import { Icon } from "../ui/icon";
import { useLoad } from "../ui/load";
import { Moderate } from "../ui/moderate";
import { ShowMore } from "../ui/pages";
import "./rankings.css";

/** How many places of a ranking show at first. */
const TOP = 10;
/** A histogram of fewer people says less than their list does. */
const FEWEST_FOR_HISTOGRAM = 3;

type Measure = "turns" | "points";
type Props = {
  level: Pick<LevelInfo, "pack" | "name" | "free_undo">;
  /** Leaves out the ranking by points. */
  onlyTurns?: boolean;
};

export function Rankings({
  level: { pack, name, free_undo },
  onlyTurns,
}: Props): JSX.Element | null {
  const [showsAll, showAll] = useState(false);
  const [bots, showBots] = useState(false);
  const query = { pack, limit: showsAll ? undefined : TOP, bots: bots || undefined };
  const loaded = useLoad(
    () => api<Scores>(["levels", name, "scores"], { query }),
    [pack, name, showsAll, bots, me.value?.id, me.value?.nickname],
  );
  const { value, error } = loaded;
  if (error) return <Failure of={loaded} />;
  if (!value) return null;
  const onShowMore = showsAll ? undefined : () => showAll(true);
  const whatRanks = (
    <small>{t(free_undo ? "level.what-ranks-free-undo" : "level.what-ranks")}</small>
  );
  return (
    <>
      <Ranking by="turns" top={value.by_turns} all={value.all_by_turns} {...{ onShowMore }}>
        {whatRanks}
        <label class="check">
          <input type="checkbox" checked={bots} onChange={() => showBots(!bots)} />
          <small>{t("level.bots")}</small>
        </label>
      </Ranking>
      {value.by_points.length > 0 && !onlyTurns && (
        <Ranking by="points" top={value.by_points} all={value.all_by_points} {...{ onShowMore }}>
          {whatRanks}
        </Ranking>
      )}
    </>
  );
}

type RankingProps = {
  by: Measure;
  top: Score[];
  all: Overview;
  onShowMore?: () => void;
  children?: ComponentChildren;
};

function Ranking({ by, top, all: { people, histogram, own }, onShowMore, children }: RankingProps) {
  const title = t(`level.by-${by}`);
  const hasPoints = top.some(({ points }) => points != null);
  const isOwnBelow = own && !top.some(({ you }) => you);
  return (
    <section class="card ranking" aria-label={title}>
      <h2>
        <Icon name="trophy" /> {title}
      </h2>
      {own && <p>{t("level.your-place", { place: own.place, people })}</p>}
      {people >= FEWEST_FOR_HISTOGRAM && histogram.length > 1 && (
        <Histogram by={by} bars={histogram} own={own?.[by] ?? undefined} />
      )}
      {top.length === 0 ? (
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
            {top.map((score) => (
              <Entry key={score.replay} {...{ score, hasPoints }} />
            ))}
            {isOwnBelow && <Entry score={own} hasPoints={hasPoints} isApart />}
          </tbody>
        </table>
      )}
      {people > top.length && <ShowMore onClick={onShowMore} />}
      {children}
    </section>
  );
}

type EntryProps = { score: Score; hasPoints: boolean; isApart?: boolean };

function Entry({ score, hasPoints, isApart }: EntryProps): JSX.Element {
  const { place, nickname, turns, points, replay, has_replay, finished, you } = score;
  const date = dateOf(finished);
  return (
    <tr class={isApart ? "own apart" : you ? "own" : undefined}>
      <td>{place}</td>
      <td>
        <bdi>{nickname || t("anonymous")}</bdi>
        {you && <small> ({t("players.you")})</small>}
        <Moderate of={{ replay }} name={nickname} />
      </td>
      <td>{turns}</td>
      {hasPoints && <td>{points}</td>}
      <td>{has_replay ? <a href={url("replay", replay)}>{date}</a> : date}</td>
    </tr>
  );
}

function Histogram({ by, bars, own }: { by: Measure; bars: Bar[]; own?: number }): JSX.Element {
  const tallest = Math.max(...bars.map(({ people }) => people));
  // The counts may be older than his result, which can then lie beyond either end.
  const ownBar = own === undefined ? undefined : (bars.find(({ to }) => own <= to) ?? bars.at(-1));
  const describe = ({ from, to, people }: Bar): string => {
    const range = `${from === to ? "" : `${from}–`}${t(by, { count: to })}`;
    return `${range}: ${t("players.count", { count: people })}`;
  };
  return (
    <figure class="histogram" aria-label={t("level.histogram")}>
      <ol>
        {bars.map((bar) => (
          <li
            key={bar.from}
            class={bar === ownBar ? "yours" : undefined}
            title={describe(bar)}
            aria-hidden={bar.people === 0}
            style={{ "--height": bar.people && Math.max(0.06, bar.people / tallest) }}
          >
            <span class="visually-hidden">{describe(bar)}</span>
            {bar === ownBar && <b>{t("players.you")}</b>}
          </li>
        ))}
      </ol>
      <figcaption class="spread" aria-hidden="true">
        <small>{t(by, { count: bars[0]?.from })}</small>
        <small>{t(by, { count: bars.at(-1)?.to })}</small>
      </figcaption>
    </figure>
  );
}
