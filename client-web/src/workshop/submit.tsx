// Submitting the level to the shelf. Its author must have won it first.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { url } from "../browser/router";
import { shelfMode } from "../browser/site";
import { TextField } from "../document/fields";
import type { OwnWin, Submission, Submissions } from "../generated/server";
import { translateReason } from "../i18n";
import { ApiError, api, deadlineFor } from "../net/api";
import { ensureProfile } from "../profile/me";
import { Copyable } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { Failure } from "../ui/failure";
import { Icon } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { NicknameField } from "../ui/player-fields";
import { tryLevel, uploadDraft } from "./draft";
import type { OpenDocument } from "./open-document";
import { ParWarning } from "./panels/problems";
import { t } from "./words";

/** The author's win of this board, if he has one, and his levels of this game on the shelf. */
type Standing = OwnWin & { own: Submission[] };

async function standingOf(doc: OpenDocument): Promise<Standing> {
  await ensureProfile();
  const [draft, signal] = [await uploadDraft(doc), deadlineFor(0)];
  const [{ replay }, { levels }] = await Promise.all([
    api<OwnWin>(["drafts", draft, "win"], { signal }),
    api<Submissions>(["me", "shelf"], { query: { limit: 100 }, signal }),
  ]);
  return { replay, own: levels.filter(({ game }) => game === doc.revision.peek().game) };
}

type Props = { doc: OpenDocument; onClose: () => void; children: ComponentChildren };

/** `children` stand at the bottom until the level is sent. */
export function Submit({ doc, onClose, children }: Props): JSX.Element {
  const loaded = useLoad(() => standingOf(doc), []);
  const [sent, setSent] = useState<Submission>();
  const standing = loaded.value;

  if (sent) {
    const status = sent.status === "published" ? "published" : "waiting";
    return (
      <Dialog key="sent" title={t(`submit.${status}`)} onClose={onClose}>
        <p>{t(`submit.${status}-means`, { title: sent.title })}</p>
        {status === "published" && (
          <Copyable label={t("publish.link")} text={url("level", "shelf", sent.id)} />
        )}
        <a class="button primary" href={url("shelf", "mine")}>
          {t("submit.mine")}
        </a>
      </Dialog>
    );
  }
  return (
    <Dialog title={t("submit.title")} onClose={onClose}>
      <p>{t(shelfMode === "open" ? "submit.lead-open" : "submit.lead-review")}</p>
      <Failure of={loaded} />
      {!standing && !loaded.error && <p role="status">{t("waiting.server")}</p>}
      {standing?.replay === null && (
        <>
          <p class="note">{t("submit.win-first")}</p>
          <button type="button" class="primary" onClick={() => toastFailure(tryLevel(doc))}>
            <Icon name="play" /> {t("submit.play")}
          </button>
        </>
      )}
      {standing?.replay && <Form doc={doc} {...standing} onSent={setSent} />}
      {children}
    </Dialog>
  );
}

type FormProps = Standing & { doc: OpenDocument; onSent: (sent: Submission) => void };

function Form({ doc, replay, own, onSent }: FormProps): JSX.Element {
  const { level, text } = doc.revision.value;
  const title = level?.about.title ?? "";
  // A level that was opened from the shelf has its ID in a comment.
  const earlier = own.find(({ id }) => text.includes(id)) ?? own.find((it) => it.title === title);
  const [target, setTarget] = useState(earlier?.id ?? "");
  const [state, setState] = useState<"sending" | ApiError>();

  async function send(event: Event): Promise<void> {
    event.preventDefault();
    setState("sending");
    try {
      // This stores a nickname that has just been typed.
      await ensureProfile();
      const json = { replay, draft: await uploadDraft(doc) };
      const [path, method] = target ? [["shelf", target], "PUT" as const] : [["shelf"], undefined];
      onSent(await api<Submission>(path, { method, json, signal: deadlineFor(0) }));
    } catch (thrown) {
      setState(ApiError.from(thrown));
    }
  }
  return (
    <form class="stack" onSubmit={send}>
      <p class="note good">{t("submit.won")}</p>
      <TextField
        label={t("about.title")}
        value={title}
        placeholder={doc.fileName}
        onValue={(typed) =>
          level && doc.draw({ ...level, about: { ...level.about, title: typed || null } }, "title")
        }
      />
      <NicknameField />
      {own.length > 0 && (
        <label class="field">
          {t("submit.as")}
          <select value={target} onChange={({ currentTarget }) => setTarget(currentTarget.value)}>
            <option value="">{t("submit.as-new")}</option>
            {own.map(({ id, title }) => (
              <option key={id} value={id}>
                {t("submit.as-update", { title })}
              </option>
            ))}
          </select>
        </label>
      )}
      <ParWarning doc={doc} />
      <small>{t("submit.terms")}</small>
      {state instanceof ApiError && (
        <p class="error" role="alert">
          {translateReason(state.reason)}
        </p>
      )}
      <button type="submit" class="primary" disabled={state === "sending"}>
        {t(state === "sending" ? "waiting.server" : "submit.button")}
      </button>
    </form>
  );
}
