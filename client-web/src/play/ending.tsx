import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { SOUNDS, sound } from "../board/sound";
import { url } from "../browser/router";
import type { Controller } from "../controls/controller";
import { DAILY_PACK } from "../daily/daily";
import { ShareResult } from "../daily/share";
import type { Game } from "../game";
import type { Clock } from "../generated/engine";
import type { LevelInfo, LevelResult, Medal } from "../generated/protocol";
import type { Finished } from "../generated/server";
import { t, titleOf } from "../i18n";
import type { Moment } from "../net/view";
import { bestOf } from "../sessions/history";
import { startGame } from "../sessions/start";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { Awards } from "../ui/medals";
import { PUZZLES_PACK } from "./collection";
import { type LevelState, useLevelState } from "./level-state";
import { MedalList } from "./medal-list";

type Props = {
  game: Game;
  moment: Moment;
  controller: Controller;
  /** Given if there is a next level. */
  onNext?: () => void;
  onClose: () => void;
  /** The level is a draft from this browser's editor. */
  isTry: boolean;
  /** In a contest: the buttons after a win, in place of medals, rankings and the usual ones. */
  waysOn?: ComponentChildren;
};

/** In milliseconds after the figure has come to rest, so that the player sees what happened. */
const PAUSE_BEFORE_DIALOG = 250;

/** The end of a level, won or lost. It waits for the animation that led to it. */
export function Ending({
  game,
  moment,
  controller,
  isTry,
  waysOn,
  onNext,
  onClose,
}: Props): JSX.Element | null {
  const { level, status, result, can_undo, clock, practice } = moment.view;
  const won = status === "won";
  const [due, setDue] = useState(false);
  const [lossReason] = useState(() => game.lossReason?.(moment));
  useEffect(() => {
    const wait = Math.max(0, controller.restsAt + PAUSE_BEFORE_DIALOG - performance.now());
    if (wait > 0) sound(won ? SOUNDS.won : SOUNDS.lost, wait);
    const timer = setTimeout(() => setDue(true), wait);
    return () => clearTimeout(timer);
  }, []);
  if (!due) return null;
  if (won && waysOn) {
    return (
      <Dialog
        title={t("ending.won")}
        class="ending won"
        onClose={onClose}
        interrupts
        pause={game.pause}
      >
        <p class="muted">{titleOf(level)}</p>
        <dl class="tally">
          <Figure label={t("level.turns")}>{result?.turns}</Figure>
        </dl>
        {waysOn}
      </Dialog>
    );
  }

  const isDaily = level.pack === DAILY_PACK;
  const held = heldAfter({ level, won, result });
  const nextPage = level.pack === PUZZLES_PACK ? ["puzzles"] : [];
  const title = won
    ? onNext || level.stage === 1
      ? "ending.won"
      : "ending.all-won"
    : "ending.lost";
  return (
    <Dialog
      title={t(title)}
      class={`ending ${status}`}
      onClose={onNext ?? onClose}
      interrupts
      pause={game.pause}
    >
      <Summary {...{ level, won, result, clock, practice, lossReason }} />
      {onNext && (
        <button type="button" class="primary" onClick={onNext}>
          {t("ending.next")} <Icon name="right" />
        </button>
      )}
      {won && isDaily && result && (
        <ShareResult {...{ level, held }} turns={bestOf(level)?.turns ?? result.turns} primary />
      )}
      {won && !onNext && !isDaily && (
        <a class="button primary" href={isTry ? url("editor") : url(...nextPage)}>
          {t(isTry ? "play.back-to-editor" : "ending.more")}
        </a>
      )}
      {!won && (
        <button type="button" class="primary" onClick={() => controller.play("restart")}>
          <Icon name="restart" /> {t("ending.again")}
        </button>
      )}
      <div class="choices">
        {!won && can_undo && (
          <button type="button" onClick={() => controller.play("undo")}>
            <Icon name="undo" /> {t("play.undo")}
          </button>
        )}
        {!waysOn && <Links {...{ level, won, result }} />}
      </div>
    </Dialog>
  );
}

type MissedProps = { win: Finished; clock: Clock; onClose: () => void };

/** The win of the previous level, for a player who did not see it happen. */
export function MissedWin({ win, clock, onClose }: MissedProps): JSX.Element {
  const outcome = { level: win.level, won: true, result: win };
  return (
    <Dialog title={t("ending.won")} class="ending won" onClose={onClose} interrupts>
      <Summary {...outcome} clock={clock} />
      <button type="button" class="primary" onClick={onClose}>
        {t("ending.next")} <Icon name="right" />
      </button>
      <div class="choices">
        <Links {...outcome} />
      </div>
    </Dialog>
  );
}

type Outcome = { level: LevelInfo; won: boolean; result?: LevelResult };
type SummaryProps = Outcome & { clock: Clock; practice?: boolean; lossReason?: string };

function Summary(props: SummaryProps): JSX.Element {
  const { level, won, result, lossReason } = props;
  const isOwn = result?.player === undefined;
  const best = won && bestOf(level);
  const state = useLevelState(level, result?.ranked);
  return (
    <>
      <p class="muted">{titleOf(level)}</p>
      {won && isOwn && result && level.best === undefined && <Awards level={level} win={result} />}
      {won && isOwn && level.best !== undefined && (
        <MedalList level={level} held={heldAfter(props)} />
      )}
      {!won && lossReason && <p>{lossReason}</p>}
      {result && !(won && level.pack === DAILY_PACK) && (
        <dl class="tally">
          <Figure label={t("level.turns")}>{result.turns}</Figure>
          {won && level.par != null && <Figure label={t("ending.par")}>{level.par}</Figure>}
          {isOwn && result.points != null && (
            <Figure label={t("level.points")}>{result.points}</Figure>
          )}
          {best && best.replay !== result.replay && (
            <Figure label={t("ending.best")}>{best.turns}</Figure>
          )}
        </dl>
      )}
      {won && result && <small>{whetherRanked(props, state)}</small>}
    </>
  );
}

/** The medals of this win and of the player's earlier ones. */
function heldAfter({ level, result }: Outcome): Medal[] {
  return [...(result?.medals ?? []), ...(bestOf(level)?.medals ?? [])];
}

function whetherRanked(
  { level, result, clock, practice }: SummaryProps,
  state?: LevelState,
): string {
  if (result?.player !== undefined) return t("ending.not-yours");
  if (result?.ranked)
    return state ? t(state === "current" ? "ending.ranked" : `ending.${state}`) : "";
  if (practice) return t(level.free_undo ? "ending.helped" : "play.practice-means");
  if (!level.pack) return t("ending.unpublished");
  if (clock === "realtime") return t("ending.realtime");
  return t(level.free_undo ? "level.what-ranks-free-undo" : "level.what-ranks");
}

function Links({ level, won, result }: Outcome): JSX.Element {
  const held = heldAfter({ level, won, result });
  const hasMoreMedals = level.best !== undefined && level.medals.some((it) => !held.includes(it));
  const again = (): unknown =>
    toastFailure(startGame({ level: level.name, pack: level.pack, clock: "turns" }));
  return (
    <>
      {won && level.pack && hasMoreMedals && (
        <button type="button" class="whole-row" onClick={again}>
          <Icon name="restart" /> {t("ending.for-medals")}
        </button>
      )}
      {result && (
        <a class="button" href={url("replay", result.replay)}>
          <Icon name="play" /> {t("ending.replay")}
        </a>
      )}
      {won && level.pack && (
        <a
          class="button"
          href={url(...(level.pack === DAILY_PACK ? ["daily"] : ["level", level.pack]), level.name)}
        >
          <Icon name="trophy" /> {t("level.rankings")}
        </a>
      )}
    </>
  );
}

function Figure({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}
