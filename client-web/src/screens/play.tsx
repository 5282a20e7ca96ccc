import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { ScreenProps } from "../browser/router";
import { url } from "../browser/router";
import { Controller } from "../controls/controller";
import { useInput } from "../controls/input";
import type { Game } from "../game";
import type { SessionInfo } from "../generated/server";
import { loadTexts, t, translateReason } from "../i18n";
import { api, request } from "../net/api";
import { ownReason } from "../net/reason";
import type { RoomConnection } from "../net/room-connection";
import { isHost, isSolo, type Moment, mayRestart, type View } from "../net/view";
import { collectionOf } from "../play/collection";
import { Ending, MissedWin } from "../play/ending";
import { GameLayout, newBoardOptions } from "../play/game-layout";
import { HintDialog, hasHintDialog } from "../play/hint-dialog";
import { Invite } from "../play/invite";
import {
  Connecting,
  ConnectionBadge,
  GameFrame,
  RoomNotices,
  useGame,
  useRoomConnection,
} from "../play/live";
import { Help, Menu, Mute } from "../play/menu";
import { PhrasesDialog } from "../play/phrases";
import { Players } from "../play/players";
import { useGameHistory, useMissedWin } from "../play/progress";
import { GameIdDialog } from "../play/share";
import { Tools } from "../play/tools";
import { exploredKey, forget, logKey, tried } from "../sessions/history";
import { Confirm } from "../ui/dialog";
import { Icon, IconButton } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { DeadEnd, Pending } from "../ui/page";

type SessionProps = { session: SessionInfo; refresh: () => void };

/** From this turn on, a restart asks first. It can be undone, but most levels charge for that. */
const ASK_FROM_TURN = 10;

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
  if (error?.reason.args.why === "removed")
    return <DeadEnd title={translateReason(error.reason)} />;
  return value ? <Connect session={value} refresh={reload} /> : <Pending of={session} />;
}

function Connect({ session, refresh }: SessionProps): JSX.Element {
  const [reconnects, setReconnects] = useState(0);
  const connection = useRoomConnection(session.room, session.id, reconnects);
  const game = useGame(session.game);
  const ended = connection.ended.value;
  const moment = connection.moment.value;
  const [missedWin, dismissMissedWin] = useMissedWin(connection, session);
  useGameHistory(connection, session);

  if (ended) {
    return (
      <DeadEnd title={translateReason(ended)}>
        {["replaced", "closed"].includes(ended.code) && (
          <button type="button" class="primary" onClick={() => setReconnects(reconnects + 1)}>
            {t("play.here")}
          </button>
        )}
      </DeadEnd>
    );
  }
  if (!game.value) return <Pending of={game} />;
  if (!moment) return <Connecting connection={connection} />;
  return (
    <>
      <Playing {...{ session, refresh, connection, moment }} game={game.value} />
      {missedWin && <MissedWin win={missedWin} clock={session.clock} onClose={dismissMissedWin} />}
    </>
  );
}

type PlayingProps = SessionProps & { connection: RoomConnection; game: Game; moment: Moment };

function Playing({ session, refresh, connection, game, moment }: PlayingProps): JSX.Element {
  const { view } = moment;
  const controller = useMemo(() => new Controller(connection, game.pace), [connection]);
  const options = useMemo(newBoardOptions, []);
  const [dialog, setDialog] = useState<
    "menu" | "help" | "invite" | "id" | "say" | "restart" | "leave" | "hint"
  >();
  const [resultHidden, hideResult] = useState(false);
  const [thinking, setThinking] = useState(false);
  /** The stage on which the player has agreed to the solver's help. */
  const [helpedStage, setHelpedStage] = useState<number>();
  const over = view.status !== "playing";
  // After some turns, stop suggesting an invite: the player has chosen to play without one.
  const isEarly = !over && view.turn < 20;
  const isTry = tried.value === session.id;
  const hasSolver = game.nameOf !== undefined && isSolo(view) && !view.no_hints;
  const hasHelp = !session.contest && (hasSolver || view.level.has_spoiler);
  const together = view.players.length > 1;
  const close = (): void => setDialog(undefined);

  useEffect(() => hideResult(false), [over]);
  // The question was about a round that a friend has since won, lost or restarted.
  useEffect(
    () => setDialog((open) => (open === "restart" || open === "hint" ? undefined : open)),
    [view.round, over],
  );

  function open(which: typeof dialog): void {
    controller.stop();
    if (which === "menu" || which === "invite") refresh();
    setDialog(which);
  }
  function restart(): void {
    if (view.status === "won") return;
    const isCheap = view.turn < ASK_FROM_TURN || (view.level.free_undo && view.can_undo);
    if (!mayRestart(view)) controller.refuse(ownReason("host-only"));
    else if (over || (isSolo(view) && isCheap)) controller.play("restart");
    else open("restart");
  }
  function hint(): void {
    const isAgreed = helpedStage === view.level.stage && hasSolver;
    if (hasHelp && hasHintDialog(view.level) && !isAgreed && !over) open("hint");
    else askSolver();
  }
  async function askSolver(): Promise<void> {
    close();
    if (thinking) return;
    setHelpedStage(view.level.stage);
    setThinking(true);
    await controller.play("hint");
    setThinking(false);
  }
  async function leave(): Promise<void> {
    await request(["sessions", session.id], { method: "DELETE" });
    connection.end(ownReason("left"));
  }
  useInput(game, controller, {
    restart,
    hint,
    whole: () => (options.whole.value = !options.whole.value),
    point: () => view.you.at && controller.point(view.you.at),
    help: () => open("help"),
    menu: () => open("menu"),
  });

  const { contest } = session;
  const InContest = useLoad(async () => contest && loadContestParts(), [contest?.code]).value;
  const collection = !contest && collectionOf(view.level);
  const bar = (
    <>
      {contest && InContest && (
        <InContest.Bar game={contest} isOwn={session.owner === "you"} isPlaying={!over} />
      )}
      {isTry && (
        <a class="button quiet" href={url("editor")} aria-label={t("play.back-to-editor")}>
          <Icon name="pencil" />
          <span class="wide-only">{t("play.back-to-editor")}</span>
        </a>
      )}
      {collection && (
        <a class="button quiet" href={collection.href} aria-label={collection.label}>
          <Icon name="grid" />
          <span class="wide-only">{collection.label}</span>
        </a>
      )}
      {!contest && (
        <button type="button" class="quiet" onClick={() => open("id")}>
          <Icon name="key" /> <span class="wide-only">{t("play.id")}</span>
        </button>
      )}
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
    <Tools
      {...{ view, controller, options }}
      onRestart={restart}
      onHint={hasHelp ? hint : undefined}
      onSay={() => open("say")}
    />
  );
  const notices = (
    <>
      <RoomNotices connection={connection} />
      <div role="status">
        {thinking && <p class="note">{t("play.thinking")}</p>}
        {!thinking && <HintNote game={game} view={view} />}
        {options.pointing.value && <p class="note">{t("play.pointing")}</p>}
      </div>
      {(view.level.players ?? 1) > view.players.length && isHost(view) && isEarly && (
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
  const side = !contest && (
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
    <GameFrame level={view.level} clock={view.clock} bar={bar}>
      <GameLayout
        {...{ game, controller, options, tools, notices, side }}
        moment={connection.moment}
        ping={connection.ping}
        said={connection.said}
        exploredKey={exploredKey(session.id)}
        logKey={logKey(session.id)}
        badges={<ConnectionBadge connection={connection} />}
      />
      {dialog === "menu" && (
        <Menu
          session={session}
          view={view}
          onInvite={() => open("invite")}
          onHelp={() => open("help")}
          onShowId={() => open("id")}
          onLeave={together ? () => open("leave") : undefined}
          onClose={close}
        />
      )}
      {dialog === "help" && <Help game={game} onClose={close} />}
      {dialog === "hint" && !over && (
        <HintDialog
          session={session.id}
          level={view.level}
          hintsAreOff={view.no_hints}
          onNextMove={hasSolver ? askSolver : undefined}
          onClose={close}
        />
      )}
      {dialog === "id" && <GameIdDialog id={session.id} onClose={close} />}
      {dialog === "invite" && (
        <Invite session={session} view={view} onChange={refresh} onClose={close} />
      )}
      {dialog === "say" && (
        <PhrasesDialog
          onSay={(phrase) => connection.say(phrase)}
          onPoint={() => (options.pointing.value = true)}
          onClose={close}
        />
      )}
      {dialog === "leave" && (
        <Confirm
          title={t("menu.leave")}
          text={t(isHost(view) ? "menu.leave-as-host" : "menu.leave-means")}
          action={t("menu.leave-yes")}
          onConfirm={() => toastFailure(leave())}
          onClose={close}
        />
      )}
      {dialog === "restart" && (
        <Confirm
          title={t("play.restart")}
          text={t(together ? "play.restart-for-all" : "play.restart-means")}
          action={t("play.restart")}
          prefersNo
          onConfirm={() => controller.play("restart")}
          onClose={close}
        />
      )}
      {over && !resultHidden && (
        <Ending
          key={view.level.stage}
          {...{ game, moment, controller, isTry }}
          waysOn={contest && <>{InContest && <InContest.AfterWin game={contest} />}</>}
          onNext={connection.betweenLevels.value ? () => connection.goOn() : undefined}
          onClose={() => hideResult(true)}
        />
      )}
    </GameFrame>
  );
}

async function loadContestParts(): Promise<typeof import("../contests/in-game")> {
  return (await Promise.all([import("../contests/in-game"), loadTexts(["contests"])]))[0];
}

function HintNote({ game, view: { hint } }: { game: Game; view: View }): JSX.Element | null {
  if (!hint) return null;
  if (hint.verdict === "unwinnable") return <p class="note bad">{t("play.unwinnable")}</p>;
  return <p class="note good">{t("play.hinted", { move: game.nameOf?.(hint.move) })}</p>;
}
