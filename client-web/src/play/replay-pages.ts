import { advance, type Moment } from "../net/view";
import type { Frame } from "../net/wire";

/** Gives up to `count` frames, of which the first is a view. */
export type Fetch = (from: number, count: number) => Promise<Frame[]>;

export const RANGE = 500;
const RANGES_KEPT = 3;

/** The moments of a recording, fetched a range at a time. */
export class ReplayPages {
  private readonly ranges = new Map<number, Promise<Moment[]>>();

  constructor(
    readonly total: number,
    private readonly fetch: Fetch,
    private readonly range = RANGE,
  ) {}

  /** A recording whose frames are all loaded already. */
  static of(frames: Frame[]): ReplayPages {
    return new ReplayPages(frames.length, async () => frames, Math.max(1, frames.length));
  }

  async at(index: number): Promise<Moment | undefined> {
    const offset = index % this.range;
    const from = index - offset;
    const moments = this.ranges.get(from) ?? this.load(from);
    this.ranges.delete(from);
    this.ranges.set(from, moments);
    for (const old of [...this.ranges.keys()].slice(0, -RANGES_KEPT)) this.ranges.delete(old);
    return (await moments)[offset];
  }

  private async load(from: number): Promise<Moment[]> {
    try {
      const moments: Moment[] = [];
      const count = Math.min(this.range, this.total - from);
      // The server sends fewer frames than were asked for if they are very large.
      while (moments.length < count) {
        const frames = await this.fetch(from + moments.length, this.range - moments.length);
        if (frames.length === 0) break;
        for (const frame of frames) moments.push(advance(moments.at(-1), frame));
      }
      return moments;
    } catch (thrown) {
      this.ranges.delete(from);
      throw thrown;
    }
  }
}
