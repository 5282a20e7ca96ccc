// The player's own page: his nickname, his devices and his data.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { navigate, url } from "../../browser/router";
import type { Me } from "../../generated/server";
import { t as common } from "../../i18n";
import { request } from "../../net/api";
import { me, refreshMe } from "../../profile/me";
import { t } from "../../profile/words";
import { Dialog } from "../../ui/dialog";
import { download } from "../../ui/files";
import { Icon } from "../../ui/icon";
import { useAction, useLoad } from "../../ui/load";
import { Page, Pending } from "../../ui/page";
import { NicknameField } from "../../ui/player-fields";
import { toast } from "../../ui/toast";
import { OwnContests } from "../contest/own-contests";
import { Devices, Recovery } from "./devices";
import { erase } from "./leaving";
import "./style.css";

export default function Profile(): JSX.Element {
  const loaded = useLoad(refreshMe, []);
  const profile = me.value;
  if (profile === undefined) return <Pending of={loaded} />;
  return (
    <Page title={common("me.title")}>
      <div class="profile stack">
        <h1>{common("me.title")}</h1>
        {profile ? <Sections profile={profile} /> : <NoProfile />}
      </div>
    </Page>
  );
}

function NoProfile(): JSX.Element {
  return (
    <section class="card stack">
      <p>{t("none")}</p>
      <div class="choices">
        <a class="button primary" href={url()}>
          {t("go-play")}
        </a>
        <a class="button" href={url("pair")}>
          {t("have-code")}
        </a>
      </div>
    </section>
  );
}

function Sections({ profile }: { profile: Me }): JSX.Element {
  const medals = profile.wins.flatMap((win) => win.medals).length;
  const games = profile.games.filter(({ status }) => status !== "won").length;
  return (
    <>
      {profile.banned ? (
        <p class="note bad">{t("banned")}</p>
      ) : (
        <section class="card stack">
          <NicknameField />
          <small>{t("nickname-means")}</small>
          <dl class="tally">
            {Object.entries({ wins: profile.wins.length, medals, games }).map(([key, count]) => (
              <div key={key}>
                <dt>{t(`count.${key as "wins" | "medals" | "games"}`)}</dt>
                <dd>{count}</dd>
              </div>
            ))}
          </dl>
          <a href={url("shelf", "mine")}>{t("my-levels")}</a>
        </section>
      )}
      <OwnContests />
      <Devices profile={profile} />
      {!profile.banned && <Recovery profile={profile} />}
      <Data />
    </>
  );
}

function Data(): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const [isSure, setSure] = useState(false);
  const [isBusy, run] = useAction();

  async function save(): Promise<void> {
    download("plansza-profile.json", await (await request(["me", "export"])).blob());
  }
  async function eraseAll(): Promise<void> {
    await erase();
    navigate(url());
    toast(t("data.erased"));
  }
  function close(): void {
    setAsking(false);
    setSure(false);
  }

  return (
    <section class="card stack" aria-label={t("data.title")}>
      <h2>{t("data.title")}</h2>
      <a href={url("privacy")}>{t("privacy.lead-link")}</a>
      <div class="choices">
        <button type="button" disabled={isBusy} onClick={() => run(save)}>
          <Icon name="download" /> {t("data.download")}
        </button>
        <button type="button" class="danger" onClick={() => setAsking(true)}>
          <Icon name="trash" /> {t("data.erase")}
        </button>
      </div>
      {isAsking && (
        <Dialog title={t("data.erase")} onClose={close}>
          <p>{t("data.erase-means")}</p>
          <label class="check">
            <input type="checkbox" checked={isSure} onChange={() => setSure(!isSure)} />
            {t("data.sure")}
          </label>
          <div class="row">
            <button
              type="button"
              class="danger"
              disabled={!isSure || isBusy}
              onClick={() => run(eraseAll)}
            >
              {t("data.erase-yes")}
            </button>
            <button type="button" class="primary" onClick={close}>
              {common("cancel")}
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}
