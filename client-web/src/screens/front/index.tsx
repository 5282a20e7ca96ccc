import type { JSX } from "preact";
import { url } from "../../browser/router";
import { aboutGame, gameNames } from "../../games";
import type { Campaigns, ListedCampaign, ListedLevel } from "../../generated/server";
import { t } from "../../i18n";
import { api } from "../../net/api";
import { PUZZLES_PACK } from "../../play/collection";
import { played } from "../../sessions/history";
import { Failure } from "../../ui/failure";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { Page } from "../../ui/page";
import { type ListPage, ShowMore, usePages } from "../../ui/pages";
import { ClockField, NicknameField } from "../../ui/player-fields";
import { CampaignStrip, LevelCard, nextOf, play } from "./campaigns";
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
  const suggested = nextOf(firstPages.value?.flatMap(({ items }) => items)[0]?.levels ?? []);

  return (
    <Page>
      <div class="hero">
        <DailyCard />
        <Welcome suggested={suggested} />
      </div>
      <Remembered />
      <Continue />
      <Rooms />
      <Failure of={firstPages} />
      {gameNames.map((game, n) => {
        const first = firstPages.value?.[n];
        return first?.items[0] && <GameSection key={game} game={game} first={first} />;
      })}
      {firstPages.value && <Published />}
      {(firstPages.value || firstPages.error) && (
        <div class="other-ways">
          <Contests />
          <OpenFromElsewhere />
        </div>
      )}
    </Page>
  );
}

/** Who the player is, and one button that starts the level that he should play next. */
function Welcome({ suggested }: { suggested?: ListedLevel }): JSX.Element {
  const [latest] = played.value;
  const unfinished = latest?.status === "playing" ? latest.id : undefined;
  return (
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
        {unfinished && (
          <a class="button primary" href={url("play", unfinished)}>
            <Icon name="play" /> {t("front.continue")}
          </a>
        )}
        <button type="submit" disabled={!suggested}>
          {!unfinished && <Icon name="play" />} {t(unfinished ? "front.new" : "front.play")}
        </button>
      </div>
      <NotMe />
    </form>
  );
}

type SectionProps = { game: string; first: ListPage<ListedCampaign> };

function GameSection({ game, first }: SectionProps): JSX.Element {
  const pages = usePages(async (after) => (after ? campaignsOf(game, after) : first), [first]);
  const all = pages.value ?? first.items;
  const isChapter = ({ levels }: ListedCampaign): boolean => levels[0]?.pack === PUZZLES_PACK;
  const chapters = all.filter(isChapter).map(({ levels }) => levels);
  const chains = all.filter((each) => !isChapter(each) && each.count > 1);
  const singles = all.flatMap(({ levels, count }) => (count === 1 ? levels : []));
  return (
    <section class="game stack">
      <div>
        <h2 class="headline">{aboutGame(game, "name")}</h2>
        <p class="muted">{aboutGame(game, "tagline")}</p>
      </div>
      {game === "osadnik" && <YearCard />}
      {chains.length > 0 && (
        <div class="campaign-strips">
          {chains.map((chain) => (
            <CampaignStrip key={`${chain.levels[0]?.pack}/${chain.levels[0]?.name}`} {...chain} />
          ))}
        </div>
      )}
      {chapters.length > 0 && <Chapters chapters={chapters} />}
      {singles.length > 0 && (
        <ul class="cards reel">
          {singles.map((level) => (
            <LevelCard key={`${level.pack}/${level.name}`} level={level} />
          ))}
        </ul>
      )}
      <Failure of={pages} />
      <ShowMore onClick={pages.showMore} />
    </section>
  );
}
