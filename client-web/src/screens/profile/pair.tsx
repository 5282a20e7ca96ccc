// The page that a pairing code or a recovery link leads to.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { navigate, url } from "../../browser/router";
import type { Me, Pairing } from "../../generated/server";
import { t as common, translateReason } from "../../i18n";
import { ApiError, api, deadlineFor } from "../../net/api";
import { refreshMe } from "../../profile/me";
import { t } from "../../profile/words";
import { useAction } from "../../ui/load";
import { Page } from "../../ui/page";
import { toast } from "../../ui/toast";
import { switchProfile } from "./leaving";
import "./style.css";

type Found = {
  code: string;
  theirs: Pairing;
  /** This browser's profile, if it has anything to lose. */
  own?: Me;
};

async function lookUp(typed: string): Promise<Found> {
  // People paste the whole link, too.
  const code = typed.replace(/.*#/, "").replace(/[^0-9a-z]/gi, "") || "-";
  const theirs = await api<Pairing>(["pairings", code], { signal: deadlineFor(0) });
  const own = await refreshMe();
  if (!own) return { code, theirs };
  return { code, theirs, own: !own.is_empty || own.id === theirs.id ? own : undefined };
}

export default function Pair(): JSX.Element {
  const [typed, setTyped] = useState("");
  const [found, setFound] = useState<Found>();
  const [error, setError] = useState("");
  const [isBusy, run] = useAction();
  const open = (text: string): void =>
    run(() =>
      lookUp(text).then(setFound, (thrown) =>
        setError(translateReason(ApiError.from(thrown).reason)),
      ),
    );

  useEffect(() => {
    function readLink(): void {
      const code = location.hash.slice(1);
      if (!code) return;
      // The next user of this computer must not find the code in the address bar.
      history.replaceState(null, "", url("pair"));
      setTyped(code);
      open(code);
    }
    readLink();
    addEventListener("hashchange", readLink);
    return () => removeEventListener("hashchange", readLink);
  }, []);

  const form = (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        open(typed);
      }}
    >
      <p>{t("pair.lead")}</p>
      <label class="field">
        {t("pair.code")}
        <input
          class="pairing-code"
          value={typed}
          required
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          aria-invalid={error !== ""}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            setError("");
          }}
        />
      </label>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
      <button type="submit" class="primary" disabled={isBusy}>
        {t("pair.next")}
      </button>
    </form>
  );
  return (
    <Page title={t("pair.title")}>
      <div class="card stack narrow pair-page">
        <h1>{t("pair.title")}</h1>
        {found ? <Question {...found} /> : form}
      </div>
    </Page>
  );
}

function Question({ code, theirs, own }: Found): JSX.Element {
  const [isBusy, run] = useAction();
  const name = theirs.nickname || common("anonymous");
  const finish = (merge: boolean) => () =>
    run(async () => {
      await switchProfile(code, merge);
      navigate(url(), { replace: true });
      toast(t(merge ? "pair.merged" : "pair.done"));
    });
  const back = (
    <a class="button" href={url()}>
      {common(own?.id === theirs.id ? "page.home" : "cancel")}
    </a>
  );

  if (own?.id === theirs.id) {
    return (
      <>
        <p role="status">{t("pair.same")}</p>
        {back}
      </>
    );
  }
  return (
    <>
      <Side label={t("pair.theirs")} name={name} games={theirs.games} wins={theirs.wins} />
      {own && (
        <Side
          label={t("pair.own")}
          name={own.nickname || common("anonymous")}
          games={own.games.length}
          wins={own.wins.length}
        />
      )}
      {own && !own.banned && (
        <>
          <button type="button" class="primary" disabled={isBusy} onClick={finish(true)}>
            {t("pair.merge")}
          </button>
          <small>{t("pair.merge-means")}</small>
        </>
      )}
      <button
        type="button"
        class={own ? undefined : "primary large"}
        disabled={isBusy}
        onClick={finish(false)}
      >
        {own ? t("pair.switch") : t("pair.continue", { name })}
      </button>
      {own && <small>{t("pair.switch-means")}</small>}
      {back}
    </>
  );
}

type SideProps = { label: string; name: string; games: number; wins: number };

function Side({ label, name, games, wins }: SideProps): JSX.Element {
  return (
    <p class="pairing-side" role="status">
      <small>{label}</small>
      <b>
        <bdi>{name}</bdi>
      </b>
      {t("pair.games", { count: games })} · {t("pair.wins", { count: wins })}
    </p>
  );
}
