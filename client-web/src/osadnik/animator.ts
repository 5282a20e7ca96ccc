import type { Animator } from "../board/art";
import { playerColour } from "../board/palette";
import type { Pen, Sprite } from "../board/pen";
import { sound } from "../board/sound";
import { reducedMotion } from "../browser/settings";
import type { PlayerId, Pos } from "../generated/engine";
import type { Event, Kind, Lying } from "../generated/osadnik";
import { RECIPES } from "../generated/osadnik-book";
import type { Player } from "../generated/server";
import type { Moment } from "../net/view";
import { drawEdge, settler, spriteOf } from "./art";
import { campfire, footing, miss, pointer } from "./art/figures";
import { suggestionFor } from "./guide";
import { soundOf } from "./sounds";
import { grouped, isSame, type Osadnik, type OsadnikView } from "./view";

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
  private restsAt = 0;

  begin({ view, before, events }: Moment<Osadnik>, now: number): number {
    this.view = view;
    this.piles = grouped(view.ground, ({ at }) => at.join());
    if (!before) {
      this.motions.clear();
      this.outcomes = [];
    }
    const audible = events.filter((event) => event.type !== "walked" || event.player === view.me);
    const sounds = new Set(audible.map(soundOf).filter((each) => each !== undefined));
    for (const [index, each] of [...sounds].entries()) sound(each, index * 140);
    for (const event of events) this.animate(event, now);
    const own = this.motions.get(view.me);
    return own?.start === now && own.tool ? LASTS.swing : 0;
  }

  private animate(event: Event, start: number): void {
    if (event.type === "walked" && event.from[0] !== event.to[0]) {
      this.facingLeft[event.to[0] < event.from[0] ? "add" : "delete"](event.player);
    }
    if (reducedMotion.peek()) return;
    if (event.type === "walked") {
      this.motions.set(event.player, { start, from: event.from });
      this.restsAt = Math.max(this.restsAt, start + LASTS.step);
    } else if (event.type === "worked") {
      const recipe = RECIPES.find(({ id }) => id === event.do);
      const tool = event.do === "demolish" ? "axe" : recipe?.tool;
      if (tool)
        this.motions.set(event.player, { start, tool: tool === "toolbox" ? "hammer" : tool });
      const shown = event.made[0] ?? (event.do === "take" ? event.target : undefined);
      const sprite = event.success ? shown && spriteOf(shown.kind) : miss;
      if (sprite) this.outcomes.push({ start, at: event.at, sprite });
      this.restsAt = start + LASTS.rise;
    }
  }

  draw(pen: Pen, now: number): boolean {
    const { view } = this;
    if (!view) return false;
    const players = view.players.flatMap((player) => {
      const at = player.id === view.me ? view.you.at : player.at;
      return at ? [{ ...player, at }] : [];
    });
    const isBusy = (at: Pos): boolean =>
      [...players, ...view.fires].some((it) => isSame(it.at, at));
    const standing: Standing[] = [];
    pen.stamp(footing, ...view.you.at);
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
    const { start = 0, from, tool } = this.motions.get(id) ?? {};
    const done = Math.min(1, Math.max(0, (now - start) / (tool ? LASTS.swing : LASTS.step)));
    const [left, top] = from ?? at;
    const x = left + (at[0] - left) * done - earlier * 0.16;
    const y = top + (at[1] - top) * done - 0.08 - (from ? Math.sin(done * Math.PI) * 0.1 : 0);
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
