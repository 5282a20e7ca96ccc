// The cards that lead to a level of the shelf, and to a pack.

import type { JSX } from "preact";
import { url } from "../browser/router";
import { aboutGame } from "../games";
import type { ListedPack, ShelfLevel } from "../generated/server";
import { t, titleOf } from "../i18n";
import { bestOf } from "../sessions/history";
import { Icon } from "../ui/icon";
import { Awards } from "../ui/medals";
import { LevelPicture } from "./level-picture";

export function ShelfCard({ level }: { level: ShelfLevel }): JSX.Element {
  const { id, author, likes, win_rate } = level;
  const best = bestOf(level);
  return (
    <li class="card flush tile">
      <a href={url("level", "shelf", id)}>
        <LevelPicture level={level} />
        <b>{titleOf(level)}</b>
        <small>
          <bdi>{author ?? t("anonymous")}</bdi>
        </small>
        <small class="spread">
          {win_rate === null ? aboutGame(level.game, "name") : t("published.won", { win_rate })}
          <span role="img" aria-label={t("published.likes", { likes })}>
            <Icon name="heart" /> {likes}
          </span>
        </small>
      </a>
      {best && <Awards level={level} win={best} />}
    </li>
  );
}

/** The pack of the levels that were published without one has no name of its own. */
export function packTitle(name: string): string {
  return name === "default" ? t("published.loose") : name;
}

export function PackCard({ pack: { name, count, first } }: { pack: ListedPack }): JSX.Element {
  return (
    <li class="card flush tile">
      <a href={url("pack", name)}>
        <LevelPicture level={first} />
        <b>
          <Icon name="folder" /> {packTitle(name)}
        </b>
        <small>{t("published.levels", { count })}</small>
      </a>
    </li>
  );
}
