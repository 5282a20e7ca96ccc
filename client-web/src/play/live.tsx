// What the screens of a player and of a watcher share.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { url } from "../browser/router";
import type { Game } from "../game";
import { loadGame } from "../games";
import type { Clock } from "../generated/engine";
import type { LevelInfo } from "../generated/server";
import { t, titleOf, translateReason } from "../i18n";
import { RoomConnection } from "../net/room-connection";
import { me } from "../profile/me";
import { type Loaded, useLoad } from "../ui/load";
import { Logo, useTitle } from "../ui/page";

/** A connection that lasts as long as the component, or until `reconnects` changes. */
export function useRoomConnection(id: string, session?: string, reconnects = 0): RoomConnection {
  const connection = useMemo(
    () => new RoomConnection(url("ws", id), session, me.peek()?.games[0]?.id),
    [id, session, reconnects],
  );
  useEffect(() => () => connection.close(), [connection]);
  return connection;
}

export function useGame(name?: string): Loaded<Game | undefined> {
  const game = useLoad(async () => (name ? loadGame(name) : undefined), [name]);
  // A browser never fetches a failed module again.
  return { ...game, reload: () => location.reload() };
}

type FrameProps = {
  level: Pick<LevelInfo, "title" | "title_pl">;
  clock: Clock;
  /** At the end of the top bar. */
  bar: ComponentChildren;
  children: ComponentChildren;
};

/** The frame of a screen that shows one game. */
export function GameFrame({ level, clock, bar, children }: FrameProps): JSX.Element {
  useTitle(titleOf(level));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus off its buttons
    <div class="game-frame" onMouseDown={keepKeysForGame}>
      <header class="bar">
        <Logo />
        <div class="game-title grow">
          <h1>{titleOf(level)}</h1>
          <small>{t(`clock.${clock}`)}</small>
        </div>
        {bar}
      </header>
      <main>{children}</main>
    </div>
  );
}

/** Space and Enter are moves. So a clicked button must not take the focus, or they would press it. */
function keepKeysForGame(event: MouseEvent): void {
  const { target } = event;
  if (!(target instanceof Element) || !target.closest("button") || target.closest("dialog")) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

export function ConnectionBadge({ connection }: { connection: RoomConnection }): JSX.Element {
  const online = connection.online.value;
  return (
    <span class={online ? "connection online" : "connection"} role="status">
      <span class={online ? "wide-only" : undefined}>
        {t(online ? "play.online" : "play.offline")}
      </span>
    </span>
  );
}

/** Notices about errors, a lost connection and a paused clock. */
export function RoomNotices({ connection }: { connection: RoomConnection }): JSX.Element {
  const lastError = connection.lastError.value;
  const view = connection.moment.value?.view;
  return (
    <>
      {lastError && (
        <p class="note bad" role="alert">
          {translateReason(lastError)}
        </p>
      )}
      {!lastError && !connection.online.value && <p class="note">{t("play.reconnecting")}</p>}
      {view?.paused && view.status === "playing" && (
        <p class="note" role="status">
          {t("play.paused")}
        </p>
      )}
    </>
  );
}

/** Shown until the first view. A server that is full says so here. */
export function Connecting({ connection }: { connection: RoomConnection }): JSX.Element {
  const lastError = connection.lastError.value;
  return (
    <main class="loading">
      <p role="status">{lastError ? translateReason(lastError) : t("play.connecting")}</p>
    </main>
  );
}
