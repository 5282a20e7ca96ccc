import type { ContestView } from "../generated/server";
import { translator } from "../i18n";
import type en from "./en.json";

export const t = translator<typeof en>("contests");

export function titleOfContest({ title, race }: Pick<ContestView, "title" | "race">): string {
  return title || t(race ? "race.title" : "untitled");
}

/** A code in groups of three digits, as it is read aloud. */
export function spaced(code: string): string {
  return code.replace(/(\d{3})(?=\d)/g, "$1 ");
}

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** A contest's length, in the largest unit that divides it. */
export function lengthOf(seconds: number): string {
  if (seconds % DAY === 0) return t("length.days", { count: seconds / DAY });
  if (seconds % HOUR === 0) return t("length.hours", { count: seconds / HOUR });
  if (seconds % MINUTE === 0) return t("length.minutes", { count: seconds / MINUTE });
  return t("length.seconds", { count: seconds });
}

/** As a clock shows it: 4:05 or 1:04:05. From two days on, only the days. */
export function clockOf(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  if (seconds >= 2 * DAY) return t("length.days", { count: Math.floor(seconds / DAY) });
  const two = (part: number): string => String(part % 60).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / HOUR), Math.floor(seconds / MINUTE)];
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}`;
}
