// An author's own levels, and what has become of each.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { url } from "../browser/router";
import type { Submission, Submissions } from "../generated/server";
import { t as common, dateOf, titleOf } from "../i18n";
import { ApiError, api, request } from "../net/api";
import { Confirm } from "../ui/dialog";
import { Failure } from "../ui/failure";
import { Icon, IconButton } from "../ui/icon";
import { toastFailure } from "../ui/load";
import { Page } from "../ui/page";
import { type ListPage, ShowMore, usePages } from "../ui/pages";
import { openInEditor } from "./remix";
import { SubmissionRow } from "./submission";
import { t } from "./words";

async function ownLevels(after?: string): Promise<ListPage<Submission>> {
  try {
    const { levels, next } = await api<Submissions>(["me", "shelf"], { query: { after } });
    return { items: levels, next };
  } catch (thrown) {
    if (ApiError.from(thrown).status === 401) return { items: [], next: null };
    throw thrown;
  }
}

export default function Mine(): JSX.Element {
  const levels = usePages(ownLevels, []);
  return (
    <Page title={t("mine.title")}>
      <div class="stack shelf">
        <div class="row">
          <h1 class="grow">{t("mine.title")}</h1>
          <a class="button" href={url("shelf")}>
            {t("title")}
          </a>
          <a class="button primary" href={url("editor")}>
            <Icon name="pencil" /> {t("draw")}
          </a>
        </div>
        <Failure of={levels} />
        {levels.value?.length === 0 && <p>{t("mine.none")}</p>}
        <ul class="list">
          {levels.value?.map((level) => (
            <Own key={level.id} level={level} onChange={levels.reload} />
          ))}
        </ul>
        <ShowMore onClick={levels.showMore} />
      </div>
    </Page>
  );
}

function Own({ level, onChange }: { level: Submission; onChange: () => void }): JSX.Element {
  const { id, status, live, refusal, submitted, published, plays, likes, win_rate } = level;
  const [isWithdrawing, setWithdrawing] = useState(false);
  const figures = [
    t("plays", { count: plays }),
    win_rate !== null && common("published.won", { win_rate }),
    common("published.likes", { likes }),
  ];
  return (
    <SubmissionRow level={level}>
      <p>
        <span class={`badge ${status}`}>{t(`status.${status}`)}</span>{" "}
        <small>
          {dateOf(submitted)} {live && status !== "published" && `· ${t("mine.earlier-stays")}`}
        </small>
      </p>
      {status === "refused" && (
        <p class="note bad">{refusal ? t("mine.reason", { refusal }) : t("mine.banned")}</p>
      )}
      {published !== null && <p>{figures.filter(Boolean).join(" · ")}</p>}
      <div class="row">
        <IconButton
          captioned
          icon="pencil"
          label={t("mine.edit")}
          onClick={() => toastFailure(openInEditor(level))}
        />
        {(live || status === "waiting") && (
          <IconButton
            captioned
            class="danger"
            icon="trash"
            label={t("mine.withdraw")}
            onClick={() => setWithdrawing(true)}
          />
        )}
      </div>
      {isWithdrawing && (
        <Confirm
          title={t("mine.withdraw-it", { title: titleOf(level) })}
          text={t("mine.withdraw-means")}
          action={t("mine.withdraw")}
          onConfirm={() =>
            toastFailure(request(["shelf", id], { method: "DELETE" }).then(onChange))
          }
          onClose={() => setWithdrawing(false)}
        />
      )}
    </SubmissionRow>
  );
}
