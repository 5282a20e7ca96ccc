// The shelf, as an admin sees it: the levels that wait for him, and the reports.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { navigate, url } from "../browser/router";
import { aboutGame } from "../games";
import type { Reported, Reports, ShelfLevel, Submission, Submissions } from "../generated/server";
import { t as common, dateOf, titleOf } from "../i18n";
import { adminRequest } from "../net/admin-token";
import { BasedOn } from "../shelf/level";
import { SubmissionRow } from "../shelf/submission";
import { t as shelf } from "../shelf/words";
import { Ask } from "../ui/ask";
import { Failure } from "../ui/failure";
import { IconButton } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { Moderate } from "../ui/moderate";
import { ShowMore, usePages } from "../ui/pages";
import { Segments } from "../ui/segments";
import { t } from "./words";

const STATUSES = ["waiting", "published", "refused"] as const;

/** Both lists are loaded again when the number of `acts` changes. */
type Props = { acts: number; onAct: () => void };

export function Review({ acts, onAct }: Props): JSX.Element {
  const [status, setStatus] = useState<(typeof STATUSES)[number]>("waiting");
  const levels = usePages(
    async (after) => {
      const answer = await adminRequest(["admin", "shelf"], {
        query: { status, after, limit: 10 },
      });
      const page: Submissions = await answer.json();
      return { items: page.levels, next: page.next };
    },
    [status, acts],
  );
  return (
    <section class="card stack" aria-label={t("review.title")}>
      <div class="row">
        <h2 class="grow">{t("review.title")}</h2>
        <Segments
          label={t("review.show")}
          choices={STATUSES}
          value={status}
          nameOf={(status) => t(`review.${status}`)}
          onValue={setStatus}
        />
      </div>
      <Failure of={levels} />
      {levels.value?.length === 0 && <p class="muted">{t("review.none")}</p>}
      <ul class="list">
        {levels.value?.map((level) => (
          <Reviewed key={`${level.id}/${level.version}`} level={level} onAct={onAct} />
        ))}
      </ul>
      <ShowMore onClick={levels.showMore} />
    </section>
  );
}

function Reviewed({ level, onAct }: { level: Submission; onAct: () => void }): JSX.Element {
  const { id, version, status, live, refusal, replay } = level;
  const approve = (): Promise<unknown> =>
    toastFailure(
      adminRequest(["shelf", id, "approve"], { method: "POST", query: { version } }).finally(onAct),
    );
  return (
    <SubmissionRow level={level}>
      <Facts level={level} />
      {live && status !== "published" && <p class="muted">{t("review.update")}</p>}
      {refusal && <p class="muted">{shelf("mine.reason", { refusal })}</p>}
      <div class="row">
        {status !== "published" && (
          <IconButton
            captioned
            class="primary"
            icon="check"
            label={t("review.approve")}
            onClick={approve}
          />
        )}
        {status === "waiting" && <Refuse level={level} onAct={onAct} />}
        {status !== "waiting" && live && <Refuse whole level={level} onAct={onAct} />}
        <Inspect level={level} />
        {replay && <a href={url("replay", replay)}>{t("review.win")}</a>}
      </div>
    </SubmissionRow>
  );
}

/** With every text of the level that players will be shown. */
function Facts({ level }: { level: ShelfLevel }): JSX.Element {
  const { game, width, height, author, profile, title, title_pl, hint, hint_pl } = level;
  const texts = [title, title_pl, hint, hint_pl].filter((text) => text && text !== titleOf(level));
  return (
    <>
      <p class="row tight">
        <span>
          {aboutGame(game, "name")} · {width} × {height} ·{" "}
          {common("level.author", { author: author ?? common("anonymous") })}
        </span>
        <Moderate of={{ profile }} name={author} />
      </p>
      {texts.length > 0 && <p>{texts.join(" · ")}</p>}
      {level.based_on && <BasedOn credit={level.based_on} />}
    </>
  );
}

/** The editor shows the whole board and the whole file, and the picture only their start. */
function Inspect({ level: { id, version } }: { level: ShelfLevel }): JSX.Element {
  async function open(): Promise<void> {
    const [{ openFile }, answer] = await Promise.all([
      import("../workshop/documents"),
      adminRequest(["levels", id, "source"], { query: { pack: "shelf", version } }),
    ]);
    await openFile(new File([await answer.blob()], ""));
    navigate(url("editor"));
  }
  return (
    <IconButton
      captioned
      icon="eye"
      label={t("review.inspect")}
      onClick={() => toastFailure(open())}
    />
  );
}

type RefuseProps = { level: ShelfLevel; whole?: boolean; onAct: () => void };

function Refuse({ level, whole, onAct }: RefuseProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const label = t(whole ? "review.take-off" : "review.refuse");
  return (
    <>
      <IconButton
        captioned
        class="danger"
        icon="close"
        label={label}
        onClick={() => setAsking(true)}
      />
      {isAsking && (
        <Ask
          title={`${label}: ${titleOf(level)}`}
          text={t("review.refuse-means")}
          label={t("review.reason")}
          action={label}
          onAnswer={(reason) =>
            adminRequest(["shelf", level.id, "refuse"], { json: { reason, whole } }).then(onAct)
          }
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

export function ReportList({ acts, onAct }: Props): JSX.Element {
  const reports = useLoad<Reports>(
    async () => (await adminRequest(["admin", "reports"])).json(),
    [acts],
  );
  return (
    <section class="card stack" aria-label={t("reports.title")}>
      <h2>{t("reports.title")}</h2>
      <Failure of={reports} />
      {reports.value?.levels.length === 0 && <p class="muted">{t("reports.none")}</p>}
      <ul class="list">
        {reports.value?.levels.map((reported) => (
          <ReportedLevel key={reported.level.id} {...reported} onAct={onAct} />
        ))}
      </ul>
    </section>
  );
}

function ReportedLevel(props: Reported & { onAct: () => void }): JSX.Element {
  const { level, count, reports, onAct } = props;
  const dismiss = (): Promise<unknown> =>
    toastFailure(adminRequest(["shelf", level.id, "reports"], { method: "DELETE" }).then(onAct));
  return (
    <SubmissionRow level={level}>
      <Facts level={level} />
      <details open={count <= 3}>
        <summary>{t("reports.count", { number: count })}</summary>
        {reports.map(({ profile, nickname, reason, reported }) => (
          <p key={profile} class="row tight">
            <span>
              <bdi>{reason}</bdi>{" "}
              <small>
                <bdi>{nickname || common("anonymous")}</bdi>, {dateOf(reported)}
              </small>
            </span>
            <Moderate of={{ profile }} name={nickname} />
          </p>
        ))}
      </details>
      <div class="row">
        <IconButton captioned icon="check" label={t("reports.dismiss")} onClick={dismiss} />
        <Refuse whole level={level} onAct={onAct} />
        <Inspect level={level} />
      </div>
    </SubmissionRow>
  );
}
