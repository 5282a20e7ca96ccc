import type { JSX } from "preact";
import { url } from "../../browser/router";
import type { ListedLevel } from "../../generated/server";
import { t } from "../../i18n";
import { bestOf } from "../../sessions/history";
import { MedalDisc } from "../../ui/medals";
import { themeName } from "../../zbieracz/art/themes";
import { t as zbieracz } from "../../zbieracz/words";
import { LevelPicture } from "../level-picture";
import { nextOf } from "./campaigns";

/** A chapter is a chain of puzzles, and is named by the theme of its first. */
export function namesOf([first]: ListedLevel[]): { name: string; ideas: string } {
  const theme = themeName(first?.theme);
  return { name: zbieracz(`theme.${theme}`), ideas: zbieracz(`chapter.${theme}`) };
}

/** A link to each chapter, with the player's medals in it. */
export function Chapters({ chapters }: { chapters: ListedLevel[][] }): JSX.Element {
  return (
    <section class="stack" aria-label={t("front.puzzles")}>
      <div class="row chapters-heading">
        <h3>{t("front.puzzles")}</h3>
        <small>{t("front.puzzles-lead")}</small>
      </div>
      <ol class="chapters reel">
        {chapters.map((levels, index) => {
          const [{ name, ideas }, next] = [namesOf(levels), nextOf(levels)];
          return (
            <li key={levels[0]?.name} class="card flush tile">
              <a href={url("puzzles", index + 1)}>
                {next && <LevelPicture level={next} />}
                <span>
                  <b>{name}</b>
                  <small>{ideas}</small>
                  <MedalCounts levels={levels} />
                </span>
              </a>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

/** How many of each medal the player has of these levels. */
export function MedalCounts({ levels }: { levels: ListedLevel[] }): JSX.Element {
  return (
    <span class="medal-counts">
      {(["won", "gems", "shortest"] as const).map((medal) => {
        const count = levels.filter((level) => bestOf(level)?.medals?.includes(medal)).length;
        const all = levels.filter(({ medals }) => medals.includes(medal)).length;
        const label = t("medal.count", { name: t(`medal.${medal}`), held: count, all });
        return (
          <span key={medal} role="img" aria-label={label} title={label}>
            <MedalDisc medal={medal} earned={count > 0} />
            {count}
            {medal === "won" && `/${all}`}
          </span>
        );
      })}
    </span>
  );
}
