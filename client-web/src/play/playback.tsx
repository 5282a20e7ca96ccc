import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../board/camera";
import { reducedMotion } from "../browser/settings";
import { belongsToPage } from "../controls/input";
import { t } from "../i18n";
import type { Moment } from "../net/view";
import { IconButton } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { GameLayout } from "./game-layout";
import { useGame } from "./live";
import type { ReplayPages } from "./replay-pages";

type Props = {
  /** `ReplayPages.of(frames)` wraps a plain list. Keep it the same from render to render. */
  pages: ReplayPages;
  /** The frame to play from. The bar has a mark there, and the earlier frames can still be seen. */
  start?: number;
  /** Beside the board. Without it there is only the board and its controls. */
  side?: ComponentChildren;
};

const SPEEDS = [0.5, 1, 2, 4, 8];
/** In milliseconds, at normal speed. */
const SHORTEST_FRAME = 200;
const OPENING = 700;

/** Plays a recording, with pause, step, speed and a scrub bar. It fills its parent. */
export function Playback({ pages, start = 0, side }: Props): JSX.Element | null {
  const moment = useSignal<Moment | undefined>(undefined);
  const [index, setIndex] = useState(start);
  const [playing, setPlaying] = useState(!reducedMotion.peek());
  const [speed, setSpeed] = useState(1);
  const shown = useRef({ index: -1, since: 0, rest: 0 });
  const bar = useRef<HTMLInputElement>(null);
  const game = useGame(moment.value?.view.game).value;
  const last = pages.total - 1;

  useEffect(() => {
    let wanted = true;
    toastFailure(pages.at(index)).then((found) => {
      if (!wanted) return;
      if (!found) return setPlaying(false);
      const follows = index === shown.current.index + 1;
      shown.current = { index, since: performance.now(), rest: 0 };
      moment.value = follows ? { ...found } : { view: found.view, events: [] };
    });
    return () => {
      wanted = false;
    };
  }, [pages, index]);

  useEffect(() => {
    const { since, rest } = shown.current;
    if (!playing || !game || shown.current.index !== index) return;
    if (index >= last) return setPlaying(false);
    const lasts = index === start ? OPENING : Math.max(SHORTEST_FRAME, rest - since);
    const timer = setTimeout(() => setIndex(index + 1), lasts / speed);
    return () => clearTimeout(timer);
  }, [moment.value, game, playing, speed]);

  function seek(to: number): void {
    setPlaying(false);
    setIndex(clamp(to, 0, last));
  }
  function toggle(): void {
    if (!playing && index >= last) setIndex(start);
    setPlaying(!playing);
  }
  useLayoutEffect(() => {
    const keys: Record<string, () => void> = {
      Space: toggle,
      ArrowLeft: () => seek(index - 1),
      ArrowRight: () => seek(index + 1),
    };
    function down(event: KeyboardEvent): void {
      // A click on the bar gives it the focus, and it has no use for Space.
      const isOnBar = event.target === bar.current;
      if (!keys[event.code] || event.altKey || (!isOnBar && belongsToPage(event))) return;
      event.preventDefault();
      keys[event.code]?.();
    }
    addEventListener("keydown", down);
    return () => removeEventListener("keydown", down);
  });

  if (!game) return null;
  const tools = (
    <div class="playback">
      <div class="scrub">
        {start > 0 && <span class="mark" style={{ "--at": start / last }} />}
        <input
          ref={bar}
          type="range"
          min={0}
          max={last}
          value={index}
          aria-label={t("replay.scrub")}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
        />
      </div>
      <IconButton icon="previous" label={t("replay.back")} onClick={() => seek(index - 1)} />
      <IconButton
        class="primary"
        icon={playing ? "pause" : "play"}
        label={t(playing ? "replay.pause" : "replay.play")}
        onClick={toggle}
      />
      <IconButton icon="next" label={t("replay.forward")} onClick={() => seek(index + 1)} />
      <select
        aria-label={t("replay.speed")}
        value={speed}
        onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}
      >
        {SPEEDS.map((choice) => (
          <option key={choice} value={choice}>
            {t("replay.times", { speed: choice })}
          </option>
        ))}
      </select>
    </div>
  );
  return (
    <GameLayout {...{ game, moment, tools, side }} onRest={(at) => (shown.current.rest = at)} />
  );
}
