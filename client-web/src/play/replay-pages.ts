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
      let last: Moment | undefined;
      return (await this.fetch(from, this.range)).map((frame) => (last = advance(last, frame)));
    } catch (thrown) {
      this.ranges.delete(from);
      throw thrown;
    }
  }
}
