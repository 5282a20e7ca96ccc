import type { JSX } from "preact";
import { url } from "../../browser/router";
import { useDaily, winOn } from "../../daily/daily";
import { today } from "../../daily/dates";
import { DailyFacts, PlayDaily } from "../../daily/facts";
import { inWords, t } from "../../daily/words";
import { titleOf, translateReason } from "../../i18n";
import { Medals } from "../../ui/medals";
import { LevelPicture } from "../level-picture";

/** Today's puzzle. It has its full size before it has loaded, so that nothing below it moves. */
export function DailyCard(): JSX.Element {
  const { value, error } = useDaily();
  const daily = value?.name === today.value ? value : undefined;
  const win = winOn(today.value);
  return (
    <section class="card flush daily-card" aria-label={t("title")}>
      {daily ? <LevelPicture level={daily} /> : <div class="picture" />}
      <div class="stack">
        <div>
          <h2>{t("title")}</h2>
          <div class="muted daily-date">{inWords(today.value)}</div>
        </div>
        {daily && <b class="daily-title">{titleOf(daily)}</b>}
        {daily && <DailyFacts daily={daily} />}
        {daily && win && <Medals offered={daily.medals} held={win.medals ?? []} />}
        {daily && !win && <PlayDaily daily={daily} class="primary" />}
        {daily && <a href={url("daily")}>{t(win ? "result" : "more")}</a>}
        {!daily && error && (
          <>
            <small>{translateReason(error.reason)}</small>
            <a href={url("daily")}>{t("more")}</a>
          </>
        )}
      </div>
    </section>
  );
}
