import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { ScreenProps } from "../app";
import type { Game } from "../game";
import type { SessionInfo } from "../generated/server";
import { forget, notePlayed, noteWin, seenKey } from "../history";
import { t, word } from "../i18n";
import { api } from "../net/api";
import type { Room } from "../net/room";
import type { Moment, View } from "../net/view";
import { Ending } from "../play/ending";
import { useInput } from "../play/input";
import { Invite } from "../play/invite";
import { Connecting, Connection, GameFrame, RoomNotices, useGame, useRoom } from "../play/live";
import { Help, Menu, Mute } from "../play/menu";
import { MoveButton } from "../play/move-button";
import { Players } from "../play/players";
import { Seat } from "../play/seat";
import { newLens, Table } from "../play/table";
import { url } from "../router";
import { tried } from "../start";
import { Copyable } from "../ui/copy";
import { Confirm } from "../ui/dialog";
import { Icon, IconButton } from "../ui/icon";
import { useLoad } from "../ui/load";
import { Dead, Pending } from "../ui/page";

type SeatProps = { session: SessionInfo; refresh: () => void };

/** A restart asks first once it would throw away this many turns, or can't be undone. */
const MUCH_PLAY = 200;

export default function Play({ parts: [id = ""] }: ScreenProps): JSX.Element {
  const session = useLoad(() => api<SessionInfo>(["sessions", id]), [id]);
  const { value, error, reload } = session;
  useEffect(() => {
    if (error?.reason.code === "unknown-session") forget(id);
    // A page that is opened while the server restarts gets in by itself.
    if (value || !error || (error.status > 0 && error.status < 500)) return;
    const timer = setTimeout(reload, 2000 + Math.random() * 2000);
    return () => clearTimeout(timer);
  }, [error]);
  return value ? <Connect session={value} refresh={reload} /> : <Pending of={session} />;
}

function Connect({ session, refresh }: SeatProps): JSX.Element {
  const [round, setRound] = useState(0);
  const room = useRoom(session.room, session.id, round);
  const game = useGame(session.game);
  const ended = room.ended.value;
  const moment = room.moment.value;

  useEffect(() => {
    if (ended?.code === "removed") forget(session.id);
  }, [ended]);
  useEffect(() => remember(room, session.id), [room]);

  if (ended) {
    return (
      <Dead title={word(ended)}>
        {["replaced", "closed"].includes(ended.code) && (
          <button type="button" class="primary" onClick={() => setRound(round + 1)}>
            {t("play.here")}
          </button>
        )}
      </Dead>
    );
  }
  if (!game.value) return <Pending of={game} />;
  if (!moment) return <Connecting room={room} />;
  return (
    <Playing session={session} refresh={refresh} room={room} game={game.value} moment={moment} />
  );
}

/** Keeps the front page's "continue" and bests up to date, until its result is called. */
function remember(room: Room, id: string): () => void {
  const note = (): void => {
    const view = room.latestView;
    if (view && room.ended.peek()?.code !== "removed") notePlayed(id, view);
  };
  const stop = room.moment.subscribe((moment) => {
    if (!moment || moment.view.status === moment.before?.status) return;
    const { level, status, result } = moment.view;
    if (status === "won" && result) noteWin(level, result);
    note();
  });
  document.addEventListener("visibilitychange", note);
  return () => {
    document.removeEventListener("visibilitychange", note);
    stop();
    note();
  };
}

type PlayingProps = SeatProps & { room: Room; game: Game; moment: Moment };

function Playing({ session, refresh, room, game, moment }: PlayingProps): JSX.Element {
  const { view } = moment;
  const seat = useMemo(() => new Seat(room, game.pace), [room]);
  const lens = useMemo(newLens, []);
  const [dialog, setDialog] = useState<"menu" | "help" | "invite" | "restart">();
  const [resultHidden, hideResult] = useState(false);
  const [thinking, setThinking] = useState(false);
  const over = view.status !== "playing";
  // Someone who plays on with fewer than the level is made for has made up his mind.
  const isEarly = !over && view.turn < 20;
  const isTry = tried.value === session.id;
  const together = view.players.length > 1;
  const solo = !together && view.clock === "turns";
  const close = (): void => setDialog(undefined);

  useEffect(() => hideResult(false), [over]);

  function open(which: typeof dialog): void {
    seat.stop();
    if (which === "menu" || which === "invite") refresh();
    setDialog(which);
  }
  function restart(): void {
    if (over || (solo && view.turn < MUCH_PLAY)) seat.play("restart");
    else open("restart");
  }
  async function hint(): Promise<void> {
    if (thinking) return;
    setThinking(true);
    await seat.play("hint");
    setThinking(false);
  }
  useInput(game, seat, {
    restart,
    hint,
    whole: () => (lens.whole.value = !lens.whole.value),
    point: () => view.you.at && seat.point(view.you.at),
    help: () => open("help"),
    menu: () => open("menu"),
  });

  const bar = (
    <>
      {isTry && (
        <a class="button quiet" href={url("editor")} aria-label={t("play.back-to-editor")}>
          <Icon name="pencil" />
          <span class="wide-only">{t("play.back-to-editor")}</span>
        </a>
      )}
      <Copyable label={t("play.id")} text={session.id} />
      <Mute class="roomy-only" />
      <IconButton
        class="quiet roomy-only"
        icon="help"
        label={t("help.title")}
        onClick={() => open("help")}
      />
      <IconButton class="quiet" icon="menu" label={t("menu.title")} onClick={() => open("menu")} />
    </>
  );
  const tools = (
    <div class="tools">
      {solo && (
        <MoveButton
          seat={seat}
          move="undo"
          label={t("play.undo")}
          class="quiet"
          disabled={!view.can_undo}
        >
          <Icon name="undo" /> {t("play.undo")}
        </MoveButton>
      )}
      <Tool
        icon="restart"
        label={t("play.restart")}
        onClick={restart}
        disabled={view.status === "won" || !(over || session.host)}
      />
      {solo && game.nameOf && (
        <Tool icon="hint" label={t("play.hint")} onClick={hint} disabled={over} />
      )}
      {together && (
        <Tool
          icon="pin"
          label={t("play.point")}
          pressed={lens.pointing.value}
          onClick={() => (lens.pointing.value = !lens.pointing.value)}
        />
      )}
    </div>
  );
  const notices = (
    <>
      <RoomNotices room={room} />
      <div role="status">
        {thinking && <p class="note">{t("play.thinking")}</p>}
        {!thinking && <HintNote game={game} view={view} />}
        {lens.pointing.value && <p class="note">{t("play.pointing")}</p>}
      </div>
      {(view.level.players ?? 1) > view.players.length && session.host && isEarly && (
        <button type="button" class="primary" onClick={() => open("invite")}>
          <Icon name="people" /> {t("play.needs-friend")}
        </button>
      )}
      {over && resultHidden && (
        <button type="button" class="primary" onClick={() => hideResult(false)}>
          {t("ending.show")}
        </button>
      )}
    </>
  );
  const side = (
    <section class="card company">
      <Players view={view} seated />
      <IconButton
        captioned
        icon="people"
        label={t("invite.title")}
        onClick={() => open("invite")}
      />
    </section>
  );

  return (
    <GameFrame level={view.level} bar={bar}>
      <Table
        {...{ game, seat, lens, tools, notices, side }}
        moment={room.moment}
        ping={room.ping}
        seenKey={seenKey(session.id)}
        badges={<Connection room={room} />}
      />
      {dialog === "menu" && (
        <Menu
          session={session}
          view={view}
          onInvite={() => open("invite")}
          onHelp={() => open("help")}
          onClose={close}
        />
      )}
      {dialog === "help" && <Help game={game} onClose={close} />}
      {dialog === "invite" && (
        <Invite session={session} view={view} onChange={refresh} onClose={close} />
      )}
      {dialog === "restart" && (
        <Confirm
          title={t("play.restart")}
          text={t(together ? "play.restart-for-all" : "play.restart-means")}
          action={t("play.restart")}
          onConfirm={() => seat.play("restart")}
          onClose={close}
        />
      )}
      {over && !resultHidden && (
        <Ending
          key={view.level.stage}
          {...{ game, moment, seat, isTry }}
          onNext={room.betweenLevels.value ? () => room.goOn() : undefined}
          onClose={() => hideResult(true)}
        />
      )}
    </GameFrame>
  );
}

function Tool(props: Parameters<typeof IconButton>[0]): JSX.Element {
  return <IconButton class="quiet" captioned {...props} />;
}

function HintNote({ game, view: { hint } }: { game: Game; view: View }): JSX.Element | null {
  if (!hint) return null;
  if (hint.verdict === "unwinnable") return <p class="note bad">{t("play.unwinnable")}</p>;
  return <p class="note good">{t("play.hinted", { move: game.nameOf?.(hint.move) })}</p>;
}
