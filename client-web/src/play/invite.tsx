import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { url } from "../browser/router";
import type { Player } from "../generated/protocol";
import type { SessionInfo } from "../generated/server";
import { t } from "../i18n";
import { request } from "../net/api";
import type { View } from "../net/view";
import { Copyable } from "../ui/copy";
import { Confirm, Dialog } from "../ui/dialog";
import { IconButton } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { nameOf } from "../ui/player-name";
import { Players } from "./players";
import { ScanToOpen } from "./share";

type Props = { session: SessionInfo; view: View; onChange: () => void; onClose: () => void };

/** In milliseconds. A line that has gone silent would otherwise never fail the request. */
const SAVE_TIMEOUT = 5000;
/** In milliseconds. A request that timed out may still arrive, and the host may change. */
const REFRESH = 3000;

/** The links that let others in, and the host's buttons for removing players. */
export function Invite({ session, view, onChange, onClose }: Props): JSX.Element {
  const [toRemove, setToRemove] = useState<Player>();
  const link = session.invite && url("join", session.invite);
  useEffect(() => {
    const timer = setInterval(onChange, REFRESH);
    return () => clearInterval(timer);
  }, []);

  async function ask(method: "POST" | "DELETE", path: (string | number)[]): Promise<void> {
    await toastFailure(request(["sessions", session.id, ...path], { method }));
    onChange();
  }

  return (
    <Dialog title={t("invite.title")} onClose={onClose}>
      {link ? (
        <>
          <ScanToOpen link={link} qrLabel={t("invite.qr")}>
            <p>{t("invite.lead")}</p>
            <button type="button" onClick={() => ask("POST", ["invite"])}>
              {t("invite.replace")}
            </button>
            <small>{t("invite.replace-means")}</small>
          </ScanToOpen>
          <Copyable label={t("invite.link")} text={link} />
        </>
      ) : (
        <p>{t("invite.ask-host")}</p>
      )}
      <Copyable label={t("invite.watch")} text={url("watch", session.room)} />
      {session.host && <ListedBox session={session} onChange={onChange} />}
      <Players
        view={view}
        seated
        action={(player) =>
          session.host &&
          player.id !== view.me && (
            <IconButton
              icon="trash"
              label={t("invite.remove", { name: nameOf(player) })}
              onClick={() => setToRemove(player)}
            />
          )
        }
      />
      {toRemove && (
        <Confirm
          title={t("invite.remove", { name: nameOf(toRemove) })}
          text={t("invite.remove-means")}
          action={t("invite.remove-yes")}
          onConfirm={() => ask("DELETE", ["players", toRemove.id])}
          onClose={() => setToRemove(undefined)}
        />
      )}
    </Dialog>
  );
}

/** If the server can't be told of a change, the box goes back to what the server last said. */
function ListedBox({ session, onChange }: Pick<Props, "session" | "onChange">): JSX.Element {
  const [listed, setListed] = useState(session.listed);
  const [saving, setSaving] = useState(false);
  useEffect(() => {
    if (!saving) setListed(session.listed);
  }, [session]);

  async function change(wanted: boolean): Promise<void> {
    setListed(wanted);
    setSaving(true);
    const saved = await toastFailure(
      request(["sessions", session.id, "listed"], {
        method: "PUT",
        json: { listed: wanted },
        signal: AbortSignal.timeout(SAVE_TIMEOUT),
      }),
    );
    if (!saved) setListed(!wanted);
    setSaving(false);
    onChange();
  }

  return (
    <label class="check">
      <input
        type="checkbox"
        checked={listed}
        aria-disabled={saving}
        onClick={(event) => (saving ? event.preventDefault() : change(!listed))}
      />
      <span>
        {t("invite.listed")} {saving && <small role="status">{t("invite.saving")}</small>}
      </span>
    </label>
  );
}
