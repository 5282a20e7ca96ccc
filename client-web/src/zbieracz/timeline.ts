// Turns a moment's events into a timeline of animations. Times are milliseconds from its start.

import type { Pos } from "../generated/engine";
import type { Event, Mover } from "../generated/zbieracz";
import { contains, keyOf, type Moment, type View } from "../net/view";
import type { SOUNDS } from "./sounds";
import type { Zbieracz } from "./types";

export type Gait = "step" | "jump" | "fall" | "gone" | "glide";
export type Motion = { gait: Gait; from: Pos; to: Pos; start: number; end: number };
/** A collector or a troll. */
export type Figure = Exclude<Mover, { thing: string }>;
export type Effect = {
  kind: "flame" | "smoke" | "sparks" | "warp" | "ghost" | "ring" | "prize" | "text";
  at: Pos;
  start: number;
  /** A prize's symbol, or the text. */
  text?: string;
};
/** From `start` on, a cell is drawn as `code`. Without a code it is drawn in its final state. */
export type CellChange = { start: number; code?: string };

const STEP = 110;
const JUMP_CELL = 46;
const FIRST_CELL_OF_FALL = 95;
const WARP = 170;
const BLAST = 150;
const DEATH_PAUSE = 620;

export function idOf(who: Figure): string {
  return "player" in who ? `p${who.player}` : `t${who.troll}`;
}

/** Every collector and troll in a view. */
export function figuresOf(view: View<Zbieracz>): { who: Figure; at: Pos }[] {
  const trolls = view.trolls.map(([column, row, symbol, troll]) => ({
    who: { troll, symbol },
    at: [column, row] as Pos,
  }));
  const collectors = view.players.flatMap(({ id, at }) => {
    const place = id === view.me ? view.you.at : at;
    return place ? [{ who: { player: id }, at: place }] : [];
  });
  return [...trolls, ...collectors];
}

/** Motions run in parallel. Other events wait for the last motion, and delay all that follows. */
export class Timeline {
  readonly tracks = new Map<string, { who: Figure; motions: Motion[] }>();
  readonly flying: (Motion & { symbol: string })[] = [];
  readonly changes = new Map<number, CellChange[]>();
  readonly effects: Effect[] = [];
  readonly sounds = new Map<keyof typeof SOUNDS, number[]>();
  /** When everything is at rest. */
  end = 0;
  /** The time of the last event that was not a motion, and the end of the last motion. */
  private happened = 0;
  private moved = 0;
  private toSkip: number;
  private readonly origins: Map<string, Pos>;

  constructor(
    private readonly moment: Moment<Zbieracz> & { before: View<Zbieracz> },
    /** For how long the player's own move has been shown already, by a prediction. */
    private readonly shownFor?: number,
  ) {
    this.toSkip = shownFor ?? 0;
    const { before, view, events } = moment;
    this.origins = new Map(figuresOf(before).map(({ who, at }) => [idOf(who), at]));
    for (const event of events) this.add(event);
    // A troll's plain step has no event.
    for (const { who, at } of figuresOf(view)) {
      const [column, row] = this.placeOf(who) ?? at;
      if (Math.abs(column - at[0]) === 1 && row === at[1]) this.move(who, "step", at, STEP);
    }
    if (view.fuses.length > 0 && view.turn !== before.turn) this.sound("beep", this.happened);
  }

  private add(event: Event): void {
    switch (event.type) {
      case "step":
        if ("thing" in event) break;
        this.soundOf(event, "step");
        this.move(event, "step", event.to, STEP);
        break;
      case "jump":
        if (!("thing" in event)) this.jump(event, event.path);
        break;
      case "fall":
        this.fall(event, event.from, event.to);
        break;
      case "teleport":
        if (!("thing" in event)) this.teleport(event, event.from, event.to);
        break;
      case "push":
        if (this.shownFor !== undefined && this.moment.prediction?.pushes) break;
        for (const [column, row] of event.things) this.change([column, row], this.happened, "_");
        for (const [column, row, symbol] of event.things) {
          this.fly(symbol, "step", [column, row], [column + event.by, row], this.happened, STEP);
        }
        this.sound("push", this.happened);
        break;
      case "take":
        this.change(event.at, this.afterLastMotion(), "_", event.symbol);
        this.addEffect("prize", event.at, event.symbol);
        this.addEffect("sparks", event.at);
        this.sound("123".includes(event.symbol) ? "gem" : "power", this.happened);
        break;
      case "reveal":
        this.change(event.at, this.afterLastMotion(), event.symbol, "N");
        this.addEffect("smoke", event.at);
        break;
      case "detonate":
        this.afterLastMotion();
        this.addEffect("ring", event.at);
        break;
      case "blast":
        this.sound("blast", this.afterLastMotion());
        for (const at of event.cells) {
          this.change(at, this.happened + BLAST / 2);
          this.addEffect("flame", at);
        }
        this.happened = this.moved = this.happened + BLAST;
        break;
      case "regrow":
      case "drop":
        this.change(
          event.at,
          this.afterLastMotion(),
          event.type === "drop" ? "B" : event.symbol,
          "_",
        );
        this.addEffect("smoke", event.at);
        this.sound("pop", this.happened);
        break;
      case "vanish":
        this.change(event.at, this.moved, "_", event.thing);
        this.effects.push({ kind: "smoke", at: event.at, start: this.moved });
        break;
      case "eaten":
        this.sound("chomp", this.afterLastMotion());
        if (event.at && event.points > 0) this.addEffect("text", event.at, `−${event.points}`);
        break;
      case "death":
        if (!("thing" in event)) this.die(event, event.at, event.cause === "abyss");
        break;
      case "respawn":
        this.move(event, "gone", event.at, 0);
        this.effects.push({ kind: "warp", at: event.at, start: this.moved });
        break;
      case "exit":
        this.afterLastMotion();
        this.addEffect("sparks", event.at);
        this.addEffect("ring", event.at);
    }
  }

  private jump(who: Figure, [first, ...rest]: Pos[]): void {
    if (!first) return;
    if (this.tracks.get(idOf(who))?.motions.at(-1)?.gait !== "jump") this.soundOf(who, "jump");
    // With no room to rise he hops on the spot.
    const path: Pos[] = rest.length > 0 ? rest : [[first[0], first[1] - 0.2], first];
    for (const [index, to] of path.entries()) {
      const from = path[index - 1] ?? first;
      this.move(who, "jump", to, JUMP_CELL * (to[0] === from[0] ? 1 : 1.5), from);
    }
  }

  private fall(who: Mover, from: Pos, to: Pos): void {
    const lasts = FIRST_CELL_OF_FALL * Math.abs(to[1] - from[1]) ** 0.6;
    if ("thing" in who) {
      // It waits for whatever held it up to step aside.
      const start = Math.max(this.happened, Math.min(this.end, STEP));
      this.change(from, start, "_", who.thing);
      this.fly(who.thing, "fall", from, to, start, lasts);
      this.sound("thud", this.moved);
    } else {
      this.move(who, "fall", to, lasts, from);
      this.soundOf(who, "land");
    }
  }

  private teleport(who: Figure, from?: Pos, to?: Pos): void {
    const start = this.freeAt(who);
    const [entrance, exit] = [from ?? to, to ?? from];
    if (!entrance || !exit) return;
    this.soundOf(who, "teleport");
    this.move(who, "gone", exit, WARP, entrance);
    if (from) this.effects.push({ kind: "warp", at: from, start });
    if (to) this.effects.push({ kind: "warp", at: to, start: this.moved - WARP / 2 });
  }

  private die(who: Figure, place: Pos | undefined, inAbyss: boolean): void {
    const at = place ?? this.placeOf(who);
    if (!at) return;
    if (inAbyss) this.move(who, "fall", [at[0], at[1] + 1], JUMP_CELL, at);
    this.moved = Math.max(this.moved, this.freeAt(who));
    this.sound("player" in who ? "death" : "pop", this.afterLastMotion());
    this.addEffect("player" in who ? "ghost" : "smoke", at);
    this.move(who, "gone", at, "player" in who ? DEATH_PAUSE : 0, at);
    this.moved = this.happened;
  }

  private move(
    who: Figure,
    gait: Gait,
    to: Pos,
    lasts: number,
    from = this.placeOf(who) ?? to,
  ): void {
    const start = this.freeAt(who);
    const track = this.tracks.get(idOf(who)) ?? { who, motions: [] };
    this.tracks.set(idOf(who), track);
    const skipped = this.isOwn(who) && gait !== "gone" ? Math.min(this.toSkip, lasts) : 0;
    if (this.isOwn(who)) this.toSkip = gait === "gone" ? 0 : this.toSkip - skipped;
    const motion = { gait, from, to, start: start - skipped };
    track.motions.push({ ...motion, end: this.extendTo(motion.start + lasts) });
  }

  private fly(symbol: string, gait: Gait, from: Pos, to: Pos, start: number, lasts: number): void {
    this.flying.push({ symbol, gait, from, to, start, end: this.extendTo(start + lasts) });
    this.change(to, this.moved, symbol, "_");
  }

  /** `was` is the cell's earlier code according to the event. It is used if that is unknown. */
  private change([column, row]: Pos, start: number, code?: string, was?: string): void {
    const { window, cells } = this.moment.before;
    const key = keyOf(column, row);
    const visible = contains(window, column, row) ? (cells.get(key) ?? "_") : undefined;
    const changes = this.changes.get(key) ?? [{ start: -Infinity, code: visible }];
    const last = changes.at(-1);
    if (last) last.code ??= was;
    this.changes.set(key, [...changes, { start, code }]);
    this.end = Math.max(this.end, start);
  }

  private extendTo(time: number): number {
    this.moved = time;
    this.end = Math.max(this.end, time);
    return time;
  }

  /** Gives the time for an event that must wait for the last motion to end. */
  private afterLastMotion(): number {
    this.happened = Math.max(this.happened, this.moved);
    return this.happened;
  }

  private addEffect(kind: Effect["kind"], at: Pos, text?: string): void {
    this.effects.push({ kind, at, text, start: this.happened });
  }

  /** Twenty stones that land together make one thud. */
  private sound(name: keyof typeof SOUNDS, start: number): void {
    const starts = this.sounds.get(name) ?? [];
    if (starts.every((other) => Math.abs(other - start) > 40))
      this.sounds.set(name, [...starts, start]);
  }

  /** Only the player's own movements make a sound. */
  private soundOf(who: Figure, name: keyof typeof SOUNDS): void {
    const wasHeard = this.shownFor !== undefined && name !== "teleport";
    if (this.isOwn(who) && !wasHeard) this.sound(name, this.freeAt(who));
  }

  private isOwn(who: Figure): boolean {
    return "player" in who && who.player === this.moment.view.me;
  }

  private freeAt(who: Figure): number {
    return Math.max(this.happened, this.tracks.get(idOf(who))?.motions.at(-1)?.end ?? 0);
  }

  private placeOf(who: Figure): Pos | undefined {
    return this.tracks.get(idOf(who))?.motions.at(-1)?.to ?? this.origins.get(idOf(who));
  }
}
