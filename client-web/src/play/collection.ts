import { url } from "../browser/router";
import { DAILY_PACK } from "../daily/daily";
import { t as daily } from "../daily/words";
import type { LevelInfo } from "../generated/protocol";
import { t } from "../i18n";

export const PUZZLES_PACK = "zbieracz-puzzles";

/** The page that a puzzle belongs to: its chapter's, or its day's. Other levels have none. */
export function collectionOf({
  pack,
  name,
}: LevelInfo): { href: string; label: string } | undefined {
  if (pack === DAILY_PACK) return { href: url("daily", name), label: daily("more") };
  if (pack !== PUZZLES_PACK) return undefined;
  // A built-in puzzle's name begins with the number of its chapter.
  const chapter = /^\d+/.exec(name) ?? [];
  return { href: url("puzzles", ...chapter), label: t("front.other-puzzles") };
}
