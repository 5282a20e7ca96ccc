// Keeps what the browser remembers of a game up to date, and notices a win that the player missed.

import { useEffect, useState } from "preact/hooks";
import type { Finished, SessionInfo } from "../generated/server";
import { t, titleOf } from "../i18n";
import { api } from "../net/api";
import type { RoomConnection } from "../net/room-connection";
import type { View } from "../net/view";
import { forget, type Played, playedBefore, recordPlayed, recordWin } from "../sessions/history";
import { toast } from "../ui/toast";

/** After these errors, the session no longer exists. */
const GONE = ["removed", "left", "unknown-session"];

/**
 * Gives the win of the previous level if this browser has not shown it: its answer was lost, or it
 * came while the player was away or on another device. Also gives a function that dismisses it.
 */
export function useProgress(
  connection: RoomConnection,
  session: SessionInfo,
): [Finished | undefined, () => void] {
  const [missed, setMissed] = useState<Finished>();
  useEffect(() => recordWins(session), [session]);

  useEffect(() => {
    const before = playedBefore(session.id);
    /** The stage that the player knows he has reached. */
    let known: number | undefined;

    async function catchUp({ status, turn }: View, isNewHere: boolean): Promise<void> {
      // If this fails, the win is still counted when the game is next opened.
      const now = await api<SessionInfo>(["sessions", session.id]).catch(() => session);
      recordWins(now);
      const win = now.finished.findLast((attempt) => attempt.status === "won");
      if (now === session || !win || win.player !== undefined || status !== "playing") return;
      // He has most likely seen it on the device where he went on playing.
      if (isNewHere && turn > 0)
        toast(t("ending.earlier", { title: titleOf(win.level), count: win.turns }));
      else setMissed(win);
    }
    function record(): void {
      const view = connection.latestView;
      if (GONE.includes(connection.ended.peek()?.code ?? "")) forget(session.id);
      else if (view) recordPlayed(session, view);
    }

    const stops = [
      connection.moment.subscribe((moment) => {
        if (!moment || moment.view.status === moment.before?.status) return;
        const { level, status, result } = moment.view;
        if (level.stage > (known ?? knownStage(before, moment.view))) {
          catchUp(moment.view, known === undefined && !before);
        }
        known = level.stage + Number(status === "won");
        if (status === "won" && result) recordWin(level, result);
        if (status !== "playing") setMissed(undefined);
        record();
      }),
      connection.ended.subscribe(record),
    ];
    document.addEventListener("visibilitychange", record);
    return () => {
      document.removeEventListener("visibilitychange", record);
      for (const stop of stops) stop();
      record();
    };
  }, [connection]);

  return [missed, () => setMissed(undefined)];
}

function knownStage(before: Played | undefined, { level }: View): number {
  return before?.stage ?? (before?.level.name === level.name ? level.stage : 1);
}

function recordWins({ finished }: SessionInfo): void {
  for (const attempt of finished) if (attempt.status === "won") recordWin(attempt.level, attempt);
}
