import { signal } from "@preact/signals";
import { readStored, writeStored } from "../browser/storage";
import type { Game, LogLine, PanelProps } from "../game";
import type { Moment } from "../net/view";
import type { RoomNews } from "./room-news";

const LONGEST_LOG = 80;

type StoredLog = { round?: number; lines: PanelProps["log"] };

/** What has happened on the current level, in words. */
export class EventLog {
  readonly lines = signal<PanelProps["log"]>([]);
  /** The lines that were added last. */
  readonly latest = signal<LogLine[]>([]);
  private nextId = 0;
  /** The round that the lines belong to. */
  private round?: number;

  constructor(
    private readonly game: Game,
    private readonly isPlayer: boolean,
    /** A replay has none, since it can jump to any moment. */
    private readonly news?: RoomNews,
    /** With it, the lines survive a reload of the page. */
    private readonly storageKey?: string,
  ) {
    const stored = storageKey ? readStored<StoredLog>(storageKey) : undefined;
    this.round = stored?.round;
    this.lines.value = stored?.lines.map((line) => ({ ...line, id: this.nextId++ })) ?? [];
  }

  /** Describes a moment's events, adds them to the log, and returns the new lines. */
  addMoment({ view, before, events }: Moment): LogLine[] {
    if (!before) {
      const isSameRound = view.round === this.round && view.turn > 0;
      this.lines.value = this.lines.peek().filter(({ turn }) => isSameRound && turn <= view.turn);
      this.round = view.round;
      this.latest.value = [];
    }
    const lines = events.flatMap(
      (event) => this.game.describeEvent(event, view, this.isPlayer) ?? [],
    );
    lines.push(...(this.news?.since(view) ?? []));
    this.add(lines, view.turn);
    return lines;
  }

  add(lines: LogLine[], turn: number): void {
    if (lines.length === 0) return;
    const numbered = lines.map((line) => ({ ...line, turn, id: this.nextId++ }));
    this.lines.value = [...this.lines.peek(), ...numbered].slice(-LONGEST_LOG);
    this.latest.value = lines;
  }

  save(): void {
    const stored: StoredLog = { round: this.round, lines: this.lines.peek() };
    if (this.storageKey) writeStored(this.storageKey, stored);
  }
}
