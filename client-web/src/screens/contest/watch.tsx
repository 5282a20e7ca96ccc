// The organiser watches an entrant's game. The address names the entrant, and not his room.

import type { JSX } from "preact";
import { type ScreenProps, url } from "../../browser/router";
import { useContestFeed } from "../../contests/feed";
import { t } from "../../contests/words";
import { Icon } from "../../ui/icon";
import { DeadEnd, Pending } from "../../ui/page";
import { Watching } from "../watch";

export default function WatchEntrant({ parts: [code = "", id, number] }: ScreenProps): JSX.Element {
  const feed = useContestFeed(code);
  const contest = feed.contest.value;
  if (!contest) return <Pending of={{ error: feed.error.value, reload: feed.reopen }} />;
  const entrant = contest.standings.find((each) => each.id === id);
  const room = entrant?.levels[Number(number) - 1]?.room;
  const back = (
    <a class="button" href={url("contest", code)}>
      <Icon name="left" /> {t("standings")}
    </a>
  );
  if (!room) return <DeadEnd title={t("code.organiser-only")}>{back}</DeadEnd>;
  return <Watching key={room} room={room} bar={back} />;
}
