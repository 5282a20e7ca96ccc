// What the screens of a player and of a watcher share.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { Game } from "../game";
import { loadGame } from "../games";
import type { LevelInfo } from "../generated/server";
import { t, titleOf, word } from "../i18n";
import { Room } from "../net/room";
import { url } from "../router";
import { type Loaded, useLoad } from "../ui/load";
import { Logo, useTitle } from "../ui/page";

/** A connection that lasts as long as the component, or until `round` changes. */
export function useRoom(id: string, session?: string, round = 0): Room {
  const room = useMemo(() => new Room(url("ws", id), session), [id, session, round]);
  useEffect(() => () => room.close(), [room]);
  return room;
}

export function useGame(name?: string): Loaded<Game | undefined> {
  const game = useLoad(async () => (name ? loadGame(name) : undefined), [name]);
  // A browser never fetches a failed module again.
  return { ...game, reload: () => location.reload() };
}

type FrameProps = {
  level: Pick<LevelInfo, "title" | "title_pl">;
  /** At the end of the top bar. */
  bar: ComponentChildren;
  children: ComponentChildren;
};

/** The whole screen, given to one game. */
export function GameFrame({ level, bar, children }: FrameProps): JSX.Element {
  useTitle(titleOf(level));
  return (
    <div class="game-frame">
      <header class="bar">
        <Logo />
        <h1 class="grow">{titleOf(level)}</h1>
        {bar}
      </header>
      <main>{children}</main>
    </div>
  );
}

export function Connection({ room }: { room: Room }): JSX.Element {
  const online = room.online.value;
  return (
    <span class={online ? "connection online" : "connection"} role="status">
      <span class={online ? "wide-only" : undefined}>
        {t(online ? "play.online" : "play.offline")}
      </span>
    </span>
  );
}

/** What is wrong with the room, or has stopped it. */
export function RoomNotices({ room }: { room: Room }): JSX.Element {
  const trouble = room.trouble.value;
  const view = room.moment.value?.view;
  return (
    <>
      {trouble && (
        <p class="note bad" role="alert">
          {word(trouble)}
        </p>
      )}
      {!trouble && !room.online.value && <p class="note">{t("play.reconnecting")}</p>}
      {view?.paused && view.status === "playing" && (
        <p class="note" role="status">
          {t("play.paused")}
        </p>
      )}
    </>
  );
}

/** Shown until the first view. A server that is full says so here. */
export function Connecting({ room }: { room: Room }): JSX.Element {
  const trouble = room.trouble.value;
  return (
    <main class="loading">
      <p role="status">{trouble ? word(trouble) : t("play.connecting")}</p>
    </main>
  );
}
