// A level's page, with what a level of the shelf has besides.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { type ScreenProps, url } from "../browser/router";
import type { Credit, ShelfLevel } from "../generated/server";
import { t as common, dateOf } from "../i18n";
import { api, request } from "../net/api";
import { ensureProfile, me } from "../profile/me";
import Level from "../screens/level";
import { Ask } from "../ui/ask";
import { Icon, IconButton } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { Moderate } from "../ui/moderate";
import { toast } from "../ui/toast";
import { openInEditor } from "./remix";
import { ShareButton } from "./share";
import { t } from "./words";
import "./style.css";

export default function ShelfLevelPage({ parts }: ScreenProps): JSX.Element {
  const [, id = ""] = parts;
  // It fails for a level of an admin's own pack called "shelf", which then gets the plain page.
  const level = useLoad(() => api<ShelfLevel>(["shelf", id]), [id]).value;
  return <Level parts={parts}>{level && <Extras level={level} />}</Level>;
}

function Extras({ level }: { level: ShelfLevel }): JSX.Element {
  const { id, plays, win_rate, published, based_on, profile } = level;
  const [isReporting, setReporting] = useState(false);
  const isOwn = me.value?.id === profile;
  const facts = [
    published && dateOf(published),
    t("plays", { count: plays }),
    win_rate !== null && common("published.won", { win_rate }),
  ];
  async function report(reason: string): Promise<void> {
    await ensureProfile();
    await request(["shelf", id, "reports"], { json: { reason } });
    toast(t("report.done"));
  }

  return (
    <section class="stack shelf-extras" aria-label={t("about")}>
      <p class="row muted">
        <span>
          <a href={url("shelf")}>{t("title")}</a> · {facts.filter(Boolean).join(" · ")}
        </span>
        <Moderate of={{ profile }} name={level.author} />
      </p>
      {based_on && <BasedOn credit={based_on} />}
      <div class="row">
        <Like level={level} />
        <IconButton
          captioned
          icon="pencil"
          label={t(isOwn ? "mine.edit" : "remix")}
          onClick={() => toastFailure(openInEditor(level))}
        />
        <a class="button" href={url("api", "shelf", id, "source")} download>
          <Icon name="download" /> {t("download")}
        </a>
        <ShareButton link={url("level", "shelf", id)} />
        {!isOwn && (
          <IconButton
            captioned
            class="quiet"
            icon="warning"
            label={t("report.button")}
            onClick={() => setReporting(true)}
          />
        )}
      </div>
      {isReporting && (
        <Ask
          title={t("report.title")}
          text={t("report.means")}
          label={t("report.reason")}
          action={t("report.button")}
          onAnswer={report}
          onClose={() => setReporting(false)}
        />
      )}
    </section>
  );
}

export function BasedOn({ credit: { id, title, author } }: { credit: Credit }): JSX.Element {
  return (
    <p>
      {t("based-on")}{" "}
      {title === null ? t("withdrawn-level") : <a href={url("level", "shelf", id)}>{title}</a>}
      {author && ` (${common("level.author", { author })})`}
    </p>
  );
}

function Like({ level }: { level: ShelfLevel }): JSX.Element {
  const [liked, setLiked] = useState(level.liked);
  // Each request waits for the one before, so that quick taps arrive in their order.
  const sent = useRef(Promise.resolve({ stored: level.liked }));
  function toggle(): void {
    const wanted = !liked;
    setLiked(wanted);
    sent.current = sent.current.then(async (before) => {
      const method = wanted ? "PUT" : "DELETE";
      const send = ensureProfile().then(() => request(["shelf", level.id, "like"], { method }));
      if (await toastFailure(send)) return { stored: wanted };
      setLiked(before.stored);
      return before;
    });
  }
  return (
    <button type="button" class="like" aria-pressed={liked} onClick={toggle}>
      <Icon name="heart" /> {t("like")} <b>{level.likes - Number(level.liked) + Number(liked)}</b>
    </button>
  );
}
