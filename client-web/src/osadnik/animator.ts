import type { Animator } from "../board/art";
import { clamp } from "../board/camera";
import { playerColour } from "../board/palette";
import type { Pen } from "../board/pen";
import { sound } from "../board/sound";
import { reducedMotion } from "../browser/settings";
import type { PlayerId, Pos } from "../generated/engine";
import type { Kind, Lying } from "../generated/osadnik";
import { RECIPES } from "../generated/osadnik-book";
import type { Player } from "../generated/protocol";
import { endOf, isSame, type Moment, type Prediction } from "../net/view";
import { settler, spriteOf } from "./art";
import { flag, footing, miss } from "./art/figures";
import { drawFloor, drawRoof, type HouseLook } from "./art/house";
import { darknessOf, Night } from "./art/night";
import { type Standing, standingThings } from "./art/things";
import { snore } from "./art/year-figures";
import { type Effect, effectsOf } from "./effects";
import { Herd } from "./herd";
import { type House, housesAmong } from "./houses";
import { drawTags } from "./name-tags";
import { STEP, soundOf } from "./sounds";
import { distance, grouped, type Osadnik, type OsadnikView } from "./view";

/** In milliseconds. */
const LASTS = { step: 140, swing: 260, flame: 130 };
/** What he swings for the moves that are not recipes. */
const TOOLS: Record<string, Kind> = {
  demolish: "axe",
  repair: "hammer",
  strike: "spear",
  "place-wall": "hammer",
  "place-fence": "hammer",
  "place-gate": "hammer",
};

type Motion = { start: number; from?: Pos; tool?: Kind };
/** A settler who is on his way to `cell`, and is drawn at `at`. */
type Placed = Player & { cell: Pos; at: Pos };

export class OsadnikAnimator implements Animator<Osadnik> {
  private view?: OsadnikView;
  private piles: [Lying, ...Lying[]][] = [];
  private readonly motions = new Map<PlayerId, Motion>();
  private readonly facingLeft = new Set<PlayerId>();
  private effects: (Effect & { start: number })[] = [];
  private houses: House[] = [];
  private readonly herd = new Herd();
  private readonly night = new Night();
  /** The moves that are shown ahead of their answers. */
  private predictions: Prediction<Osadnik>[] = [];
  private restsAt = 0;

  begin({ view, before, events, prediction }: Moment<Osadnik>, now: number): number {
    const cameTrue = prediction !== undefined && this.predictions[0] === prediction;
    if (cameTrue) this.predictions.shift();
    if (view.edges !== this.view?.edges) this.houses = housesAmong(view.edges);
    this.view = view;
    this.restsAt = Math.max(this.restsAt, this.herd.move(view.animals ?? [], before?.animals, now));
    this.piles = grouped(view.ground, ({ at }) => at.join());
    if (!before) {
      this.motions.clear();
      this.effects = [];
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
      for (const effect of effectsOf(event, view)) this.show(effect, now);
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
    if (!verb || verb === "wait") return;
    const tool = TOOLS[verb] ?? RECIPES.find(({ id }) => id === verb)?.tool ?? undefined;
    this.start(player, { start, tool: tool === "toolbox" ? "hammer" : tool });
  }

  private start(player: PlayerId, motion: Motion): void {
    if (reducedMotion.peek()) return;
    this.motions.set(player, motion);
    this.restsAt = Math.max(this.restsAt, motion.start + durationOf(motion));
  }

  private show(effect: Effect, start: number): void {
    if (reducedMotion.peek()) return;
    this.effects.push({ ...effect, start });
    this.restsAt = Math.max(this.restsAt, start + effect.lasts);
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

  flickers(): boolean {
    return !reducedMotion.peek() && Boolean(this.view?.fires.length);
  }

  draw(pen: Pen, now: number): boolean {
    const { view } = this;
    if (!view) return false;
    const frame = reducedMotion.peek() ? 0 : Math.floor(now / LASTS.flame);
    const settlers = this.settlersAt(view, now);
    const houses = this.housesAt(view, frame, now);

    for (const [house] of houses) drawFloor(pen, house);
    for (const { at, done, times } of view.goals) if (at && done < times) pen.stamp(flag, ...at);
    pen.stamp(footing, ...this.ownCell(view));
    const standing: Standing[] = [
      ...standingThings(
        pen,
        view,
        this.piles,
        settlers.map(({ cell }) => cell),
        frame,
      ),
      ...this.herd.standing(pen, now),
      ...settlers.map(
        (each): Standing => [
          each.cell[1] + (each.id === view.me ? 0.1 : 0),
          () => this.drawSettler(pen, view, each, now),
        ],
      ),
      ...houses.map(
        ([house, look]): Standing => [
          Math.max(...house.cells.map(([, row]) => row)) + 0.55,
          () => drawRoof(pen, house, look),
        ],
      ),
    ];
    for (const [, draw] of standing.sort(([a], [b]) => a - b)) draw();

    this.night.draw(pen, view.window, darknessOf(view), [
      ...settlers.map(({ at }) => ({ at, radius: 2.6, isFire: false })),
      ...view.fires.map(({ at }) => ({ at, radius: 3.7 + (frame % 3) * 0.07, isFire: true })),
    ]);
    this.herd.drawEyes(pen, now);
    const others = settlers.filter(({ id }) => id !== view.me);
    drawTags(
      pen,
      others.map(({ at, colour, nickname, id }) => ({ at, colour, name: nickname || String(id) })),
    );
    this.effects = this.effects.filter(({ start, lasts }) => now < start + lasts);
    for (const { start, lasts, draw } of this.effects)
      draw(pen, Math.max(0, (now - start) / lasts));
    return now < this.restsAt;
  }

  /** Settlers who share a cell stand a little apart. */
  private settlersAt(view: OsadnikView, now: number): Placed[] {
    const placed: Placed[] = [];
    for (const player of view.players) {
      const cell = player.id === view.me ? this.ownCell(view) : player.at;
      if (!cell) continue;
      const earlier = placed.filter((other) => isSame(other.cell, cell)).length;
      const [x, y] = this.between(player.id, cell, now);
      placed.push({ ...player, cell, at: [x - Math.min(earlier, 3) * 0.2, y] });
    }
    return placed;
  }

  /** The roof of the house that he is in fades out, and that of the one he has left fades in. */
  private housesAt(view: OsadnikView, frame: number, now: number): [House, HouseLook][] {
    const own = this.ownCell(view);
    const from = this.between(view.me, own, now);
    const left = this.motions.get(view.me)?.from;
    const way = Math.min(1, distance(own, from));
    return this.houses.map((house) => {
      const [is, was] = [house.has(own), house.has(left ?? own)].map(Number) as [number, number];
      const hearth = view.fires.find(({ at }) => house.has(at))?.at;
      const snowy = view.year?.season === "winter";
      return [house, { roof: 1 - is * (1 - way) - was * way, snowy, hearth, frame }];
    });
  }

  private drawSettler(
    pen: Pen,
    view: OsadnikView,
    { id, at, colour, here }: Placed,
    now: number,
  ): void {
    const motion = this.motions.get(id);
    const { from, tool } = motion ?? {};
    const done = progress(motion, now);
    const bounce = Math.sin(done * Math.PI);
    const [x, y] = [at[0], at[1] - 0.08 - (from ? bounce * 0.1 : 0)];
    const flip = this.facingLeft.has(id);
    const alpha = here || view.players.length === 1 ? 1 : 0.55;
    const figure = settler(playerColour(colour), Boolean(from) && done < 1);
    const rest = view.resting?.find(({ player }) => player === id);
    if (rest) {
      pen.stamp(figure, x, y + 0.15, { alpha, turn: -Math.PI / 2 });
      pen.stamp(rest.state === "asleep" ? snore : miss, x + 0.25, y - 0.25, { scale: 0.5 });
      return;
    }
    // He stoops to work.
    const stoop = !from && done < 1 ? bounce * 0.16 : 0;
    pen.stamp(figure, x, y, { flip, alpha, scale: stoop ? [1 + stoop / 2, 1 - stoop] : 1 });
    if (tool && done < 1) {
      const [side, swing] = [flip ? -1 : 1, done ** 2];
      const pose = { flip, scale: 0.8, turn: side * (swing * 1.7 - 0.8) };
      pen.stamp(spriteOf(tool), x + side * (0.32 + swing * 0.16), y - 0.2 + swing * 0.35, pose);
    }
  }
}

function durationOf({ tool }: Motion): number {
  return tool ? LASTS.swing : LASTS.step;
}

/** From 0 to 1. */
function progress(motion: Motion | undefined, now: number): number {
  return motion ? clamp((now - motion.start) / durationOf(motion), 0, 1) : 1;
}
