import type { Animator } from "../board/art";
import { clamp } from "../board/camera";
import { playerColour } from "../board/palette";
import type { Pen, Sprite } from "../board/pen";
import { sound } from "../board/sound";
import { reducedMotion } from "../browser/settings";
import type { PlayerId, Pos } from "../generated/engine";
import type { Event, Kind, Lying } from "../generated/osadnik";
import { RECIPES } from "../generated/osadnik-book";
import type { Player } from "../generated/protocol";
import { endOf, isSame, type Moment, type Prediction } from "../net/view";
import { drawEdge, settler, spriteOf } from "./art";
import { campfire, footing, miss, pointer } from "./art/figures";
import { suggestionFor } from "./guide";
import { STEP, soundOf } from "./sounds";
import { grouped, type Osadnik, type OsadnikView } from "./view";

/** In milliseconds. */
const LASTS = { step: 140, swing: 260, rise: 650 };
/** A fire with fewer turns left burns low. */
const EMBERS = 15;
/** Where the last few kinds on a cell lie, as [x, y] from its middle, for each number of them. */
const SPOTS: Pos[][] = [
  [[0, 0.1]],
  [
    [-0.2, 0.2],
    [0.2, 0.2],
  ],
  [
    [0, -0.1],
    [-0.24, 0.22],
    [0.24, 0.22],
  ],
  [
    [-0.22, -0.16],
    [0.22, -0.16],
    [-0.24, 0.24],
    [0.24, 0.24],
  ],
];

type Motion = { start: number; from?: Pos; tool?: Kind };
/** The result of some work, which floats up from its cell. */
type Outcome = { start: number; at: Pos; sprite: Sprite };
/** Drawn from the top of the board down, so that what is nearer covers what is behind. */
type Standing = [row: number, draw: () => void];

export class OsadnikAnimator implements Animator<Osadnik> {
  private view?: OsadnikView;
  private piles: [Lying, ...Lying[]][] = [];
  private readonly motions = new Map<PlayerId, Motion>();
  private readonly facingLeft = new Set<PlayerId>();
  private outcomes: Outcome[] = [];
  /** The moves that are shown ahead of their answers. */
  private predictions: Prediction<Osadnik>[] = [];
  private restsAt = 0;

  begin({ view, before, events, prediction }: Moment<Osadnik>, now: number): number {
    const cameTrue = prediction !== undefined && this.predictions[0] === prediction;
    if (cameTrue) this.predictions.shift();
    this.view = view;
    this.piles = grouped(view.ground, ({ at }) => at.join());
    if (!before) {
      this.motions.clear();
      this.outcomes = [];
    }
    const audible = events.filter(
      (event) => event.type !== "walked" || (event.player === view.me && !cameTrue),
    );
    const sounds = new Set(audible.map(soundOf).filter((each) => each !== undefined));
    for (const [index, each] of [...sounds].entries()) sound(each, index * 140);
    for (const event of events) {
      const wasShown = cameTrue && "player" in event && event.player === view.me;
      if (event.type === "walked" && !wasShown) this.step(event.player, event.from, event.to, now);
      if (event.type === "worked" && !wasShown) this.swing(event.player, event.do, now);
      if (event.type === "worked") this.showOutcome(event, now);
    }
    return this.untilOwnRest(now);
  }

  predict(prediction: Prediction<Osadnik>, now: number): number {
    if (!this.view) return 0;
    const { move, from, path } = prediction;
    this.predictions.push(prediction);
    if (path.length > 0) {
      sound(STEP);
      this.step(this.view.me, from, endOf(prediction), now);
    } else {
      // A repeat names its offer, and a recipe's offer has the name of its verb.
      this.swing(this.view.me, move.do ?? (move as { word?: string }).word, now);
    }
    return this.untilOwnRest(now);
  }

  withdraw(now: number): void {
    if (!this.view) return;
    const from = this.between(this.view.me, this.ownCell(this.view), now);
    this.predictions = [];
    this.motions.delete(this.view.me);
    if (!isSame(from, this.view.you.at)) this.start(this.view.me, { start: now, from });
  }

  private step(player: PlayerId, from: Pos, to: Pos, start: number): void {
    if (from[0] !== to[0]) this.facingLeft[to[0] < from[0] ? "add" : "delete"](player);
    this.start(player, { start, from });
  }

  private swing(player: PlayerId, verb: string | undefined, start: number): void {
    const tool = verb === "demolish" ? "axe" : RECIPES.find(({ id }) => id === verb)?.tool;
    if (tool) this.start(player, { start, tool: tool === "toolbox" ? "hammer" : tool });
  }

  private start(player: PlayerId, motion: Motion): void {
    if (reducedMotion.peek()) return;
    this.motions.set(player, motion);
    this.restsAt = Math.max(this.restsAt, motion.start + durationOf(motion));
  }

  private showOutcome(event: Extract<Event, { type: "worked" }>, start: number): void {
    const shown = event.made[0] ?? (event.do === "take" ? event.target : undefined);
    const sprite = event.success ? shown && spriteOf(shown.kind) : miss;
    if (!sprite || reducedMotion.peek()) return;
    this.outcomes.push({ start, at: event.at, sprite });
    this.restsAt = Math.max(this.restsAt, start + LASTS.rise);
  }

  /** A step may be cut short, but a swing is finished first. */
  private untilOwnRest(now: number): number {
    const own = this.view && this.motions.get(this.view.me);
    return own?.tool ? Math.max(0, own.start + LASTS.swing - now) : 0;
  }

  private ownCell({ you }: OsadnikView): Pos {
    const last = this.predictions.at(-1);
    return last ? endOf(last) : you.at;
  }

  /** Where a settler is on his way to a cell. */
  private between(player: PlayerId, to: Pos, now: number): Pos {
    const motion = this.motions.get(player);
    const [from, done] = [motion?.from ?? to, progress(motion, now)];
    return [from[0] + (to[0] - from[0]) * done, from[1] + (to[1] - from[1]) * done];
  }

  draw(pen: Pen, now: number): boolean {
    const { view } = this;
    if (!view) return false;
    const players = view.players.flatMap((player) => {
      const at = player.id === view.me ? this.ownCell(view) : player.at;
      return at ? [{ ...player, at }] : [];
    });
    const isBusy = (at: Pos): boolean =>
      [...players, ...view.fires].some((it) => isSame(it.at, at));
    const standing: Standing[] = [];
    pen.stamp(footing, ...this.ownCell(view));
    for (const pile of this.piles) {
      const [{ at }] = pile;
      if (isBusy(at)) standing.push([at[1] + 0.3, () => drawPile(pen, pile, true)]);
      else drawPile(pen, pile, false);
    }
    for (const { at, until } of view.fires) {
      const sprite = campfire(view.turn % 2 === 0, until - view.turn < EMBERS);
      const isShared = players.some((player) => isSame(player.at, at));
      const [x, y, scale] = isShared ? [at[0] + 0.42, at[1] + 0.2, 0.68] : [...at, 1];
      standing.push([at[1] + 0.4, () => pen.stamp(sprite, x, y, { scale })]);
    }
    for (const edge of view.edges) {
      const [[, top], [, bottom]] = edge.between;
      standing.push([bottom > top ? top + 0.5 : top - 0.6, () => drawEdge(pen, edge)]);
    }
    players.forEach((player, index) => {
      const earlier = players.slice(0, index).filter(({ at }) => isSame(at, player.at)).length;
      const row = player.at[1] + (player.id === view.me ? 0.1 : 0);
      standing.push([row, () => this.drawSettler(pen, view, player, earlier, now)]);
    });
    for (const [, draw] of standing.sort(([a], [b]) => a - b)) draw();

    const cell = suggestionFor(view)?.cell;
    if (cell) pen.stamp(pointer, cell[0], Math.max(0.9, cell[1] - 0.5), { scale: 0.85 });
    this.outcomes = this.outcomes.filter(({ start }) => now < start + LASTS.rise);
    for (const { start, at, sprite } of this.outcomes) {
      const age = Math.max(0, (now - start) / LASTS.rise);
      const pose = { scale: 0.75, alpha: Math.min(1, 3 * (1 - age)) };
      pen.stamp(sprite, at[0], at[1] - 0.5 - 0.6 * Math.sqrt(age), pose);
    }
    return now < this.restsAt;
  }

  /** `earlier` players stand on the same cell. */
  private drawSettler(
    pen: Pen,
    { players }: OsadnikView,
    { id, at, colour, nickname, here }: Player & { at: Pos },
    earlier: number,
    now: number,
  ): void {
    const motion = this.motions.get(id);
    const { from, tool } = motion ?? {};
    const done = progress(motion, now);
    const [left, top] = this.between(id, at, now);
    const x = left - earlier * 0.16;
    const y = top - 0.08 - (from ? Math.sin(done * Math.PI) * 0.1 : 0);
    const flip = this.facingLeft.has(id);
    const together = players.length > 1;
    const alpha = here || !together ? 1 : 0.55;
    pen.stamp(settler(playerColour(colour), Boolean(from) && done < 1), x, y, { flip, alpha });
    if (tool && done < 1) {
      const [side, swing] = [flip ? -1 : 1, done ** 2];
      const pose = { flip, scale: 0.8, turn: side * (swing * 1.7 - 0.8) };
      pen.stamp(spriteOf(tool), x + side * (0.32 + swing * 0.16), y - 0.2 + swing * 0.35, pose);
    }
    if (!together) return;
    const name = [...nickname].slice(0, 12).join("") || String(id);
    pen.write(name, x + 0.5, y - 0.3 - earlier * 0.42, 0.42, playerColour(colour));
  }
}

function durationOf({ tool }: Motion): number {
  return tool ? LASTS.swing : LASTS.step;
}

/** From 0 to 1. */
function progress(motion: Motion | undefined, now: number): number {
  return motion ? clamp((now - motion.start) / durationOf(motion), 0, 1) : 1;
}

/** Under a settler or a fire, a pile is drawn small, with only its two newest kinds. */
function drawPile(pen: Pen, pile: [Lying, ...Lying[]], makesWay: boolean): void {
  const [column, row] = pile[0].at;
  const kinds = [...new Set(pile.map(({ kind }) => kind))].slice(makesWay ? -2 : -SPOTS.length);
  kinds.forEach((kind, index) => {
    const [x, y] = makesWay
      ? [index ? 0.1 : -0.36, 0.36]
      : (SPOTS[kinds.length - 1]?.[index] ?? [0, 0]);
    const scale = makesWay ? 0.48 : kinds.length > 1 ? 0.56 : 0.74;
    pen.stamp(spriteOf(kind), column + x, row + y, { scale });
  });
}
