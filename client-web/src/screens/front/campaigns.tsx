import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clamp } from "../../board/camera";
import { url } from "../../browser/router";
import type { ListedCampaign, ListedLevel } from "../../generated/server";
import { t, titleOf } from "../../i18n";
import { api } from "../../net/api";
import { PUZZLES_PACK } from "../../play/collection";
import { bestOf, hasWonIn } from "../../sessions/history";
import { startGame } from "../../sessions/start";
import { Icon } from "../../ui/icon";
import { toastFailure, useLoad } from "../../ui/load";
import { Awards } from "../../ui/medals";
import { LevelPicture } from "../level-picture";

/** How many levels of a campaign show before it is opened. */
const LEVELS_SHOWN = 4;

/** The first level that the player has not won. */
export function nextOf(levels: ListedLevel[]): ListedLevel | undefined {
  return levels.find((level) => !bestOf(level)) ?? levels[0];
}

export function play({ name, pack }: ListedLevel): void {
  // A puzzle needs time to think, and undo.
  toastFailure(startGame({ level: name, pack, ...(pack === PUZZLES_PACK && { clock: "turns" }) }));
}

/** The name of the campaign that begins with this level. */
export function campaignTitle(first: ListedLevel): string {
  if (first.builtin) return t((first.players ?? 1) > 1 ? "front.together" : "front.campaign");
  return first.pack === "default" ? titleOf(first) : (first.pack ?? "");
}

type CampaignProps = ListedCampaign & {
  /** Its pack has another campaign, so the pack's name alone would not tell them apart. */
  sharesPack: boolean;
};

type Progress = { levels: ListedLevel[]; won: number; open: boolean; toggle: () => void };

function useProgress({ levels: sent, count }: ListedCampaign): Progress {
  const [open, setOpen] = useState(false);
  const [first] = sent;
  // A page has only the first levels of a long campaign. The rest tell how far the player has got.
  const needsAll = sent.length < count && (open || hasWonIn(first?.pack ?? null));
  const all = useLoad(async () => {
    if (!needsAll || !first) return undefined;
    const query = { pack: first.pack };
    return toastFailure(api<ListedLevel[]>(["campaigns", first.name], { query }));
  }, [needsAll]);
  const levels = all.value ?? sent;
  return { levels, won: levels.filter(bestOf).length, open, toggle: () => setOpen(!open) };
}

/** The levels around the player's next one. It opens to show them all. */
export function Campaign({ sharesPack, ...campaign }: CampaignProps): JSX.Element | null {
  const { levels, won, open, toggle } = useProgress(campaign);
  const [{ count }, [first], next] = [campaign, levels, nextOf(levels)];
  if (!first || !next) return null;
  const from = clamp(levels.indexOf(next) - 1, 0, Math.max(0, levels.length - LEVELS_SHOWN));
  const name = campaignTitle(first);
  const title = sharesPack && first.pack !== "default" ? `${name}: ${titleOf(first)}` : name;

  return (
    <section class="campaign stack" aria-label={title}>
      <div class="row">
        <h3>{title}</h3>
        <progress max={count} value={won} aria-hidden="true" />
        <small class="grow">{t("front.progress", { won, count })}</small>
        {count > LEVELS_SHOWN && (
          <button type="button" aria-expanded={open} onClick={toggle}>
            {open ? t("front.fewer") : t("front.all", { count })}
            <Icon name={open ? "less" : "more"} />
          </button>
        )}
      </div>
      <Stages levels={open ? levels : levels.slice(from, from + LEVELS_SHOWN)} />
    </section>
  );
}

/** One line that starts the player's next level. It opens to show them all. */
export function CampaignStrip(campaign: ListedCampaign): JSX.Element | null {
  const { levels, won, open, toggle } = useProgress(campaign);
  const [{ count }, [first], next] = [campaign, levels, nextOf(levels)];
  if (!first || !next) return null;

  return (
    <section class="campaign-strip" aria-label={campaignTitle(first)}>
      <div class="card flush strip">
        <button
          type="button"
          class="plain"
          aria-label={t("front.play-level", { title: titleOf(next) })}
          onClick={() => play(next)}
        >
          <LevelPicture level={next} />
          <span>
            <b>{campaignTitle(first)}</b>
            <small>{t("front.next", { title: titleOf(next) })}</small>
            <small>{t("front.progress", { won, count })}</small>
          </span>
        </button>
        <button
          type="button"
          class="quiet"
          aria-expanded={open}
          aria-label={t("front.all", { count })}
          onClick={toggle}
        >
          <span class="wide-only">{t("front.all", { count })}</span>
          <Icon name={open ? "less" : "more"} />
        </button>
      </div>
      {open && <Stages levels={levels} />}
    </section>
  );
}

function Stages({ levels }: { levels: ListedLevel[] }): JSX.Element {
  return (
    <ol class="cards">
      {levels.map((level) => (
        <LevelCard key={level.name} level={level} numbered />
      ))}
    </ol>
  );
}

export function LevelCard({
  level,
  numbered,
}: {
  level: ListedLevel;
  numbered?: boolean;
}): JSX.Element {
  const { pack, name, par, players, width, height, builtin } = level;
  const title = titleOf(level);
  const best = bestOf(level);
  const facts = [
    !builtin && !numbered && pack !== "default" && pack,
    level.best !== undefined
      ? t("level.fewest", { best: level.best })
      : par != null
        ? t("level.par", { par })
        : `${width} × ${height}`,
    (players ?? 1) > 1 && t("level.for", { count: players ?? 1 }),
  ];
  return (
    <li class="card flush tile">
      <button
        type="button"
        class="plain"
        aria-label={t("front.play-level", { title })}
        onClick={() => play(level)}
      >
        <LevelPicture level={level} />
        {numbered && <span class="number">{level.stage}</span>}
        <b>{title}</b>
      </button>
      {best && <Awards level={level} win={best} />}
      <div class="spread">
        <small>
          {best ? t("front.best", { count: best.turns }) : facts.filter(Boolean).join(" · ")}
        </small>
        <a
          class="button quiet square"
          href={url("level", pack ?? "", name)}
          aria-label={t("front.rankings-of", { title })}
          title={t("level.rankings")}
        >
          <Icon name="trophy" />
        </a>
      </div>
    </li>
  );
}
