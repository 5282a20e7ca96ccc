import type { Pos } from "../generated/engine";
import { type Area, cellsOf, indexOf, isIn, type Size, shifted, wholeOf } from "./geometry";
import { type LevelDocument, symbolAt, UNREADABLE } from "./level-document";

/** What was copied: an area of a document as it was then. */
export type Clip<Level = LevelDocument> = { level: Level; area: Area };

/** Thrown by an edit that would make the level too large. Its message is for the author. */
export class EditRefused extends Error {}

type DetailOf<Level extends LevelDocument> = Level["details"][number];

/** A working copy of a document's cells. A game extends it to edit its own part along with them. */
export class Edit<Level extends LevelDocument = LevelDocument> {
  protected size: Size;
  protected cells: Uint8Array;
  protected readonly details: Map<number, DetailOf<Level>>;

  constructor(
    readonly base: Level,
    /** The symbol of an empty cell. */
    private readonly blank: string,
  ) {
    this.size = { width: base.width, height: base.height };
    this.cells = new TextEncoder().encode(base.cells);
    this.details = new Map(base.details.map((detail) => [indexOf(base, detail.at), detail]));
  }

  /** Does nothing if the cell is off the board. */
  put(at: Pos, symbol: string, detail?: Omit<DetailOf<Level>, "at">): this {
    if (!isIn(wholeOf(this.size), at)) return this;
    const index = indexOf(this.size, at);
    this.cells[index] = symbol.charCodeAt(0);
    if (detail) this.details.set(index, { ...detail, at });
    else this.details.delete(index);
    return this;
  }

  fill(area: Area, symbol: string): this {
    for (const at of cellsOf(area)) this.put(at, symbol);
    return this;
  }

  /** What the eraser does to one cell. */
  erase(at: Pos): this {
    return this.put(at, this.blank);
  }

  /** Removes all that copying the area would take. */
  clear(area: Area): this {
    return this.fill(area, this.blank);
  }

  /** Puts down what was copied, `offset` away from where it was. */
  paste({ level, area }: Clip<Level>, offset: Pos): this {
    const symbolOf = (at: Pos): string => symbolAt(level, ...at) ?? UNREADABLE;
    for (const at of cellsOf(area)) this.put(shifted(at, offset), symbolOf(at));
    for (const detail of level.details as DetailOf<Level>[]) {
      if (isIn(area, detail.at)) this.put(shifted(detail.at, offset), symbolOf(detail.at), detail);
    }
    return this;
  }

  /** Moves the whole of `base` by `offset` onto an empty board of this size. */
  resize(size: Size, offset: Pos): this {
    this.size = { width: size.width, height: size.height };
    this.cells = new Uint8Array(size.width * size.height).fill(this.blank.charCodeAt(0));
    this.details.clear();
    return this.paste({ level: this.base, area: wholeOf(this.base) }, offset);
  }

  done(): Level {
    const [cells, details] = [new TextDecoder().decode(this.cells), [...this.details.values()]];
    return { ...this.base, ...this.size, cells, details };
  }
}
