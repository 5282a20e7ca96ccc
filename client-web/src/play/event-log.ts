import { signal } from "@preact/signals";
import type { Game, LogLine, PanelProps } from "../game";
import type { Moment } from "../net/view";
import type { RoomNews } from "./room-news";

const LONGEST_LOG = 80;

/** What has happened on the current level, in words. */
export class EventLog {
  readonly lines = signal<PanelProps["log"]>([]);
  /** The lines that were added last. */
  readonly latest = signal<LogLine[]>([]);
  private nextId = 0;

  constructor(
    private readonly game: Game,
    private readonly isPlayer: boolean,
    /** A replay has none, since it can jump to any moment. */
    private readonly news?: RoomNews,
  ) {}

  /** Describes a moment's events, adds them to the log, and returns the new lines. */
  addMoment({ view, before, events }: Moment): LogLine[] {
    if (!before) {
      this.lines.value = this.lines.peek().filter(({ turn }) => turn <= view.turn && view.turn > 0);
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
}
