import type { ComponentChildren, JSX } from "preact";
import { url } from "../browser/router";
import type { ShelfLevel, Submission } from "../generated/server";
import { titleOf } from "../i18n";
import { LevelPicture } from "../screens/level-picture";
import "./style.css";

type Props = { level: ShelfLevel | Submission; children: ComponentChildren };

/** A level in the author's or the admin's list, with its picture and title. */
export function SubmissionRow({ level, children }: Props): JSX.Element {
  const sent = "status" in level ? level : undefined;
  const title = titleOf(level);
  // Only a version on the shelf has a picture of its own. The author's win begins with the same view.
  const replay = sent?.status === "published" ? undefined : (sent?.replay ?? undefined);
  return (
    <li class="submission" aria-label={title}>
      <div class="card flush">
        <LevelPicture level={level} replay={replay} />
      </div>
      <div class="stack">
        <h3>
          {sent?.live === false ? title : <a href={url("level", "shelf", level.id)}>{title}</a>}
        </h3>
        {children}
      </div>
    </li>
  );
}
