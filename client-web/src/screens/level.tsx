import type { ComponentChildren, JSX } from "preact";
import type { ScreenProps } from "../browser/router";
import { url } from "../browser/router";
import { clock } from "../browser/settings";
import { aboutGame } from "../games";
import type { Clock } from "../generated/engine";
import type { LevelInfo, ListedLevel } from "../generated/server";
import { hintOf, t, titleOf } from "../i18n";
import { api } from "../net/api";
import { bestOf } from "../sessions/history";
import { startGame } from "../sessions/start";
import { Icon } from "../ui/icon";
import { toastFailure, useLoad } from "../ui/load";
import { Awards } from "../ui/medals";
import { Page, Pending } from "../ui/page";
import { ClockField, NicknameField } from "../ui/player-fields";
import { BackToGame } from "./back-to-game";
import { LevelPicture } from "./level-picture";
import { Rankings } from "./rankings";

export default function Level({
  parts,
  children,
}: ScreenProps & { children?: ComponentChildren }): JSX.Element {
  const [pack = "", name = ""] = parts;
  const loaded = useLoad(
    () => api<ListedLevel>(["levels", name], { query: { pack } }),
    [pack, name],
  );
  if (!loaded.value) return <Pending of={loaded} />;
  const level = loaded.value;
  const best = bestOf(level);
  const bestText = t("level.best", { count: best?.turns });

  return (
    <Page title={titleOf(level)}>
      <BackToGame />
      <div class="level-page">
        <div class="card flush">
          <LevelPicture level={level} />
        </div>
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            toastFailure(startGame({ level: level.name, pack }));
          }}
        >
          <LevelHeading level={level} clock={clock.value} />
          {best && (
            <p class="row">
              <Awards level={level} win={best} />
              {best.replay ? <a href={url("replay", best.replay)}>{bestText}</a> : bestText}
              {best.hinted && <span class="badge">{t("level.hinted")}</span>}
            </p>
          )}
          <NicknameField />
          <ClockField />
          <button type="submit" class="primary large">
            <Icon name="play" /> {t("start.play")}
          </button>
        </form>
        {children}
        <Rankings level={level} />
      </div>
    </Page>
  );
}

export function LevelHeading({ level, clock }: { level: LevelInfo; clock?: Clock }): JSX.Element {
  const { game, width, height, par, players, author } = level;
  const facts = [
    aboutGame(game, "name"),
    `${width} × ${height}`,
    par != null && t("level.par", { par }),
    (players ?? 1) > 1 && t("level.for", { count: players ?? 1 }),
    author && t("level.author", { author }),
  ];
  return (
    <div>
      <h1>{titleOf(level)}</h1>
      <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
      <p>{hintOf(level, clock)}</p>
    </div>
  );
}
