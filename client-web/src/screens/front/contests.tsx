import type { JSX } from "preact";
import { url } from "../../browser/router";
import { t } from "../../i18n";
import { Icon } from "../../ui/icon";
import { RaceButton } from "../race-button";

export function Contests(): JSX.Element {
  return (
    <section class="card stack" aria-label={t("contests.title")}>
      <h2>{t("contests.title")}</h2>
      <p class="muted">{t("contests.lead")}</p>
      <div class="row">
        <RaceButton />
        <a class="button" href={url("contest")}>
          <Icon name="key" /> {t("contests.enter")}
        </a>
        <a class="button" href={url("organise")}>
          <Icon name="trophy" /> {t("contests.organise")}
        </a>
      </div>
    </section>
  );
}
