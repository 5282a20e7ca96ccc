import { type ReadonlySignal, signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Surface } from "../board/art";
import { Minimap } from "../board/minimap";
import { SOUNDS, sound } from "../board/sound";
import type { AroundBoard, Game, GameScreenProps } from "../game";
import { hintOf, t, translateReason } from "../i18n";
import type { Said } from "../net/wire";
import { IconButton } from "../ui/icon";
import { nameIn } from "../ui/player-name";
import { Stat } from "../ui/stat";
import { type BoardOptions, BoardView, type Source } from "./board-view";
import { EventLog } from "./event-log";
import { Exploration } from "./exploration";
import { RoomNews } from "./room-news";

type Props = Source & {
  options?: BoardOptions;
  /** The latest set phrase. It is missing in a replay. */
  said?: ReadonlySignal<Said | undefined>;
  /** The storage key for the explored cells. */
  exploredKey?: string;
  /** The storage key for the log. */
  logKey?: string;
  /** At the end of the numbers above the board. */
  badges?: ComponentChildren;
  /** Over the top of the board. */
  notices?: ComponentChildren;
  /** Under the board, before the game's own controls. */
  tools?: ComponentChildren;
  /** Beside the board, before the game's own panels. Without it there is only the board. */
  side?: ComponentChildren;
};

export function newBoardOptions(): BoardOptions {
  return { whole: signal(false), cropped: signal(false), pointing: signal(false) };
}

/** A game with all that is around it: for a player, a watcher or a replay. It fills its parent. */
export function GameLayout(props: Props): JSX.Element | null {
  const { game, moment, controller, exploredKey, logKey, said } = props;
  const isPlayer = controller !== undefined;
  const options = useMemo(() => props.options ?? newBoardOptions(), []);
  const log = useMemo(
    () => new EventLog(game, isPlayer, said && new RoomNews(isPlayer), logKey),
    [game],
  );
  const [surface, setSurface] = useState<Surface>();
  const exploration = useMemo(() => new Exploration(game.art.blank, exploredKey), [game]);

  useEffect(() => {
    function save(): void {
      exploration.save();
      log.save();
    }
    document.addEventListener("visibilitychange", save);
    const stop = controller?.refusal.subscribe((refusal) => {
      if (!refusal) return;
      sound(SOUNDS.refused);
      log.add([{ text: translateReason(refusal), tone: "bad" }], moment.peek()?.view.turn ?? 0);
    });
    return () => {
      document.removeEventListener("visibilitychange", save);
      stop?.();
      save();
    };
  }, [log, exploration, controller]);

  useEffect(
    () =>
      said?.subscribe((latest) => {
        const view = moment.peek()?.view;
        if (!latest || !view) return;
        sound(SOUNDS.ping);
        const [name, phrase] = [nameIn(view, latest.player), t(`say.${latest.phrase}`)];
        log.add([{ text: t("say.said", { name, phrase }), tone: "news" }], view.turn);
      }),
    [log, said],
  );

  const view = moment.value?.view;
  if (!view) return null;
  const { par, best } = view.level;
  const panel = { view, controller, log: log.lines.value };
  // Notes must not hide the player.
  const isUpTop = view.you.at && view.you.at[1] - view.window[1] < Math.min(4, view.window[3] / 2);

  const board = (
    <div class={options.whole.value ? "board-frame shows-whole" : "board-frame"}>
      <BoardView {...props} {...{ log, exploration, options }} onSurface={setSurface} />
      <div class={isUpTop ? "notices low" : "notices"}>
        {props.notices}
        {isPlayer && game.Notices && <game.Notices {...panel} />}
        <LatestLines log={log} />
      </div>
      <p class="visually-hidden">{game.describeView(view, isPlayer)}</p>
    </div>
  );
  const figures = (
    <>
      <Stat label={t("play.turn")}>
        <span data-testid="turn">{view.turn}</span>
        {best != null && <small> / {t("level.fewest", { best })}</small>}
        {best == null && par != null && <small> / {t("level.par", { par })}</small>}
      </Stat>
      {view.practice && (
        <span class="badge" title={t("play.practice-means")}>
          {t("play.practice")}
        </span>
      )}
    </>
  );
  const badges = (
    <>
      {props.badges}
      {options.cropped.value && (
        <IconButton
          class="quiet whole"
          icon="expand"
          label={t("play.whole")}
          pressed={options.whole.value}
          onClick={() => (options.whole.value = !options.whole.value)}
        />
      )}
    </>
  );
  const screen: GameScreenProps = {
    ...panel,
    ...{ board, surface, figures, badges },
    explored: exploration.add(view),
    hint: props.side ? hintOf(view.level, view.clock) : "",
    tools: props.tools,
    side: props.side,
  };
  return "Screen" in game ? <game.Screen {...screen} /> : <UsualLayout {...screen} game={game} />;
}

/** Numbers above the board, controls below it, and panels beside it. */
function UsualLayout({
  game,
  ...screen
}: GameScreenProps & { game: Game & AroundBoard }): JSX.Element {
  const { view, controller, log, explored, hint, side } = screen;
  const panel = { view, controller, log };
  const { width, height, par, best } = view.level;
  const scrolls = width > view.window[2] || height > view.window[3];
  const classes = [
    "game-layout",
    view.game,
    controller && "playable",
    (best ?? par) != null && "has-par",
  ];

  return (
    <div class={classes.filter(Boolean).join(" ")}>
      <div class="play-area">
        <div class="hud">
          <game.Hud {...panel} />
          {screen.figures}
          <span class="grow" />
          {screen.badges}
        </div>
        {hint && <p class="level-hint">{hint}</p>}
        {screen.board}
        <div class="controls">
          {screen.tools}
          {controller && <game.Controls {...panel} controller={controller} />}
        </div>
      </div>
      {side && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section class="side" aria-label={t("play.side")} tabIndex={0}>
          {side}
          {scrolls && (
            <section class="card">
              <h2>{t("play.map")}</h2>
              <Minimap art={game.art} explored={explored} view={view} />
            </section>
          )}
          <section class="card">
            <h2>{t("play.legend")}</h2>
            <game.Legend key={view.level.stage} view={view} />
          </section>
        </section>
      )}
    </div>
  );
}

/** Gives screen readers the log's latest lines, and shows the important ones for a while. */
function LatestLines({ log }: { log: EventLog }): JSX.Element {
  const latest = log.latest.value;
  const [shown, setShown] = useState(latest.slice(0, 0));
  useEffect(() => {
    const important = latest.filter(({ tone }) => tone).slice(-3);
    if (important.length > 0 || latest.length === 0) setShown(important);
  }, [latest]);
  useEffect(() => {
    if (shown.length === 0) return;
    const letters = shown.reduce((sum, { text }) => sum + text.length, 0);
    const timer = setTimeout(() => setShown([]), 1200 + letters * 55);
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <>
      {shown.map(({ text, tone }) => (
        <p key={text} class={`note ${tone}`} aria-hidden="true">
          {text}
        </p>
      ))}
      <p class="visually-hidden" role="log">
        {latest.map(({ text }, index) => (
          <span key={`${log.lines.value.at(-1)?.id}.${index}`}>{text} </span>
        ))}
      </p>
    </>
  );
}
