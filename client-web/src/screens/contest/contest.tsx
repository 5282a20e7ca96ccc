// A contest's page. It is a different page for the organiser, an entrant and a newcomer.

import type { JSX } from "preact";
import type { ScreenProps } from "../../browser/router";
import { url } from "../../browser/router";
import { Countdown } from "../../contests/clock";
import { type ContestProps, useContestFeed } from "../../contests/feed";
import { t, titleOfContest } from "../../contests/words";
import { translateReason } from "../../i18n";
import { DeadEnd, Page, Pending } from "../../ui/page";
import { Enter } from "./enter";
import { Entry } from "./entry";
import { Projector } from "./projector";
import { RaceLobby } from "./race";
import { Results } from "./results";
import "../../contests/style.css";

export default function Contest({ parts: [code = ""] }: ScreenProps): JSX.Element {
  const feed = useContestFeed(code);
  const [contest, error] = [feed.contest.value, feed.error.value];
  if (error?.status === 404) {
    return (
      <DeadEnd title={translateReason(error.reason)}>
        <a class="button primary" href={url("contest")}>
          {t("enter.retype")}
        </a>
      </DeadEnd>
    );
  }
  if (!contest) return <Pending of={{ error, reload: feed.reopen }} />;
  return (
    <Page title={titleOfContest(contest)}>
      <div class={contest.organiser ? "stack contest projector" : "stack contest"}>
        <Body feed={feed} contest={contest} />
      </div>
      <div class="contest-offline" role="status">
        {error && <p class="note bad">{t("offline")}</p>}
      </div>
    </Page>
  );
}

function Body(props: ContestProps): JSX.Element {
  const { status, organiser, you, race, starts_ms } = props.contest;
  if (status === "ended") return <Results {...props} />;
  if (!organiser && !you) return <Enter {...props} />;
  if (status === "lobby" && starts_ms !== null) {
    return (
      <>
        <h1 class="centred">{titleOfContest(props.contest)}</h1>
        <Countdown {...props} />
      </>
    );
  }
  if (organiser) return <Projector {...props} />;
  return race && status === "lobby" ? <RaceLobby {...props} /> : <Entry {...props} />;
}
