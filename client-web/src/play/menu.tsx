import type { JSX } from "preact";
import { url } from "../browser/router";
import { muted } from "../browser/settings";
import { KeyTable } from "../controls/key-table";
import type { Game } from "../game";
import type { SessionInfo } from "../generated/server";
import { t, titleOf } from "../i18n";
import { request } from "../net/api";
import type { View } from "../net/view";
import { restoreGame } from "../sessions/start";
import { Dialog } from "../ui/dialog";
import { download, FileButton } from "../ui/files";
import { Icon, IconButton } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { Preferences } from "../ui/page";

type Props = {
  session: SessionInfo;
  view: View;
  onInvite: () => void;
  onHelp: () => void;
  onShowId: () => void;
  /** Given if there are other players. */
  onLeave?: () => void;
  onClose: () => void;
};

export function Menu({
  session,
  view,
  onInvite,
  onHelp,
  onShowId,
  onLeave,
  onClose,
}: Props): JSX.Element {
  const { pack, name } = view.level;

  async function save(): Promise<void> {
    const response = await request(["sessions", session.id, "save"]);
    download(`${name || view.game}-${view.turn}.plansza.json`, await response.blob());
  }

  return (
    <Dialog title={t("menu.title")} onClose={onClose}>
      <div class="choices">
        <button type="button" onClick={onHelp}>
          <Icon name="help" /> {t("help.title")}
        </button>
        {!session.contest && (
          <>
            <button type="button" onClick={onInvite}>
              <Icon name="people" /> {t("invite.title")}
            </button>
            <button type="button" onClick={() => toastFailure(save())}>
              <Icon name="download" /> {t("menu.save")}
            </button>
            <FileButton onFiles={([file]) => file && toastFailure(restoreGame(file))}>
              <Icon name="upload" /> {t("menu.restore")}
            </FileButton>
          </>
        )}
        <button type="button" onClick={onShowId}>
          <Icon name="key" /> {t("menu.other-device")}
        </button>
        {pack && !session.contest && (
          <a class="button" href={url("level", pack, name)}>
            <Icon name="trophy" /> {t("level.rankings")}
          </a>
        )}
        <a class="button" href={url()}>
          <Icon name="left" /> {t("page.home")}
        </a>
        {onLeave && (
          <button type="button" class="danger" onClick={onLeave}>
            <Icon name="leave" /> {t("menu.leave")}
          </button>
        )}
      </div>
      {!session.contest && <small>{t("menu.save-means")}</small>}
      {session.finished.length > 0 && (
        <details>
          <summary>{t("menu.replays", { count: session.finished.length })}</summary>
          <ul class="list">
            {session.finished.map(({ replay, level, status, turns }) => (
              <li key={replay}>
                <a href={url("replay", replay)}>{titleOf(level)}</a>{" "}
                <small>
                  {t(`status.${status}`)} · {t("turns", { count: turns })}
                </small>
              </li>
            ))}
          </ul>
        </details>
      )}
      <div class="row">
        <Mute />
        <span class="grow" />
        <Preferences />
      </div>
    </Dialog>
  );
}

export function Mute(props: { class?: string }): JSX.Element {
  return (
    <IconButton
      class={`quiet ${props.class ?? ""}`}
      icon={muted.value ? "mute" : "sound"}
      label={t(muted.value ? "menu.unmute" : "menu.mute")}
      onClick={() => (muted.value = !muted.value)}
    />
  );
}

const SHORTCUTS = [
  ["Z", "LT", "play.undo"],
  ["R", "Back", "play.restart"],
  ["H", "RT", "play.hint"],
  ["M", "", "play.whole"],
  ["P", "", "help.point"],
  ["?", "", "help.title"],
  ["", "Start", "menu.title"],
] as const;

export function Help({ game, onClose }: { game: Game; onClose: () => void }): JSX.Element {
  return (
    <Dialog title={t("help.title")} onClose={onClose}>
      <game.Legend />
      <h3>{t("help.everywhere")}</h3>
      <KeyTable rows={SHORTCUTS.map(([key, pad, what]) => [t(what), key, pad])} />
    </Dialog>
  );
}
