import type { JSX } from "preact";
import type { ScreenProps } from "../app";
import { Picture } from "../board/picture";
import type { Invitation } from "../generated/server";
import { played } from "../history";
import { t } from "../i18n";
import { api } from "../net/api";
import { url } from "../router";
import { joined, startGame } from "../start";
import { attempt, useLoad } from "../ui/load";
import { Page, Pending } from "../ui/page";
import { NicknameField } from "../ui/player-fields";
import { LevelHeading } from "./level";

export default function Join({ parts: [invite = ""] }: ScreenProps): JSX.Element {
  const invitation = useLoad(() => api<Invitation>(["invites", invite]), [invite]);
  if (!invitation.value) return <Pending of={invitation} />;
  const { level, host, seats_taken } = invitation.value;
  const seat = played.value.find(({ id }) => id === joined.value[invite]);

  return (
    <Page title={t("join.title")}>
      <form
        class="card flush narrow"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(startGame({ invite }, { replace: true }));
        }}
      >
        {level.pack && <Picture level={level} />}
        <div class="stack padded">
          <p>{host ? t("join.by", { host }) : t("join.by-someone")}</p>
          <LevelHeading level={level} />
          <p class="muted">{t("join.seats", { count: seats_taken })}</p>
          {seat && (
            <a class="button primary large" href={url("play", seat.id)}>
              {t("join.back")}
            </a>
          )}
          <NicknameField />
          <button type="submit" class={seat ? undefined : "primary large"}>
            {t(seat ? "join.again" : "join.title")}
          </button>
        </div>
      </form>
    </Page>
  );
}
