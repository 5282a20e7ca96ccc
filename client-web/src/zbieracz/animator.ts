import type { Animator } from "../board/art";
import { GOLD, playerColour } from "../board/palette";
import { type Pen, type Sprite, shape } from "../board/pen";
import { sound } from "../board/sound";
import { reducedMotion } from "../browser/settings";
import type { Pos } from "../generated/engine";
import { endOf, keyOf, type Moment, type Prediction, type View } from "../net/view";
import { spriteOf } from "./art";
import { collector, TROLLS } from "./art/figures";
import { mine, spring, wing } from "./art/things";
import { drawClues, drawCountdowns } from "./clues";
import { drawEffect, LASTS } from "./effects";
import { eventsOf } from "./predicted-events";
import { SOUNDS } from "./sounds";
import {
  type CellChange,
  type Effect,
  type Figure,
  figuresOf,
  idOf,
  type Motion,
  Timeline,
} from "./timeline";
import type { Zbieracz } from "./types";

/** However much happens in a turn, it is shown within this many milliseconds. */
const LONGEST = 1600;
const SQUASH = 110;
/** The milliseconds in which the figure gives way to an answer that differs from its prediction. */
const GLIDE = 130;
/** A fall of more cells than this takes the camera along. */
const LONG_FALL = 5;

const abyss: Sprite = (g) => {
  for (const top of [10, 17, 23, 28]) shape(g, `M0 ${top}q8-4 16 0t16 0V32H0z`, "#17122650", 0);
};

type Timed = { start: number; end?: number };

/** A move that is shown ahead of its answer. Its `changes` and `flying` are of what it pushes. */
type Predicted = Pick<Timeline, "changes" | "flying"> & {
  prediction: Prediction<Zbieracz>;
  start: number;
  /** At full speed, in milliseconds. */
  lasts: number;
  state: "unanswered" | "true" | "withdrawn";
};

/** Plays each moment's timeline. Earlier animations go on, unless it moves the same thing. */
export class ZbieraczAnimator implements Animator<Zbieracz> {
  private view?: View<Zbieracz>;
  private tracks = new Map<string, { who: Figure; motions: Motion[] }>();
  private changes = new Map<number, CellChange[]>();
  private flying: Timeline["flying"] = [];
  private effects: Effect[] = [];
  private predicted: Predicted[] = [];
  private readonly facingLeft = new Map<string, boolean>();
  private restsAt = 0;

  begin(moment: Moment<Zbieracz>, now: number): number {
    const { view, before, prediction } = moment;
    const predicted = this.predicted.find((each) => each.prediction === prediction);
    const glide = this.ownMotions().find(({ gait, end }) => gait === "glide" && end > now);
    const cameTrue = predicted?.state === "unanswered";
    if (cameTrue) predicted.state = "true";
    this.view = view;
    this.forgetFinished(now, !before);
    if (!before) return 0;

    const shownFor = predicted?.lasts
      ? Math.min(now - predicted.start, predicted.lasts)
      : undefined;
    const timeline = new Timeline({ ...moment, before }, shownFor);
    const own = timeline.tracks.get(this.ownId);
    let delay = 0;
    if (cameTrue && shownFor !== undefined && !own?.motions.some(({ gait }) => gait === "gone")) {
      timeline.tracks.delete(this.ownId);
    } else if (glide && own) {
      delay = this.joinUp(own.motions, along(glide, now));
    }
    const timed = this.play(timeline, now + delay);
    for (const [key, changes] of timeline.changes) this.changes.set(key, changes.map(timed));
    this.flying = [...this.flying.filter(({ end }) => end > now), ...timeline.flying.map(timed)];
    this.effects = [...this.effects, ...timeline.effects.map(timed)];
    for (const { kind, start } of this.effects) {
      this.restsAt = Math.max(this.restsAt, start + LASTS[kind]);
    }
    return this.untilOwnRest(now);
  }

  predict(prediction: Prediction<Zbieracz>, now: number): number {
    const { view } = this;
    if (!view) return 0;
    const events = eventsOf(prediction, {
      player: view.me,
      flies: view.you.flight > 0,
      symbolAt: (at) => this.pushedCodeAt(keyOf(...at), Infinity) ?? view.cells.get(keyOf(...at)),
    });
    const withOwnAt = (at: Pos): View<Zbieracz> => ({ ...view, you: { ...view.you, at } });
    const [before, after] = [withOwnAt(prediction.from), withOwnAt(endOf(prediction))];
    const timeline = new Timeline({ before, view: after, events });
    const timed = this.play(timeline, now);
    this.predicted.push({
      prediction,
      start: now,
      lasts: timeline.end,
      state: "unanswered",
      changes: new Map([...timeline.changes].map(([key, changes]) => [key, changes.map(timed)])),
      flying: timeline.flying.map(timed),
    });
    return this.untilOwnRest(now);
  }

  withdraw(now: number): void {
    const motion = this.ownMotions().find(({ end }) => end > now);
    const [from, to] = [motion ? along(motion, now) : this.predictedEnd(), this.view?.you.at];
    for (const each of this.predicted) each.state = "withdrawn";
    if (!this.view || !from || !to) return;
    const end = now + (reducedMotion.peek() ? 0 : GLIDE);
    const motions: Motion[] = [{ gait: "glide", from, to, start: now, end }];
    this.tracks.set(this.ownId, { who: { player: this.view.me }, motions });
    this.restsAt = Math.max(this.restsAt, end);
  }

  codeAt(column: number, row: number, now: number): string | undefined {
    const key = keyOf(column, row);
    const changes = this.changes.get(key);
    const isChanging = changes?.some(({ start }) => start > now);
    return this.pushedCodeAt(key, now) ?? (isChanging ? codeOf(changes, now) : undefined);
  }

  cameraTarget(now: number): Pos | undefined {
    // The server has not yet shown what is around the end of a prediction.
    if (this.predictedEnd()) return undefined;
    const cut = this.ownMotions().find(
      ({ gait, from, to, end }) => end > now && (gait === "gone" || to[1] - from[1] > LONG_FALL),
    );
    return cut && (cut.gait === "gone" ? cut.from : along(cut, now));
  }

  draw(pen: Pen, now: number): boolean {
    const { view } = this;
    if (!view) return false;
    drawClues(pen, view);
    for (const [column, row] of view.fuses) pen.stamp(mine(true), column, row);
    const pushed = this.standingPredictions(now).flatMap(({ flying }) => flying);
    for (const motion of [...this.flying, ...pushed]) {
      if (motion.start <= now && now < motion.end)
        pen.stamp(spriteOf(motion.symbol), ...along(motion, now));
    }
    this.drawFigures(pen, view, now);
    this.drawAbyss(pen, view);
    drawCountdowns(pen, view);
    for (const [column, row, turns] of view.fuses) {
      const isStoodOn = view.you.at?.[0] === column && view.you.at[1] === row;
      pen.write(String(turns), column + 0.5, row + (isStoodOn ? -0.35 : 0.1), 0.8, GOLD[1]);
    }
    this.effects = this.effects.filter(({ kind, start }) => now < start + LASTS[kind]);
    for (const effect of this.effects) {
      const age = (now - effect.start) / LASTS[effect.kind];
      if (age >= 0) drawEffect(pen, effect, age, reducedMotion.peek());
    }
    return now < this.restsAt;
  }

  private get ownId(): string {
    return `p${this.view?.me}`;
  }

  private ownMotions(): Motion[] {
    return this.tracks.get(this.ownId)?.motions ?? [];
  }

  private untilOwnRest(now: number): number {
    return Math.max(0, (this.ownMotions().at(-1)?.end ?? 0) - now);
  }

  private forgetFinished(now: number, everything: boolean): void {
    this.predicted = everything ? [] : this.standingPredictions(now);
    if (!everything && now < this.restsAt) return;
    this.tracks.clear();
    this.changes.clear();
    this.flying = [];
    this.effects = [];
    this.restsAt = now;
  }

  /** Starts a timeline's figures and sounds. Gives a function that puts its items on the clock. */
  private play(timeline: Timeline, start: number): <T extends Timed>(item: T) => T {
    const pace = reducedMotion.peek() ? 0 : Math.min(1, LONGEST / timeline.end);
    const timed = <T extends Timed>(item: T): T => ({
      ...item,
      start: item.start === -Infinity ? item.start : start + item.start * pace,
      end: start + (item.end ?? 0) * pace,
    });
    for (const [id, { who, motions }] of timeline.tracks) {
      const turning = motions.findLast(
        ({ gait, from, to }) => gait !== "gone" && gait !== "glide" && from[0] !== to[0],
      );
      if (turning) this.facingLeft.set(id, turning.to[0] < turning.from[0]);
      this.tracks.set(id, { who, motions: motions.map(timed) });
    }
    for (const [name, starts] of timeline.sounds) {
      for (const delay of starts.slice(0, 6)) sound(SOUNDS[name], delay * pace);
    }
    if (timeline.tracks.size > 0 || timeline.end > 0) {
      this.restsAt = Math.max(this.restsAt, start + timeline.end * pace + SQUASH);
    }
    return timed;
  }

  /** Leads from where a wrong prediction has left the figure into its true motions. Gives the delay. */
  private joinUp(motions: Motion[], from: Pos): number {
    const next = motions.find(({ gait, end }) => end > 0 || gait === "gone");
    const to = next ? (next.gait === "gone" ? next.from : along(next, 0)) : motions.at(-1)?.to;
    if (!to || reducedMotion.peek() || Math.hypot(to[0] - from[0], to[1] - from[1]) < 0.2) return 0;
    motions.unshift({ gait: "glide", from, to, start: -GLIDE, end: 0 });
    return GLIDE;
  }

  private standingPredictions(now: number): Predicted[] {
    return this.predicted.filter((each) => stands(each, now));
  }

  private predictedEnd(): Pos | undefined {
    const last = this.predicted.findLast(({ state }) => state === "unanswered");
    return last && endOf(last.prediction);
  }

  /** The code of a cell that a predicted push has changed. */
  private pushedCodeAt(key: number, now: number): string | undefined {
    const pusher = this.predicted.findLast((each) => each.changes.has(key) && stands(each, now));
    return codeOf(pusher?.changes.get(key), now);
  }

  /** Darkness rises through every gap in the bottom row. */
  private drawAbyss(
    pen: Pen,
    { window: [left, top, width, height], level, cells }: View<Zbieracz>,
  ): void {
    if (top + height <= level.height) return;
    for (let column = left; column < left + width; column++) {
      if (!cells.get(keyOf(column, level.height))?.match(/[MS]/))
        pen.stamp(abyss, column, level.height);
    }
  }

  private drawFigures(pen: Pen, view: View<Zbieracz>, now: number): void {
    const figures = new Map<string, { who: Figure; at: Pos; motion?: Motion }>(
      figuresOf(view).map((figure) => [idOf(figure.who), figure]),
    );
    const [own, ahead] = [this.ownId, this.predictedEnd()];
    if (ahead) figures.set(own, { who: { player: view.me }, at: ahead });
    for (const [id, { who, motions }] of this.tracks) {
      const motion = motions.find(({ end }) => end > now);
      if (motion?.gait === "gone" && motion.start <= now) figures.delete(id);
      else if (motion)
        figures.set(id, {
          who,
          at: along(motion, now),
          motion: motion.start <= now ? motion : undefined,
        });
    }
    for (const [id, { who, at, motion }] of [...figures].sort(
      ([a], [b]) => +(a === own) - +(b === own),
    )) {
      const last = this.tracks.get(id)?.motions.at(-1);
      const landed = last?.gait === "fall" && !reducedMotion.peek() ? (now - last.end) / SQUASH : 1;
      const squash = landed >= 0 && landed < 1 ? Math.sin(landed * Math.PI) * 0.18 : 0;
      const scale: [number, number] = [1 + squash, 1 - squash];
      const hop = motion?.gait === "step" ? Math.sin(progress(motion, now) * Math.PI) * 0.08 : 0;
      const [x, y] = [at[0], at[1] - hop];
      if ("player" in who) {
        this.drawCollector(pen, view, who.player, [x, y], scale, motion);
      } else {
        const facing = view.trolls.find(([, , , troll]) => troll === who.troll)?.[4];
        const flip = facing ? facing < 0 : this.facingLeft.get(id);
        pen.stamp(TROLLS[who.symbol], x, y, { flip, scale });
      }
    }
  }

  private drawCollector(
    pen: Pen,
    { players, me, you, clock }: View<Zbieracz>,
    id: number,
    [x, y]: Pos,
    scale: [number, number],
    motion?: Motion,
  ): void {
    const player = players.find((other) => other.id === id);
    const colour = playerColour(player?.colour ?? 0);
    const flip = this.facingLeft.get(`p${id}`);
    const together = players.length > 1;
    // For one player under the turns clock, waiting changes nothing.
    const alpha = player?.waiting && (together || clock === "realtime") ? 0.6 : 1;
    const flies = id === me && you.flight > 0;
    const stance =
      flies || (motion && motion.gait !== "step" && motion.gait !== "glide")
        ? "jump"
        : motion
          ? "walk"
          : "stand";
    if (flies) {
      pen.stamp(wing, x - 0.42, y, { alpha, scale: 0.75 });
      pen.stamp(wing, x + 0.42, y, { alpha, scale: 0.75, flip: true });
    }
    pen.stamp(collector(colour, stance), x, y, { flip, alpha, scale });
    if (id === me && you.high_jump)
      pen.stamp(spring, x + (flip ? 0.38 : -0.38), y + 0.22, { alpha, scale: 0.55 });
    if (!together || !player) return;
    // The names of players who share a cell are stacked above it.
    const below = figuresOf(this.view as View<Zbieracz>).filter(
      ({ who, at }) => "player" in who && who.player < id && at[0] === x && at[1] === y,
    );
    const name = [...player.nickname].slice(0, 12).join("") || String(id);
    pen.write(name, x + 0.5, y - 0.28 - below.length * 0.45, 0.45, colour);
  }
}

/** A prediction that came true is still drawn until it has finished. */
function stands({ state, start, lasts }: Predicted, now: number): boolean {
  return state === "unanswered" || (state === "true" && now < start + lasts);
}

function codeOf(changes: CellChange[] | undefined, now: number): string | undefined {
  return changes?.findLast(({ start }) => start <= now)?.code;
}

function progress({ start, end }: Motion, now: number): number {
  return now <= start ? 0 : Math.min(1, (now - start) / (end - start));
}

function along(motion: Motion, now: number): Pos {
  const { from, to, gait } = motion;
  const share = progress(motion, now) ** (gait === "fall" ? 1.6 : 1);
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}
