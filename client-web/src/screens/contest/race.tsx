// What a race has that other contests don't.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { navigate, url } from "../../browser/router";
import type { ContestProps } from "../../contests/feed";
import { t } from "../../contests/words";
import type { ContestView } from "../../generated/server";
import { api, request } from "../../net/api";
import { Copyable } from "../../ui/copy";
import { Icon } from "../../ui/icon";
import { useAction } from "../../ui/load";
import { QrCode } from "../../ui/qr-code";

/** The server counts a runner as present for eight seconds. */
const READY_EVERY = 5000;

export function RaceLobby({ contest: { code, standings, you } }: ContestProps): JSX.Element {
  const other = standings.find(({ id }) => id !== you?.id);
  useEffect(() => {
    if (!other) return;
    // If one fails, the next will do.
    const sayReady = (): unknown =>
      document.hidden || request(["contests", code, "ready"], { method: "POST" }).catch(() => {});
    const timer = setInterval(sayReady, READY_EVERY);
    document.addEventListener("visibilitychange", sayReady);
    sayReady();
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", sayReady);
    };
  }, [code, other?.id]);

  const link = url("contest", code);
  return (
    <div class="card stack narrow centred">
      <h1>{t("race.title")}</h1>
      <p class="muted">{t("race.means")}</p>
      <p class="note" role="status">
        {other ? t("race.waiting", { name: other.nickname }) : t("race.send")}
      </p>
      <QrCode text={link} label={t("lobby.qr")} />
      <Copyable label={t("link")} text={link} />
    </div>
  );
}

export function Rematch({ contest: { code, rematch } }: { contest: ContestView }): JSX.Element {
  const [isBusy, run] = useAction();
  async function open(): Promise<void> {
    const next = await api<ContestView>(["contests", code, "rematch"], { method: "POST" });
    navigate(url("contest", next.code));
  }
  return (
    <div class="stack narrow centred">
      <button type="button" class="primary large" disabled={isBusy} onClick={() => run(open)}>
        <Icon name="restart" /> {t("race.rematch")}
      </button>
      <p role="status">{rematch && t("race.rematch-asked")}</p>
    </div>
  );
}
