import { effect, type ReadonlySignal, type Signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Surface } from "../board/art";
import { Board } from "../board/board";
import { SOUNDS, sound } from "../board/sound";
import { dark } from "../browser/settings";
import type { Controller } from "../controls/controller";
import type { Game } from "../game";
import { t } from "../i18n";
import type { Moment, Prediction } from "../net/view";
import type { Ping } from "../net/wire";
import { nameOf } from "../ui/player-name";
import type { EventLog } from "./event-log";
import type { Exploration } from "./exploration";

/** The state that the board shares with the buttons around it. */
export type BoardOptions = {
  /** The whole window is shown, however small its cells. */
  whole: Signal<boolean>;
  /** The canvas is too small for the whole window at a good size. */
  cropped: Signal<boolean>;
  /** The next click on the board is a ping. */
  pointing: Signal<boolean>;
};

export type Source = {
  game: Game;
  moment: ReadonlySignal<Moment | undefined>;
  controller?: Controller;
  ping?: ReadonlySignal<Ping | undefined>;
  /** Called with the time when the player's figure will be at rest, by `performance.now()`. */
  onRest?: (at: number) => void;
};

type Props = Source & {
  log: EventLog;
  exploration: Exploration;
  options: BoardOptions;
  onSurface: (surface: Surface) => void;
};

export function BoardView({
  game,
  moment,
  controller,
  ping,
  onRest,
  log,
  exploration,
  options,
  onSurface,
}: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shown = useRef<Board | undefined>(undefined);

  // The board subscribes to signals, because a render may skip a moment and lose its events.
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const board = new Board(canvas.current, game, (cropped) => {
      options.cropped.value = cropped;
    });
    shown.current = board;
    onSurface(board);

    let presented: Moment | undefined;
    function present(now: Moment, predictions: readonly Prediction[]): void {
      const { view, before } = now;
      const last = presented?.view ?? view;
      presented = now;
      const rest = performance.now() + board.present(now, exploration.add(view), predictions);
      const mustStop = log.addMoment(now).some(({ stopsRun }) => stopsRun);
      onRest?.(rest);
      if (!controller) return;
      controller.restsAt = rest;
      const isNewRound = view.round !== last.round || view.level.stage !== last.level.stage;
      if (mustStop) controller.stopUnlessOrder();
      if (isNewRound || view.status !== "playing") controller.stop();
      controller.refreshPath(view.you.at !== before?.you.at);
    }
    function update(now: Moment, predictions: readonly Prediction[]): void {
      if (now !== presented) present(now, predictions);
      const lasts = board.predict(predictions);
      if (controller && lasts !== undefined) controller.restsAt = performance.now() + lasts;
    }
    function showPing(latest: Ping): void {
      const view = moment.peek()?.view;
      const player = view?.players.find(({ id }) => id === latest.player);
      if (!view || !player) return;
      board.showPing(latest);
      sound(SOUNDS.ping);
      const [name, [column, row] = []] = [nameOf(player), latest.at];
      const text = t(latest.at ? "players.points-at" : "players.points", { name, column, row });
      log.add([{ text }], view.turn);
    }
    const stops = [
      effect(() => {
        const [now, predictions] = [moment.value, controller?.predictions.value ?? []];
        if (now) untracked(() => update(now, predictions));
      }),
      options.whole.subscribe((whole) => board.showWhole(whole)),
      dark.subscribe(() => board.redraw()),
      effect(() => board.showPath(controller?.path.value ?? [])),
      effect(() => {
        const latest = ping?.value;
        if (latest) untracked(() => showPing(latest));
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      board.close();
    };
  }, [game, moment, controller]);

  function press(event: MouseEvent, pings: boolean): void {
    const at = shown.current?.cellAt(event);
    const view = moment.peek()?.view;
    if (!at || !view || !controller || !(pings || game.onCell)) return;
    event.preventDefault();
    if (pings) controller.point(at);
    else game.onCell?.(at, view, controller);
    options.pointing.value = false;
  }

  return (
    <canvas
      ref={canvas}
      class={options.pointing.value ? "board pointing" : "board"}
      role="img"
      aria-label={t("play.board")}
      onClick={(event) => press(event, options.pointing.peek())}
      onContextMenu={(event) => press(event, true)}
    />
  );
}
