// What players and the admin have published. However much that is, it takes a few rows at most.

import type { ComponentChildren, JSX } from "preact";
import { url } from "../../browser/router";
import { shelfMode } from "../../browser/site";
import type {
  Campaigns,
  ListedCampaign,
  ListedPack,
  Packs,
  ShelfPage,
} from "../../generated/server";
import { t } from "../../i18n";
import { api } from "../../net/api";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { PackCard, ShelfCard } from "../cards";
import { CampaignStrip, LevelCard } from "./campaigns";

const query = { limit: 4 };

/** The first packs. If the default pack is among them, its first campaigns take its place. */
async function loadPacks(): Promise<{ packs: ListedPack[]; loose: ListedCampaign[] }> {
  const all = (await api<Packs>(["packs"], { query })).packs;
  const packs = all.filter(({ name }) => name !== "default");
  if (packs.length === all.length) return { packs, loose: [] };
  const { campaigns } = await api<Campaigns>(["campaigns"], {
    query: { ...query, pack: "default" },
  });
  return { packs, loose: campaigns };
}

export function Published(): JSX.Element {
  const shelf = useLoad(() => api<ShelfPage>(["shelf"], { query }), []).value?.levels;
  const { packs, loose } = useLoad(loadPacks, []).value ?? {};
  const chains = loose?.filter(({ count }) => count > 1) ?? [];
  const singles = loose?.flatMap(({ levels, count }) => (count === 1 ? levels : [])) ?? [];

  return (
    <>
      {shelf && shelfMode !== "off" && (
        <Row title={t("published.shelf")} link={url("shelf")} more={t("published.browse")}>
          <p class="muted">
            {t(shelf.length > 0 ? "published.shelf-lead" : "published.shelf-empty")}{" "}
            <a href={url("editor")}>{t("published.draw")}</a>
          </p>
          <ul class="cards reel">
            {shelf.map((level) => (
              <ShelfCard key={level.id} level={level} />
            ))}
          </ul>
        </Row>
      )}
      {packs && loose && packs.length + loose.length > 0 && (
        <Row title={t("published.packs")} link={url("packs")} more={t("published.all-packs")}>
          {chains.length > 0 && (
            <div class="campaign-strips">
              {chains.map((chain) => (
                <CampaignStrip key={chain.levels[0]?.name} {...chain} />
              ))}
            </div>
          )}
          <ul class="cards reel">
            {packs.map((pack) => (
              <PackCard key={pack.name} pack={pack} />
            ))}
            {singles.map((level) => (
              <LevelCard key={level.name} level={level} />
            ))}
          </ul>
        </Row>
      )}
    </>
  );
}

type RowProps = { title: string; link: string; more: string; children: ComponentChildren };

function Row({ title, link, more, children }: RowProps): JSX.Element {
  return (
    <section class="stack" aria-label={title}>
      <div class="spread">
        <h2 class="headline">{title}</h2>
        <a class="button" href={link}>
          {more} <Icon name="right" />
        </a>
      </div>
      {children}
    </section>
  );
}
