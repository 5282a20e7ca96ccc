import { signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import { url } from "../browser/router";
import type { ContestView } from "../generated/server";
import { ApiError, api, deadlineFor, type Request } from "../net/api";

/** The server sends a pulse every ten seconds, so after this silence the line is dead. */
const LONGEST_SILENCE = 25_000;

/** One contest, kept up to date by the server's events while the tab is in view. */
export class ContestFeed {
  readonly contest = signal<ContestView | undefined>(undefined);
  /** Why there are no events just now. */
  readonly error = signal<ApiError | undefined>(undefined);
  /** How far the server's clock is ahead of this device's. */
  private clockAhead = 0;
  private source?: EventSource;
  private timer?: number;

  constructor(readonly code: string) {
    document.addEventListener("visibilitychange", this.reopen);
    this.reopen();
  }

  /** By the server's clock. */
  now(): number {
    return Date.now() + this.clockAhead;
  }

  /** Calls a route of this contest that answers with the contest. Throws an `ApiError`. */
  async change(path: string[], asked: Request): Promise<void> {
    const signal = deadlineFor(0);
    this.accept(await api<ContestView>(["contests", this.code, ...path], { signal, ...asked }));
  }

  /** A browser allows only six requests to one server at a time, so a hidden tab holds none. */
  readonly reopen = (): void => {
    this.stop();
    if (document.hidden && this.contest.peek()) return;
    const source = new EventSource(url("api", "contests", this.code, "events"));
    let hasWorked = false;
    this.source = source;
    this.expectMore();
    source.addEventListener("pulse", () => this.expectMore());
    source.onmessage = ({ data }) => {
      hasWorked = true;
      this.expectMore();
      this.accept(JSON.parse(data));
    };
    source.onerror = () => (hasWorked ? this.reopenAfter(0) : this.findOutWhy(source));
  };

  close(): void {
    document.removeEventListener("visibilitychange", this.reopen);
    this.stop();
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.source?.close();
    this.source = undefined;
  }

  /** An event and the answer to a request may overtake each other. */
  private accept(contest: ContestView): void {
    this.error.value = undefined;
    if (contest.now_ms < (this.contest.peek()?.now_ms ?? 0)) return;
    this.clockAhead = contest.now_ms - Date.now();
    this.contest.value = contest;
  }

  private expectMore(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.error.value = ApiError.from("the server is silent");
      this.reopen();
    }, LONGEST_SILENCE);
  }

  /** The delays are random, so that a class does not come back all in the same instant. */
  private reopenAfter(ms: number): void {
    this.stop();
    this.timer = setTimeout(this.reopen, ms + Math.random() * (ms + 300));
  }

  /** An `EventSource` is not told why it was refused, but an ordinary request is. */
  private async findOutWhy(failed: EventSource): Promise<void> {
    failed.close();
    const error = await this.change([], {}).catch(ApiError.from);
    if (this.source !== failed) return;
    if (error) this.error.value = error;
    if (error?.status === 404) this.stop();
    else this.reopenAfter(1500);
  }
}

/** Parts of one page that show the same contest share its feed. */
const inUse = new Map<string, { feed: ContestFeed; users: number }>();

export function useContestFeed(code: string): ContestFeed {
  const shared = useMemo(() => {
    const found = inUse.get(code) ?? { feed: new ContestFeed(code), users: 0 };
    found.users += 1;
    inUse.set(code, found);
    return found;
  }, [code]);
  useEffect(
    () => () => {
      shared.users -= 1;
      if (shared.users > 0) return;
      shared.feed.close();
      inUse.delete(code);
    },
    [shared],
  );
  return shared.feed;
}

/** The server's time. The component renders again after each `period` of milliseconds. */
export function useNow(feed: ContestFeed, period = 250): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), period);
    return () => clearInterval(timer);
  }, [period]);
  return feed.now();
}

/** What the parts of a contest's page are given. */
export type ContestProps = { feed: ContestFeed; contest: ContestView };
