import { ExploredCells } from "../board/explored-cells";
import { readStored, writeStored } from "../browser/storage";
import type { View } from "../net/view";

/** Holds the explored cells, and starts afresh when the level or the followed player changes. */
export class Exploration {
  private cells?: ExploredCells;
  /** The level and the player that `cells` belongs to. */
  private subject?: string;

  /** With a `storageKey`, the cells survive a reload of the page. */
  constructor(
    private readonly blank: string,
    private readonly storageKey?: string,
  ) {}

  /** Adds a view's cells, and returns all that are explored so far. */
  add(view: View): ExploredCells {
    const subject = `${view.level.stage}/${view.me}`;
    if (!this.cells || subject !== this.subject) {
      this.cells = new ExploredCells(view.level.width, view.level.height);
      this.subject = subject;
      const saved =
        this.storageKey && readStored<{ subject: string; runs: number[] }>(this.storageKey);
      if (saved && saved.subject === subject) this.cells.unpack(saved.runs);
    }
    this.cells.add(view, this.blank);
    return this.cells;
  }

  save(): void {
    const { storageKey, subject, cells } = this;
    if (storageKey && cells) writeStored(storageKey, { subject, runs: cells.pack() });
  }
}
