import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { encode } from "uqr";
import { url } from "../browser/router";
import type { Player, SessionInfo } from "../generated/server";
import { t } from "../i18n";
import { request } from "../net/api";
import type { View } from "../net/view";
import { Copyable } from "../ui/copy";
import { Confirm, Dialog } from "../ui/dialog";
import { IconButton } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { nameOf } from "../ui/player-name";
import { Players } from "./players";

type Props = { session: SessionInfo; view: View; onChange: () => void; onClose: () => void };

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** The links that let others in, and the host's buttons for removing players. */
export function Invite({ session, view, onChange, onClose }: Props): JSX.Element {
  const [leaving, setLeaving] = useState<Player>();
  const link = session.invite && url("join", session.invite);

  async function ask(
    method: "POST" | "PUT" | "DELETE",
    path: (string | number)[],
    json?: object,
  ): Promise<void> {
    await toastFailure(request(["sessions", session.id, ...path], { method, json }));
    onChange();
  }

  return (
    <Dialog title={t("invite.title")} onClose={onClose}>
      {link ? (
        <>
          <div class="invite">
            <QrCode text={link} />
            <div class="stack">
              <p>{t("invite.lead")}</p>
              <button type="button" onClick={() => ask("POST", ["invite"])}>
                {t("invite.replace")}
              </button>
              <small>{t("invite.replace-means")}</small>
            </div>
          </div>
          <Copyable label={t("invite.link")} text={link} />
          {LOOPBACK.includes(location.hostname) && <small>{t("invite.loopback")}</small>}
        </>
      ) : (
        <p>{t("invite.ask-host")}</p>
      )}
      <Copyable label={t("invite.watch")} text={url("watch", session.room)} />
      {session.host && (
        <label class="check">
          <input
            type="checkbox"
            defaultChecked={session.listed}
            onChange={({ currentTarget }) =>
              ask("PUT", ["listed"], { listed: currentTarget.checked })
            }
          />
          {t("invite.listed")}
        </label>
      )}
      <Players
        view={view}
        seated
        action={(player) =>
          session.host &&
          player.id !== view.me && (
            <IconButton
              icon="trash"
              label={t("invite.remove", { name: nameOf(player) })}
              onClick={() => setLeaving(player)}
            />
          )
        }
      />
      {leaving && (
        <Confirm
          title={t("invite.remove", { name: nameOf(leaving) })}
          text={t("invite.remove-means")}
          action={t("invite.remove-yes")}
          onConfirm={() => ask("DELETE", ["players", leaving.id])}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </Dialog>
  );
}

function QrCode({ text }: { text: string }): JSX.Element {
  const { size, data } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("invite.qr")}>
      <path d={squares.join("")} />
    </svg>
  );
}
