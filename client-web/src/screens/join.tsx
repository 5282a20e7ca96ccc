import type { JSX } from "preact";
import type { ScreenProps } from "../browser/router";
import { url } from "../browser/router";
import type { Invitation } from "../generated/server";
import { t } from "../i18n";
import { api } from "../net/api";
import { played } from "../sessions/history";
import { joined, startGame } from "../sessions/start";
import { toastFailure, useLoad } from "../ui/load";
import { Page, Pending } from "../ui/page";
import { NicknameField } from "../ui/player-fields";
import { LevelHeading } from "./level";
import { LevelPicture } from "./level-picture";

export default function Join({ parts: [invite = ""] }: ScreenProps): JSX.Element {
  const invitation = useLoad(() => api<Invitation>(["invites", invite]), [invite]);
  if (!invitation.value) return <Pending of={invitation} />;
  const { level, host, seats_taken } = invitation.value;
  const ownGame = played.value.find(({ id }) => id === joined.value[invite]);

  return (
    <Page title={t("join.title")}>
      <form
        class="card flush narrow"
        onSubmit={(event) => {
          event.preventDefault();
          toastFailure(startGame({ invite }, { replace: true }));
        }}
      >
        {level.pack && <LevelPicture level={level} />}
        <div class="stack padded">
          <p>{host ? t("join.by", { host }) : t("join.by-someone")}</p>
          <LevelHeading level={level} />
          <p class="muted">{t("join.seats", { count: seats_taken })}</p>
          {ownGame && (
            <a class="button primary large" href={url("play", ownGame.id)}>
              {t("join.back")}
            </a>
          )}
          <NicknameField />
          <button type="submit" class={ownGame ? undefined : "primary large"}>
            {t(ownGame ? "join.again" : "join.title")}
          </button>
        </div>
      </form>
    </Page>
  );
}
