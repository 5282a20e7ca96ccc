import type { JSX } from "preact";
import { type ScreenProps, url } from "../browser/router";
import { Calendar } from "../daily/calendar";
import { useDaily, winOn } from "../daily/daily";
import { today } from "../daily/dates";
import { DailyFacts, PlayDaily } from "../daily/facts";
import { ShareResult } from "../daily/share";
import { inWords, t } from "../daily/words";
import { language } from "../i18n";
import { MedalList } from "../play/medal-list";
import { Page, Pending } from "../ui/page";
import { LevelPicture } from "./level-picture";
import { Rankings } from "./rankings";

/** The puzzle of one day, or of today, with its ranking and the calendar. */
export default function DailyScreen({ parts: [date] }: ScreenProps): JSX.Element {
  const loaded = useDaily(date);
  const daily = loaded.value;
  if (!daily) return <Pending of={loaded} />;
  const win = winOn(daily.name);
  const held = win?.medals ?? [];
  const time = new Date(daily.ends * 1000).toLocaleString(language.value, {
    weekday: "long",
    hour: "numeric",
    minute: "numeric",
  });

  return (
    <Page title={t("title")}>
      <div class="level-page">
        <div class="card flush">
          <LevelPicture level={daily} whole />
        </div>
        <div class="stack">
          <div>
            <h1>{t("title")}</h1>
            <p class="muted daily-date">{inWords(daily.name, { dateStyle: "full" })}</p>
          </div>
          <DailyFacts daily={daily} />
          {!win && <p>{t("lead")}</p>}
          <MedalList level={daily} held={held} />
          {win && <ShareResult level={daily} turns={win.turns} held={held} primary />}
          <PlayDaily daily={daily} class={win ? undefined : "primary large"} />
          {!daily.open && <small>{t("closed", { time })}</small>}
          {daily.name !== today.value && <a href={url("daily")}>{t("to-today")}</a>}
        </div>
        <Calendar key={daily.name} shown={daily.name} first={daily.first} />
        <Rankings key={daily.name} level={daily} />
      </div>
    </Page>
  );
}
