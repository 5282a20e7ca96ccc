import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { ScreenProps } from "../app";
import { t, word } from "../i18n";
import { Connecting, Connection, GameFrame, RoomNotices, useGame, useRoom } from "../play/live";
import { Mute } from "../play/menu";
import { nameOf, Players } from "../play/players";
import { Table } from "../play/table";
import { url } from "../router";
import { Icon, IconButton } from "../ui/icon";
import { Dead, Pending, Preferences } from "../ui/page";

/** The milliseconds for which a watcher sees a won level, before the next. */
const INTERVAL = 2500;

export default function Watch({ parts: [id = ""] }: ScreenProps): JSX.Element {
  const room = useRoom(id);
  const view = room.moment.value?.view;
  const game = useGame(view?.game);
  const betweenLevels = room.betweenLevels.value;

  useEffect(() => {
    if (!betweenLevels) return;
    const timer = setTimeout(() => room.goOn(), INTERVAL);
    return () => clearTimeout(timer);
  }, [betweenLevels]);

  if (room.ended.value) return <Dead title={word(room.ended.value)} />;
  if (!view) return <Connecting room={room} />;
  if (!game.value) return <Pending of={game} />;
  const followed = view.players.find(({ id }) => id === view.me);

  return (
    <GameFrame
      level={view.level}
      bar={
        <>
          <Mute />
          <Preferences />
        </>
      }
    >
      <Table
        game={game.value}
        moment={room.moment}
        ping={room.ping}
        badges={<Connection room={room} />}
        tools={
          <p class="row">
            <Icon name="eye" />
            {followed && t("watch.watching", { name: nameOf(followed) })}
          </p>
        }
        notices={
          <>
            <RoomNotices room={room} />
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
                <IconButton
                  icon="eye"
                  label={t("watch.follow", { name: nameOf(player) })}
                  pressed={player.id === view.me}
                  onClick={() => room.follow(player.id)}
                />
              )}
            />
          </section>
        }
      />
    </GameFrame>
  );
}
