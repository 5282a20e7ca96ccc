import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { ScreenProps } from "../browser/router";
import { url } from "../browser/router";
import { t, translateReason } from "../i18n";
import { GameLayout } from "../play/game-layout";
import {
  Connecting,
  ConnectionBadge,
  GameFrame,
  RoomNotices,
  useGame,
  useRoomConnection,
} from "../play/live";
import { Mute } from "../play/menu";
import { Players } from "../play/players";
import { Icon, IconButton } from "../ui/icon";
import { Moderate } from "../ui/moderate";
import { DeadEnd, Pending, Preferences } from "../ui/page";
import { nameOf } from "../ui/player-name";

/** The milliseconds for which a watcher sees a won level, before the next. */
const INTERVAL = 2500;

export default function Watch({ parts: [id = ""] }: ScreenProps): JSX.Element {
  return <Watching room={id} />;
}

/** `bar` is added to the top bar. */
export function Watching({ room, bar }: { room: string; bar?: ComponentChildren }): JSX.Element {
  const connection = useRoomConnection(room);
  const view = connection.moment.value?.view;
  const game = useGame(view?.game);
  const betweenLevels = connection.betweenLevels.value;

  useEffect(() => {
    if (!betweenLevels) return;
    const timer = setTimeout(() => connection.goOn(), INTERVAL);
    return () => clearTimeout(timer);
  }, [betweenLevels]);

  if (connection.ended.value) return <DeadEnd title={translateReason(connection.ended.value)} />;
  if (!view) return <Connecting connection={connection} />;
  if (!game.value) return <Pending of={game} />;
  const followed = view.players.find(({ id }) => id === view.me);

  return (
    <GameFrame
      level={view.level}
      clock={view.clock}
      bar={
        <>
          {bar}
          <Mute />
          <Preferences />
        </>
      }
    >
      <GameLayout
        game={game.value}
        moment={connection.moment}
        ping={connection.ping}
        said={connection.said}
        badges={<ConnectionBadge connection={connection} />}
        tools={
          <p class="row">
            <Icon name="eye" />
            {followed && t("watch.watching", { name: nameOf(followed) })}
          </p>
        }
        notices={
          <>
            <RoomNotices connection={connection} />
            {view.status !== "playing" && (
              <p class="note" role="status">
                {t(view.status === "won" ? "ending.won" : "ending.lost")}{" "}
                {view.result && (
                  <a href={url("replay", view.result.replay)}>{t("ending.replay")}</a>
                )}
              </p>
            )}
          </>
        }
        side={
          <section class="card">
            <h2>{t("players.title")}</h2>
            <Players
              view={view}
              action={(player) => (
                <>
                  <Moderate of={{ room, player: player.id }} name={nameOf(player)} />
                  <IconButton
                    icon="eye"
                    label={t("watch.follow", { name: nameOf(player) })}
                    pressed={player.id === view.me}
                    onClick={() => connection.follow(player.id)}
                  />
                </>
              )}
            />
          </section>
        }
      />
    </GameFrame>
  );
}
