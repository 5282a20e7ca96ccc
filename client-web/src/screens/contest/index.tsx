// The page from which contests are found, made and raced.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { navigate, url } from "../../browser/router";
import { t } from "../../contests/words";
import { Icon } from "../../ui/icon";
import { Page } from "../../ui/page";
import { RaceButton } from "../race-button";
import { OwnContests } from "./own-contests";
import "../../contests/style.css";

export default function Contests(): JSX.Element {
  const [typed, setTyped] = useState("");
  function open(event: Event): void {
    event.preventDefault();
    // It may be a whole link.
    const code = typed.trim().split("/").filter(Boolean).at(-1)?.replace(/\D/g, "");
    if (code) navigate(url("contest", code));
  }
  return (
    <Page title={t("title")}>
      <h1>{t("title")}</h1>
      <div class="contest-ways">
        <form class="card stack" onSubmit={open}>
          <h2>{t("enter.title")}</h2>
          <label class="field">
            {t("code-label")}
            <input
              class="code-field"
              inputMode="numeric"
              autocomplete="off"
              placeholder="123 456 789"
              required
              pattern=".*\d.*"
              value={typed}
              onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            />
          </label>
          <button type="submit" class="primary">
            {t("enter.open")} <Icon name="right" />
          </button>
        </form>
        <section class="card stack">
          <h2>{t("set-up.title")}</h2>
          <p class="grow">{t("set-up.means")}</p>
          <a class="button" href={url("organise")}>
            <Icon name="plus" /> {t("set-up.begin")}
          </a>
        </section>
        <section class="card stack">
          <h2>{t("race.button")}</h2>
          <p class="grow">{t("race.means")}</p>
          <RaceButton />
        </section>
      </div>
      <OwnContests />
    </Page>
  );
}
