import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Minimap } from "../board/minimap";
import { SOUNDS, sound } from "../board/sound";
import { hintOf, t, word } from "../i18n";
import { IconButton } from "../ui/icon";
import { Stat } from "../ui/stat";
import { BoardView, type Lens, type Source } from "./board-view";
import { Chronicle } from "./chronicle";

type Props = Source & {
  lens?: Lens;
  /** Where to keep what was seen. */
  seenKey?: string;
  /** Leaves out all that is beside the board. */
  bare?: boolean;
  /** At the end of the figures above the board. */
  badges?: ComponentChildren;
  /** Over the top of the board. */
  notices?: ComponentChildren;
  /** Under the board, before the game's own controls. */
  tools?: ComponentChildren;
  /** Beside the board, before the game's own panels. */
  side?: ComponentChildren;
};

export function newLens(): Lens {
  return { whole: signal(false), cropped: signal(false), pointing: signal(false) };
}

/** A game with all that is around it: for a player, a watcher or a replay. It fills its parent. */
export function Table(props: Props): JSX.Element | null {
  const { game, moment, seat, seenKey, bare } = props;
  const lens = useMemo(() => props.lens ?? newLens(), []);
  const chronicle = useMemo(() => new Chronicle(game, seenKey), [game]);

  useEffect(() => {
    const save = (): void => chronicle.save();
    document.addEventListener("visibilitychange", save);
    const stop = seat?.refusal.subscribe((refusal) => {
      if (!refusal || refusal.code === "not-sent") return;
      sound(SOUNDS.refused);
      chronicle.note([{ text: word(refusal), tone: "bad" }], moment.peek()?.view.turn ?? 0);
    });
    return () => {
      document.removeEventListener("visibilitychange", save);
      stop?.();
      save();
    };
  }, [chronicle, seat]);

  const view = moment.value?.view;
  if (!view) return null;
  const panel = { view, seat, log: chronicle.log.value };
  const { width, height, par } = view.level;
  const scrolls = width > view.window[2] || height > view.window[3];
  // Notes must not hide the player.
  const isUpTop = view.you.at && view.you.at[1] - view.window[1] < Math.min(4, view.window[3] / 2);
  const hint = !bare && hintOf(view.level);

  return (
    <div class={`table ${view.game}`}>
      <div class="stage">
        <div class="hud">
          <game.Hud {...panel} />
          <Stat label={t("play.turn")}>
            <span data-testid="turn">{view.turn}</span>
            {par != null && <small class="roomy-only"> / {t("level.par", { par })}</small>}
          </Stat>
          {view.practice && (
            <span class="badge" title={t("play.practice-means")}>
              {t("play.practice")}
            </span>
          )}
          <span class="grow" />
          {props.badges}
        </div>
        {hint && <p class="level-hint">{hint}</p>}
        <div class="board-frame">
          <BoardView {...props} chronicle={chronicle} lens={lens} />
          <div class={isUpTop ? "notices low" : "notices"}>
            {props.notices}
            <News chronicle={chronicle} />
          </div>
          {lens.cropped.value && (
            <IconButton
              class="whole"
              icon="expand"
              label={t("play.whole")}
              pressed={lens.whole.value}
              onClick={() => (lens.whole.value = !lens.whole.value)}
            />
          )}
          <p class="unseen">{game.describe(view)}</p>
        </div>
        <div class="controls">
          {props.tools}
          {seat && <game.Controls {...panel} seat={seat} />}
        </div>
      </div>
      {!bare && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section class="side" aria-label={t("play.side")} tabIndex={0}>
          {props.side}
          {game.Panels && <game.Panels {...panel} />}
          {scrolls && (
            <section class="card">
              <h2>{t("play.map")}</h2>
              <Minimap art={game.art} seen={chronicle.look(view)} view={view} />
            </section>
          )}
          {!game.Panels && (
            <section class="card">
              <h2>{t("play.legend")}</h2>
              <game.Legend key={view.level.stage} view={view} />
            </section>
          )}
        </section>
      )}
    </div>
  );
}

/** Reads out all that has just happened, and shows what matters most for a while. */
function News({ chronicle }: { chronicle: Chronicle }): JSX.Element {
  const news = chronicle.news.value;
  const [shown, setShown] = useState(news.slice(0, 0));
  useEffect(() => {
    const loud = news.filter(({ tone }) => tone).slice(-3);
    if (loud.length > 0 || news.length === 0) setShown(loud);
  }, [news]);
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
      <p class="unseen" role="log">
        {news.map(({ text }, index) => (
          <span key={`${chronicle.log.value.at(-1)?.id}.${index}`}>{text} </span>
        ))}
      </p>
    </>
  );
}
