import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CodeAt } from "../board/art";
import { cameraOn, isPuzzleSized } from "../board/camera";
import { ExploredCells } from "../board/explored-cells";
import { contextOf, Pen } from "../board/pen";
import { dark } from "../browser/settings";
import type { Game } from "../game";
import { loadGame } from "../games";
import type { LevelInfo, ReplayRange } from "../generated/server";
import { api } from "../net/api";
import { advance, type Moment } from "../net/view";
import type { ViewFrame } from "../net/wire";
import { useLoad } from "../ui/load";

/** In CSS pixels. Smaller cells look blurred, so a large window is cropped. */
const SMALLEST_CELL = 11;

type Props = {
  level: Pick<LevelInfo, "pack" | "name"> & Partial<Pick<LevelInfo, "width" | "height">>;
  /** For a level that is not published: a replay on it, whose first frame is drawn. */
  replay?: string;
  /** The picture takes the shape of the board, so that a small one is not cropped. */
  whole?: boolean;
};

/** A level's opening view, fetched when it is about to scroll into view. It is decoration. */
export function LevelPicture({ level, replay, whole }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [near, setNear] = useState(false);
  const { pack, name } = level;
  const isDark = dark.value;

  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setNear(true),
      { rootMargin: "40%" },
    );
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  const opening = useLoad(async () => {
    if (!near || !pack) return undefined;
    const view = replay
      ? ((await api<ReplayRange>(["replays", replay], { query: { count: 1 } }))
          .frames[0] as ViewFrame)
      : await api<ViewFrame>(["levels", name, "picture"], { query: { pack } });
    return { game: await loadGame(view.game), moment: advance(undefined, view) };
  }, [near, pack, name, replay]).value;

  useEffect(() => {
    const element = canvas.current;
    if (!opening || !element) return;
    const observer = new ResizeObserver(() => paint(element, opening.game, opening.moment, isDark));
    observer.observe(element);
    return () => observer.disconnect();
  }, [opening, isDark]);

  const aspectRatio = whole ? `${level.width} / ${level.height}` : undefined;
  return <canvas ref={canvas} class="picture" style={{ aspectRatio }} />;
}

/** Covers a canvas with the whole of a puzzle, or with the part of another view that is around the player. */
function paint(canvas: HTMLCanvasElement, game: Game, moment: Moment, isDark: boolean): void {
  const { view } = moment;
  const { blank, surround } = game.art;
  const [left, top, columns, rows] = view.window;
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  Object.assign(canvas, { width, height });
  const fits = [width / columns, height / rows];
  const isWhole = surround !== undefined && isPuzzleSized(view.level);
  const size = isWhole
    ? Math.floor(Math.min(...fits))
    : Math.ceil(Math.max(...fits, SMALLEST_CELL * devicePixelRatio));
  if (size === 0) return;
  const span = { width: width / size, height: height / size };
  const { x, y } = cameraOn(span, view.window, view.you.at ?? [left, top]);
  // Nothing is drawn under a board, where its abyss is.
  const fromRow = isWhole ? top + rows - span.height : y - span.height / 2;
  const fromColumn = x - span.width / 2;

  const pen = new Pen(contextOf(canvas));
  pen.dark = isDark;
  pen.theme = view.level.theme;
  pen.setViewport(size, fromColumn, fromRow);
  const explored = new ExploredCells(view.level.width, view.level.height);
  explored.add(view, blank);
  const codeAt: CodeAt = (column, row) =>
    explored.codeAt(column, row) ?? (isWhole && row <= rows ? surround : undefined);
  for (let row = Math.floor(fromRow); row < fromRow + span.height; row++) {
    for (let column = Math.floor(fromColumn); column < fromColumn + span.width; column++) {
      game.art.cell(pen, column, row, codeAt);
    }
  }
  const animator = game.animator();
  animator.begin(moment, 0);
  animator.draw(pen, Number.MAX_SAFE_INTEGER);
}
