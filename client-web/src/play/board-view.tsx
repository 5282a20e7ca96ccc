import { effect, type ReadonlySignal, type Signal, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Board } from "../board/board";
import { SOUNDS, sound } from "../board/sound";
import type { Game } from "../game";
import { t } from "../i18n";
import type { Moment } from "../net/view";
import type { Ping } from "../net/wire";
import { dark } from "../settings";
import type { Chronicle } from "./chronicle";
import { nameOf } from "./players";
import type { Seat } from "./seat";

/** The switches that the board shares with the buttons around it. */
export type Lens = {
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
  seat?: Seat;
  ping?: ReadonlySignal<Ping | undefined>;
  /** Told when the player's figure will be at rest, by `performance.now()`. */
  onRest?: (at: number) => void;
};

type Props = Source & { chronicle: Chronicle; lens: Lens };

export function BoardView({
  game,
  moment,
  seat,
  ping,
  onRest,
  chronicle,
  lens,
}: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shown = useRef<Board | undefined>(undefined);

  // Signals, not renders, feed the board: a render may skip a moment, and its events with it.
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const board = new Board(canvas.current, game, (cropped) => {
      lens.cropped.value = cropped;
    });
    shown.current = board;

    let stage = moment.peek()?.view.level.stage;
    function present(now: Moment): void {
      const rest = performance.now() + board.present(now, chronicle.look(now.view));
      const startled = chronicle.hear(now).some(({ startles }) => startles);
      onRest?.(rest);
      if (!seat) return;
      seat.restsAt = rest;
      if (startled || now.view.status !== "playing" || now.view.level.stage !== stage) seat.stop();
      stage = now.view.level.stage;
      seat.aimAgain(now.view.you.at !== now.before?.you.at);
    }
    function pinged(news: Ping): void {
      const view = moment.peek()?.view;
      const player = view?.players.find(({ id }) => id === news.player);
      if (!view || !player) return;
      board.showPing(news);
      sound(SOUNDS.ping);
      const [name, [column, row] = []] = [nameOf(player), news.at];
      const text = t(news.at ? "players.points-at" : "players.points", { name, column, row });
      chronicle.note([{ text }], view.turn);
    }
    const stops = [
      moment.subscribe((now) => now && present(now)),
      lens.whole.subscribe((whole) => board.showWhole(whole)),
      dark.subscribe(() => board.redraw()),
      effect(() => board.showPath(seat?.path.value ?? [])),
      effect(() => {
        const news = ping?.value;
        if (news) untracked(() => pinged(news));
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      board.close();
    };
  }, [game, moment, seat]);

  function press(event: MouseEvent, pings: boolean): void {
    const at = shown.current?.cellAt(event);
    const view = moment.peek()?.view;
    if (!at || !view || !seat) return;
    event.preventDefault();
    if (pings) seat.point(at);
    else game.onCell?.(at, view, seat);
    lens.pointing.value = false;
  }

  return (
    <canvas
      ref={canvas}
      class={lens.pointing.value ? "board pointing" : "board"}
      role="img"
      aria-label={t("play.board")}
      onClick={(event) => press(event, lens.pointing.peek())}
      onContextMenu={(event) => press(event, true)}
    />
  );
}
