import type { JSX } from "preact";
import type { ScreenProps } from "../browser/router";
import { url } from "../browser/router";
import type { ReplayRange } from "../generated/server";
import { t } from "../i18n";
import { api } from "../net/api";
import type { Frame } from "../net/wire";
import { useLevelState } from "../play/level-state";
import { GameFrame } from "../play/live";
import { Mute } from "../play/menu";
import { Playback } from "../play/playback";
import { RANGE, ReplayPages } from "../play/replay-pages";
import { Copyable } from "../ui/copy";
import { useLoad } from "../ui/load";
import { Moderate } from "../ui/moderate";
import { Pending, Preferences } from "../ui/page";
import { BackToGame } from "./back-to-game";

export default function ReplayScreen({ parts: [id = ""] }: ScreenProps): JSX.Element {
  const loaded = useLoad(async () => {
    const range = (from: number, count: number): Promise<ReplayRange> =>
      api(["replays", id], { query: { from, count } });
    const replay = await range(0, RANGE);
    const pages = new ReplayPages(
      replay.total,
      async (from, count) => (from === 0 ? replay : await range(from, count)).frames as Frame[],
    );
    return { replay, pages };
  }, [id]);
  const state = useLevelState(loaded.value?.replay.level, loaded.value?.replay.ranked);
  if (!loaded.value) return <Pending of={loaded} />;

  const { level, clock, nickname, status, turns, points, ranked, practice, start } =
    loaded.value.replay;
  const facts = [
    t(`status.${status}`),
    t("turns", { count: turns }),
    points != null && t("points", { count: points }),
    ranked ? state === "current" && t("replay.ranked") : practice && t("play.practice"),
  ];
  const side = (
    <section class="card stack">
      <div class="spread">
        <h2>{t("replay.of", { name: nickname || t("anonymous") })}</h2>
        <Moderate of={{ replay: id }} name={nickname} />
      </div>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      {start > 0 && <small>{t("replay.restarted")}</small>}
      <Copyable label={t("replay.link")} text={url("replay", id)} />
      <BackToGame />
      {level.pack && (
        <a class="button primary" href={url("level", level.pack, level.name)}>
          {t("replay.try")}
        </a>
      )}
    </section>
  );
  const bar = (
    <>
      <Mute />
      <Preferences />
    </>
  );
  return (
    <GameFrame level={level} clock={clock} bar={bar}>
      <Playback pages={loaded.value.pages} start={start} side={side} />
    </GameFrame>
  );
}
