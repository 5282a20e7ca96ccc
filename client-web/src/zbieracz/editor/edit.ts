// Zbieracz's part of the editor's document: teleports' targets, surprises and the next level.

import { type Clip, Edit, EditRefused } from "../../document/edit";
import { isIn, shifted, shiftedArea } from "../../document/geometry";
import type { LevelDocument } from "../../document/level-document";
import type { Detail, Pos, Sketch } from "../../generated/engine";
import { t } from "../words";

export type Cave = Omit<LevelDocument, "details"> & Pick<Sketch, "details" | "next">;

export const [BLANK, START] = ["_", "!"];
/** With more teleports and surprises than this, the editor would be too slow to use. */
const MAX_DETAILS = 100_000;

export function detailAt({ details }: Cave, [column, row]: Pos): Detail | undefined {
  return details.find(({ at }) => at[0] === column && at[1] === row);
}

export class CaveEdit extends Edit<Cave> {
  constructor(base: Cave) {
    super(base, BLANK);
  }

  override put(at: Pos, symbol: string, detail?: Omit<Detail, "at">): this {
    super.put(at, symbol, detail);
    if (this.details.size <= Math.max(MAX_DETAILS, this.base.details.length)) return this;
    throw new EditRefused(t("editor.too-many", { most: MAX_DETAILS }));
  }

  moveStart(to: Pos): this {
    const [start, blank] = [START.charCodeAt(0), BLANK.charCodeAt(0)];
    this.cells = this.cells.map((symbol) => (symbol === start ? blank : symbol));
    return this.put(to, START);
  }

  /** Never adds a second start. A teleport that led into the copied area leads into the copy. */
  override paste({ level, area }: Clip<Cave>, offset: Pos): this {
    const hasStart = this.clear(shiftedArea(area, offset)).cells.includes(START.charCodeAt(0));
    const cells = hasStart ? level.cells.replaceAll(START, BLANK) : level.cells;
    const details = level.details.map((detail): Detail => {
      if (!detail.to || !isIn(area, detail.to)) return detail;
      // A target that is cut off stays off the board, so that the server reports it.
      const [column, row] = shifted(detail.to, offset);
      return { ...detail, to: [Math.max(0, column), Math.max(0, row)] };
    });
    return super.paste({ level: { ...level, cells, details }, area }, offset);
  }
}
