import type { JSX } from "preact";
import type { ScreenProps } from "../browser/router";
import { url } from "../browser/router";
import type { Invitation, SessionInfo } from "../generated/server";
import { t } from "../i18n";
import { ApiError, api } from "../net/api";
import { forget, playedIn } from "../sessions/history";
import { startGame } from "../sessions/start";
import { toastFailure, useLoad } from "../ui/load";
import { Moderate } from "../ui/moderate";
import { Page, Pending } from "../ui/page";
import { NicknameField } from "../ui/player-fields";
import { LevelHeading } from "./level";
import { LevelPicture } from "./level-picture";

export default function Join({ parts: [invite = ""] }: ScreenProps): JSX.Element {
  const loaded = useLoad(async () => {
    const invitation = await api<Invitation>(["invites", invite]);
    return { ...invitation, own: await ownSession(invitation.room, invite) };
  }, [invite]);
  if (!loaded.value) return <Pending of={loaded} />;
  const { room, level, clock, status, host, seats, seats_taken, own } = loaded.value;
  const closed = status === "won" ? "join.over" : seats_taken >= seats ? "join.full" : undefined;

  async function join(event: Event): Promise<void> {
    event.preventDefault();
    const joining = startGame({ invite }, { replace: true });
    // Someone else may have taken the last seat since the page was opened.
    joining.catch(loaded.reload);
    await toastFailure(joining);
  }
  const form = (
    <form class="stack" onSubmit={join}>
      <NicknameField />
      <button type="submit" class={own ? undefined : "primary large"}>
        {t("join.title")}
      </button>
    </form>
  );

  return (
    <Page title={t("join.title")}>
      <div class="card flush narrow">
        {level.pack && <LevelPicture level={level} />}
        <div class="stack padded">
          <p class="spread">
            {own ? t("join.seated") : host ? t("join.by", { host }) : t("join.by-someone")}
            <Moderate of={{ room }} name={host} />
          </p>
          <LevelHeading level={level} clock={clock} />
          <p class="muted">
            <b>{t(`clock.${clock}`)}:</b> {t(`join.${clock}`)}{" "}
            {t("join.seats", { count: seats_taken })}
          </p>
          {own && (
            <a class="button primary large" href={url("play", own)}>
              {t("join.back")}
            </a>
          )}
          {own && !closed && (
            <details>
              <summary>{t("join.again")}</summary>
              {form}
            </details>
          )}
          {!own && (closed || status === "lost") && (
            <p class="note">{t(closed ?? "join.lost", { seats })}</p>
          )}
          {!own && !closed && form}
          {!own && closed && (
            <a class="button primary" href={url("watch", room)}>
              {t("join.watch")}
            </a>
          )}
        </div>
      </div>
    </Page>
  );
}

/** The ID of the session that this browser has in the room, unless that session has ended. */
async function ownSession(room: string, invite: string): Promise<string | undefined> {
  const id = playedIn(room, invite)?.id;
  if (!id) return undefined;
  try {
    return (await api<SessionInfo>(["sessions", id])).id;
  } catch (thrown) {
    if (ApiError.from(thrown).status !== 404) throw thrown;
    forget(id);
    return undefined;
  }
}
