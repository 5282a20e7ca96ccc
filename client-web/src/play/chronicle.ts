import { signal } from "@preact/signals";
import { Seen } from "../board/seen";
import type { Game, PanelProps, Told } from "../game";
import type { Moment, View } from "../net/view";
import { keep, recall } from "../stored";

const LONGEST_LOG = 80;

/** What a player has seen and been told on the level he is on. */
export class Chronicle {
  readonly log = signal<PanelProps["log"]>([]);
  /** What was told of the latest moment that had anything to tell. */
  readonly news = signal<Told[]>([]);
  private seen?: Seen;
  private subject?: string;
  private lines = 0;

  /** With a `key`, what was seen outlives the page. */
  constructor(
    private readonly game: Game,
    private readonly key?: string,
  ) {}

  /** All that was seen so far, this view included. */
  look(view: View): Seen {
    const subject = `${view.level.stage}/${view.me}`;
    if (!this.seen || subject !== this.subject) {
      this.seen = new Seen(view.level.width, view.level.height);
      this.subject = subject;
      const kept = this.key && recall<{ subject: string; runs: number[] }>(this.key);
      if (kept && kept.subject === subject) this.seen.unpack(kept.runs);
    }
    this.seen.look(view, this.game.art.blank);
    return this.seen;
  }

  /** Puts a moment's events into words. */
  hear({ view, before, events }: Moment): Told[] {
    if (!before) {
      this.log.value = this.log.peek().filter(({ turn }) => turn <= view.turn && view.turn > 0);
      this.news.value = [];
    }
    const told = events.flatMap((event) => this.game.tell(event, view) ?? []);
    this.note(told, view.turn);
    return told;
  }

  note(told: Told[], turn: number): void {
    if (told.length === 0) return;
    const lines = told.map((line) => ({ ...line, turn, id: this.lines++ }));
    this.log.value = [...this.log.peek(), ...lines].slice(-LONGEST_LOG);
    this.news.value = told;
  }

  save(): void {
    if (this.key && this.seen) keep(this.key, { subject: this.subject, runs: this.seen.pack() });
  }
}
