import type { JSX } from "preact";
import { url } from "../../browser/router";
import { aboutGame, gameNames } from "../../games";
import type { ListedLevel } from "../../generated/server";
import { t, translateReason } from "../../i18n";
import { api } from "../../net/api";
import { played } from "../../sessions/history";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { Page } from "../../ui/page";
import { ClockField, NicknameField } from "../../ui/player-fields";
import { Banner } from "./banner";
import { Campaign, campaignsOf, LevelCard, nextOf, play } from "./campaigns";
import { Continue, Rooms } from "./games";
import { OpenFromElsewhere } from "./open-from-elsewhere";

export default function Front(): JSX.Element {
  const levels = useLoad(() => api<ListedLevel[]>(["levels"]), []);
  const campaigns = campaignsOf(levels.value ?? []);
  const ofGame = (game: string): ListedLevel[][] =>
    campaigns.filter(([first]) => first?.game === game);
  const [latest] = played.value;
  const suggested = nextOf(gameNames.flatMap(ofGame)[0] ?? []);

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
        </form>
        <Banner />
      </section>
      <Continue />
      <Rooms />
      {levels.error && (
        <p class="note bad row" role="alert">
          {translateReason(levels.error.reason)}
          <button type="button" onClick={levels.reload}>
            {t("retry")}
          </button>
        </p>
      )}
      {gameNames.map(
        (game) =>
          ofGame(game).length > 0 && (
            <GameSection key={game} game={game} campaigns={ofGame(game)} />
          ),
      )}
      {(levels.value || levels.error) && <OpenFromElsewhere />}
    </Page>
  );
}

function GameSection({
  game,
  campaigns,
}: {
  game: string;
  campaigns: ListedLevel[][];
}): JSX.Element {
  const singles = campaigns.filter((levels) => levels.length === 1).flat();
  const chainPacks = campaigns.flatMap(([first, second]) => (second ? [first?.pack] : []));
  return (
    <section class="stack">
      <div>
        <h2 class="headline">{aboutGame(game, "name")}</h2>
        <p class="muted">{aboutGame(game, "tagline")}</p>
      </div>
      {campaigns.map(
        (levels) =>
          levels.length > 1 && (
            <Campaign
              key={`${levels[0]?.pack}/${levels[0]?.name}`}
              levels={levels}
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
    </section>
  );
}
