// Days of the player's own calendar, written as YYYY-MM-DD.

import { signal } from "@preact/signals";

export function dateOfDay(day: Date): string {
  const parts = [day.getFullYear(), day.getMonth() + 1, day.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** At noon, which no change of the clocks moves to another day. */
export function dayOf(date: string): Date {
  return new Date(`${date}T12:00`);
}

/** It moves on by itself, also in a tab that was left open overnight. */
export const today = signal(dateOfDay(new Date()));

export function followTheClock(): () => void {
  const update = (): void => {
    today.value = dateOfDay(new Date());
  };
  update();
  const timer = setInterval(update, 30_000);
  document.addEventListener("visibilitychange", update);
  return () => {
    clearInterval(timer);
    document.removeEventListener("visibilitychange", update);
  };
}

/** The first day of the month that is so many months after this date's. */
export function monthFrom(date: string, months: number): string {
  const day = dayOf(date);
  return dateOfDay(new Date(day.getFullYear(), day.getMonth() + months, 1, 12));
}

/** The weeks of this date's month, from Monday to Sunday. Days of other months are `undefined`. */
export function weeksOf(date: string): (string | undefined)[][] {
  const first = dayOf(monthFrom(date, 0));
  const [year, month, before] = [first.getFullYear(), first.getMonth(), (first.getDay() + 6) % 7];
  const days = new Date(year, month + 1, 0).getDate();
  return Array.from({ length: Math.ceil((before + days) / 7) }, (_, week) =>
    Array.from({ length: 7 }, (_, weekday) => {
      const day = 7 * week + weekday - before + 1;
      return day >= 1 && day <= days ? dateOfDay(new Date(year, month, day, 12)) : undefined;
    }),
  );
}
