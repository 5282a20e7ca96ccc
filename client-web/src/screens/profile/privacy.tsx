// What this server stores about a player, and for how long.

import type { JSX } from "preact";
import { url } from "../../browser/router";
import type { Retention } from "../../generated/server";
import { t as common, language } from "../../i18n";
import { api } from "../../net/api";
import { t } from "../../profile/words";
import { useLoad } from "../../ui/load";
import { Page, Pending } from "../../ui/page";
import "./style.css";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

function timeOf(seconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? ["second", 1];
  const format = { style: "unit", unit, unitDisplay: "long" } as const;
  return Math.ceil(seconds / length).toLocaleString(language.value, format);
}

export default function Privacy(): JSX.Element {
  const loaded = useLoad(() => api<Retention>(["retention"]), []);
  if (!loaded.value) return <Pending of={loaded} />;
  const { unplayed, played, drafts, keeps_records } = loaded.value;
  const erased = t("privacy.until-erased");
  const unused = (seconds: number): string => t("privacy.until-unused", { time: timeOf(seconds) });
  const games = played === null ? erased : unused(played);
  const rows = {
    profile: `${erased} ${t("privacy.if-empty", { time: timeOf(unplayed) })}`,
    games: `${games} ${t("privacy.if-unplayed", { time: timeOf(unplayed) })}`,
    records: keeps_records ? erased : games,
    contests: keeps_records ? erased : games,
    levels: `${erased} ${t("privacy.links", { time: timeOf(drafts) })}`,
  };
  return (
    <Page title={common("page.privacy")}>
      <div class="profile stack">
        <h1>{common("page.privacy")}</h1>
        <p>{t("privacy.lead")}</p>
        <dl class="card stack">
          {(["profile", "games", "records", "contests", "levels"] as const).map((what) => (
            <div key={what}>
              <dt>
                <b>{t(`privacy.${what}`)}</b>
              </dt>
              <dd>{rows[what]}</dd>
            </div>
          ))}
        </dl>
        <p>{t("privacy.public")}</p>
        <p>{t("privacy.cookie")}</p>
        <p>{t("privacy.rights")}</p>
        <a class="button" href={url("me")}>
          {common("me.title")}
        </a>
      </div>
    </Page>
  );
}
