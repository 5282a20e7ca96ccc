import type { AimId } from "../generated/osadnik";
import { ACHIEVEMENTS, YEAR_AIMS, YEAR_ONLY_AIMS } from "../generated/osadnik-book";

/** The journal's entries in their order: a year's, or else the usual ones and those in `also`. */
export function aimsIn(isYear: boolean, also: AimId[]): AimId[] {
  if (isYear) return YEAR_AIMS;
  const all = Object.keys(ACHIEVEMENTS) as AimId[];
  return all.filter((aim) => !YEAR_ONLY_AIMS.includes(aim) || also.includes(aim));
}
