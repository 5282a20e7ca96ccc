import type { JSX } from "preact";
import { url } from "../../browser/router";
import { aboutGame, gameNames } from "../../games";
import type { Campaigns, ListedCampaign } from "../../generated/server";
import { t, translateReason } from "../../i18n";
import { type ApiError, api } from "../../net/api";
import { PUZZLES_PACK } from "../../play/collection";
import { played } from "../../sessions/history";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { Page } from "../../ui/page";
import { type ListPage, ShowMore, usePages } from "../../ui/pages";
import { ClockField, NicknameField } from "../../ui/player-fields";
import { Campaign, LevelCard, nextOf, play } from "./campaigns";
import { Chapters } from "./chapters";
import { Contests } from "./contests";
import { DailyCard } from "./daily-card";
import { Continue, Rooms } from "./games";
import { OpenFromElsewhere } from "./open-from-elsewhere";
import { NotMe, Remembered } from "./profile-notice";
import { Published } from "./published";
import { YearCard } from "./year";

async function campaignsOf(game: string, after?: string): Promise<ListPage<ListedCampaign>> {
  const { campaigns, next } = await api<Campaigns>(["campaigns"], {
    query: { game, after, builtin: true },
  });
  return { items: campaigns, next };
}

export default function Front(): JSX.Element {
  const firstPages = useLoad(() => Promise.all(gameNames.map((game) => campaignsOf(game))), []);
  const [latest] = played.value;
  const suggested = nextOf(firstPages.value?.flatMap(({ items }) => items)[0]?.levels ?? []);

  return (
    <Page>
      <section class="hero">
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            if (suggested) play(suggested);
          }}
        >
          <h1>{t("front.headline")}</h1>
          <p>{t("front.lead")}</p>
          <div class="row top">
            <NicknameField />
            <ClockField />
          </div>
          <div class="row">
            {latest?.status === "playing" && (
              <a class="button primary large" href={url("play", latest.id)}>
                <Icon name="play" /> {t("front.continue")}
              </a>
            )}
            <button
              type="submit"
              class={latest?.status === "playing" ? "large" : "primary large"}
              disabled={!suggested}
            >
              {latest?.status === "playing" ? (
                t("front.new")
              ) : (
                <>
                  <Icon name="play" /> {t("front.play")}
                </>
              )}
            </button>
          </div>
          <NotMe />
        </form>
        <DailyCard />
      </section>
      <Remembered />
      <Continue />
      <Rooms />
      <Failure error={firstPages.error} onRetry={firstPages.reload} />
      {gameNames.map((game, n) => {
        const first = firstPages.value?.[n];
        return first?.items[0] && <GameSection key={game} game={game} first={first} />;
      })}
      {firstPages.value && <Contests />}
      {firstPages.value && <Published />}
      {(firstPages.value || firstPages.error) && <OpenFromElsewhere />}
    </Page>
  );
}

function Failure(props: { error?: ApiError; onRetry?: () => void }): JSX.Element | null {
  if (!props.error) return null;
  return (
    <p class="note bad row" role="alert">
      {translateReason(props.error.reason)}
      <button type="button" onClick={props.onRetry}>
        {t("retry")}
      </button>
    </p>
  );
}

type SectionProps = { game: string; first: ListPage<ListedCampaign> };

function GameSection({ game, first }: SectionProps): JSX.Element {
  const pages = usePages(async (after) => (after ? campaignsOf(game, after) : first), [first]);
  const isChapter = ({ levels }: ListedCampaign): boolean => levels[0]?.pack === PUZZLES_PACK;
  const chapters = first.items.filter(isChapter).map(({ levels }) => levels);
  const campaigns = (pages.value ?? first.items).filter((each) => !isChapter(each));
  const singles = campaigns.flatMap(({ levels, count }) => (count === 1 ? levels : []));
  const chainPacks = campaigns.flatMap(({ levels, count }) => (count > 1 ? [levels[0]?.pack] : []));
  return (
    <section class="stack">
      <div>
        <h2 class="headline">{aboutGame(game, "name")}</h2>
        <p class="muted">{aboutGame(game, "tagline")}</p>
      </div>
      {game === "osadnik" && <YearCard />}
      {chapters.length > 0 && <Chapters chapters={chapters} />}
      {campaigns.map(
        ({ levels, count }) =>
          count > 1 && (
            <Campaign
              key={`${levels[0]?.pack}/${levels[0]?.name}`}
              levels={levels}
              count={count}
              sharesPack={
                chainPacks.indexOf(levels[0]?.pack) !== chainPacks.lastIndexOf(levels[0]?.pack)
              }
            />
          ),
      )}
      {singles.length > 0 && (
        <ul class="cards">
          {singles.map((level) => (
            <LevelCard key={`${level.pack}/${level.name}`} level={level} />
          ))}
        </ul>
      )}
      <Failure error={pages.error} onRetry={pages.showMore} />
      {!pages.error && <ShowMore onClick={pages.showMore} />}
    </section>
  );
}
