// Keeps what the browser remembers of a game up to date, and notices a win that the player missed.

import { useEffect, useMemo, useState } from "preact/hooks";
import type { Finished, SessionInfo } from "../generated/server";
import { t, titleOf } from "../i18n";
import { ApiError, api } from "../net/api";
import type { RoomConnection } from "../net/room-connection";
import type { View } from "../net/view";
import { refreshMeSoon } from "../profile/me";
import { hasWonNewerVersion, recordWin } from "../sessions/bests";
import { forget, type Played, playedBefore, recordPlayed, unhide } from "../sessions/history";
import { toast } from "../ui/toast";

/** After these errors, the session no longer exists. */
const GONE = ["removed", "left", "unknown-session"];
/** In milliseconds. */
const RETRY = 2000;

/** Keeps this game's entry under Continue, and its wins. */
export function useGameHistory(connection: RoomConnection, session: SessionInfo): void {
  useEffect(() => recordWins(session), [session]);
  useEffect(() => {
    if (session.turn > 0 || session.finished.length > 0) unhide(session);
  }, []);
  useEffect(() => {
    let hasEnded = false;
    function record(): void {
      // Another tab may have the game now, and this one knows only its past.
      if (hasEnded) return;
      const [view, ended] = [connection.latestView, connection.ended.peek()];
      hasEnded = ended !== undefined;
      if (ended && GONE.includes(ended.code)) forget(session.id);
      else if (view) recordPlayed(session, view);
    }
    const stops = [
      onViewOrEnding(connection, ({ level, status, result }) => {
        record();
        if (status !== "won" || !result) return;
        if (session.owner === "you") refreshMeSoon();
        else recordWin(level, result);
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
}

/**
 * Gives the win of the previous level if this browser has not shown it: its answer was lost, or it
 * came while the player was away or on another device. Also gives a function that dismisses it.
 */
export function useMissedWin(
  connection: RoomConnection,
  { id }: SessionInfo,
): [Finished | undefined, () => void] {
  const [missed, setMissed] = useState<Finished>();
  // It is read while rendering, before `useGameHistory` can bring it up to date.
  const stored = useMemo(() => playedBefore(id), [connection]);

  useEffect(() => {
    /** The stage that the player knows he has reached. */
    let known: number | undefined;
    let isStopped = false;

    async function showLastWin(isOnlyReminder: boolean): Promise<void> {
      if (isStopped) return;
      try {
        const session = await api<SessionInfo>(["sessions", id]);
        recordWins(session);
        const win = session.finished.findLast(({ status }) => status === "won");
        const isLevelOver = connection.moment.peek()?.view.status !== "playing";
        if (!win || win.player !== undefined || isLevelOver) return;
        if (!isOnlyReminder) return setMissed(win);
        toast(t("ending.earlier", { title: titleOf(win.level), count: win.turns }));
      } catch (thrown) {
        if (ApiError.from(thrown).status === 404) return;
        setTimeout(() => showLastWin(isOnlyReminder), RETRY);
      }
    }

    const stop = onViewOrEnding(connection, (view) => {
      // If he has played on at another device, he has most likely seen the win there.
      const hasPlayedOnElsewhere = !stored && known === undefined && view.turn > 0;
      if (view.level.stage > (known ?? storedStage(stored, view)))
        showLastWin(hasPlayedOnElsewhere);
      known = view.level.stage + Number(view.status === "won");
      if (view.status !== "playing") setMissed(undefined);
    });
    return () => {
      isStopped = true;
      stop();
    };
  }, [connection]);

  return [missed, () => setMissed(undefined)];
}

/** Calls `listener` at each whole view, and when a level ends. Gives a function that stops that. */
function onViewOrEnding(connection: RoomConnection, listener: (view: View) => void): () => void {
  return connection.moment.subscribe((moment) => {
    if (moment && moment.view.status !== moment.before?.status) listener(moment.view);
  });
}

/** The first release stored no stage, only the level's name. */
function storedStage(stored: Played | undefined, { level }: View): number {
  return stored?.stage ?? (stored?.level.name === level.name ? level.stage : 1);
}

function recordWins({ finished, owner }: SessionInfo): void {
  if (owner === "you") return;
  for (const win of finished.filter(({ status }) => status === "won")) {
    // Opening an old game must not replace the player's best on a newer version of the level.
    if (!hasWonNewerVersion(win.level)) recordWin(win.level, win);
  }
}
