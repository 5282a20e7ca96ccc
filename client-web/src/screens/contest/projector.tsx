// The organiser's page, until the contest ends. The whole class sees it, so it shows no secret.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { url } from "../../browser/router";
import { TimeLeft } from "../../contests/clock";
import { type ContestProps, useNow } from "../../contests/feed";
import { lengthOf, spaced, t, titleOfContest } from "../../contests/words";
import type { ContestView } from "../../generated/server";
import { titleOf } from "../../i18n";
import { Copyable } from "../../ui/copy";
import { Confirm, Dialog } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { toastFailure, useAction } from "../../ui/load";
import { QrCode } from "../../ui/qr-code";
import { rulesOf } from "./enter";
import { EntrantDialog } from "./entrant-dialog";
import { Grid, minutesOn, nameOfEntrant } from "./grid";
import { DeleteButton } from "./results";

const STUCK_SHOWN = 3;

export function Projector({ feed, contest }: ContestProps): JSX.Element {
  const [dialog, setDialog] = useState<"end" | "time" | "code">();
  const [opened, open] = useState<string>();
  const [isBusy, run] = useAction();
  const { locked, standings, entrant_count } = contest;
  const close = (): void => setDialog(undefined);
  const door = (
    <label class="check">
      <input
        type="checkbox"
        checked={locked}
        onClick={(event) => {
          // The box changes only when the server has agreed.
          event.preventDefault();
          run(() => feed.change([], { method: "PATCH", json: { locked: !locked } }));
        }}
      />
      {t("lock")}
    </label>
  );
  const entrantDialog = (
    <EntrantDialog contest={contest} id={opened} onClose={() => open(undefined)} />
  );

  if (contest.status === "lobby") {
    const start = (): void => run(() => feed.change(["start"], { method: "POST" }));
    return (
      <>
        <div class="lobby">
          <div class="card">
            <HowToEnter contest={contest} />
          </div>
          <div class="stack">
            <h1>{titleOfContest(contest)}</h1>
            <p class="muted">{rulesOf(contest)}</p>
            <div class="row">
              <button type="button" class="primary large" disabled={isBusy} onClick={start}>
                <Icon name="play" /> {t("start")}
              </button>
              {door}
            </div>
            <h2 aria-live="polite">{t("entrants", { count: entrant_count })}</h2>
            <ul class="row entrant-names">
              {standings.map((entrant) => (
                <li key={entrant.id}>
                  <button type="button" onClick={() => open(entrant.id)}>
                    {nameOfEntrant(entrant)}
                  </button>
                </li>
              ))}
            </ul>
          </div>
        </div>
        <div class="row">
          <small class="grow">{t("lobby.hidden")}</small>
          <DeleteButton contest={contest} />
        </div>
        {entrantDialog}
      </>
    );
  }
  return (
    <>
      <div class="row">
        <h1 class="grow">{titleOfContest(contest)}</h1>
        <button type="button" onClick={() => setDialog("code")}>
          <Icon name="people" /> {spaced(contest.code)}
        </button>
        <button type="button" onClick={() => setDialog("time")}>
          <Icon name="plus" /> {t("add-time")}
        </button>
        <button type="button" class="danger" onClick={() => setDialog("end")}>
          {t("end.now")}
        </button>
        <TimeLeft feed={feed} contest={contest} />
      </div>
      <Stuck feed={feed} contest={contest} />
      <Grid feed={feed} contest={contest} onEntrant={({ id }) => open(id)} />
      <small>
        {contest.levels.map((level, index) => `${index + 1}. ${titleOf(level)}`).join(" · ")}
        <br />
        {t("grid.how")}
      </small>
      {entrantDialog}
      {dialog === "code" && (
        <Dialog title={t("enter.title")} onClose={close}>
          <HowToEnter contest={contest} />
          {door}
        </Dialog>
      )}
      {dialog === "time" && <AddTime feed={feed} contest={contest} onClose={close} />}
      {dialog === "end" && (
        <Confirm
          title={t("end.now")}
          text={t("end.means")}
          action={t("end.now")}
          onConfirm={() => toastFailure(feed.change(["end"], { method: "POST" }))}
          onClose={close}
        />
      )}
    </>
  );
}

function HowToEnter({ contest: { code } }: { contest: ContestView }): JSX.Element {
  const link = url("contest", code);
  const isOnlyHere = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return (
    <div class="stack centred how-to-enter">
      <p>
        {t("lobby.open")} <b>{url("contest").replace(/^https?:\/\//, "")}</b>
      </p>
      <b class="contest-code" data-testid="code">
        {spaced(code)}
      </b>
      <QrCode text={link} label={t("lobby.qr")} />
      <Copyable label={t("link")} text={link} />
      {isOnlyHere && <small>{t("lobby.only-here")}</small>}
    </div>
  );
}

/** Those who have been on a level longest without ever winning it. */
function Stuck({ feed, contest }: ContestProps): JSX.Element {
  const now = useNow(feed, 5000);
  const stuck = contest.standings
    .filter(({ on_level, levels }) => on_level !== null && levels[on_level - 1]?.turns === null)
    .sort((a, b) => (a.on_since_ms ?? 0) - (b.on_since_ms ?? 0))
    .slice(0, STUCK_SHOWN);
  return (
    <p class="row stuck">
      {stuck.length > 0 && <b>{t("stuck.title")}</b>}
      {stuck.map((entrant) => (
        <a key={entrant.id} href={url("contest", contest.code, entrant.id, entrant.on_level ?? 1)}>
          {t("stuck.who", {
            name: nameOfEntrant(entrant),
            number: entrant.on_level ?? 1,
            minutes: minutesOn(entrant, now),
          })}
        </a>
      ))}
    </p>
  );
}

function AddTime({ feed, contest, onClose }: ContestProps & { onClose: () => void }): JSX.Element {
  const amounts = contest.seconds > 3 * 3600 ? [3600, 86_400, 3 * 86_400] : [60, 300, 600];
  function add(seconds: number): void {
    onClose();
    toastFailure(
      feed.change([], { method: "PATCH", json: { seconds: contest.seconds + seconds } }),
    );
  }
  return (
    <Dialog title={t("add-time")} onClose={onClose}>
      <div class="row">
        {amounts.map((seconds) => (
          <button key={seconds} type="button" onClick={() => add(seconds)}>
            + {lengthOf(seconds)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
