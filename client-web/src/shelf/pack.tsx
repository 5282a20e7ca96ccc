import type { JSX } from "preact";
import { type ScreenProps, url } from "../browser/router";
import type { Campaigns, ListedPack } from "../generated/server";
import { t as common } from "../i18n";
import { api } from "../net/api";
import { packTitle } from "../screens/cards";
import { Campaign, LevelCard } from "../screens/front/campaigns";
import { Failure } from "../ui/failure";
import { useLoad } from "../ui/load";
import { Page, Pending } from "../ui/page";
import { ShowMore, usePages } from "../ui/pages";
import { ClockField, NicknameField } from "../ui/player-fields";
import { ShareButton } from "./share";
import { t } from "./words";
import "./style.css";

/** One pack's page. A teacher shows its link or QR code to a class. */
export default function Pack({ parts: [name = ""] }: ScreenProps): JSX.Element {
  const loaded = useLoad(() => api<ListedPack>(["packs", name]), [name]);
  const pages = usePages(
    async (after) => {
      const page = await api<Campaigns>(["campaigns"], { query: { pack: name, after } });
      return { items: page.campaigns, next: page.next };
    },
    [name],
  );
  const pack = loaded.value;
  if (!pack) return <Pending of={loaded} />;
  const chains = pages.value?.filter(({ count }) => count > 1) ?? [];
  const singles = pages.value?.flatMap(({ levels, count }) => (count === 1 ? levels : [])) ?? [];

  return (
    <Page title={packTitle(pack.name)}>
      <div class="stack shelf">
        <div class="row">
          <h1 class="grow">{packTitle(pack.name)}</h1>
          <ShareButton link={url("pack", pack.name)} />
        </div>
        <p class="muted">
          {common("published.levels", { count: pack.count })}
          {!pack.listed && ` · ${t("pack.unlisted")}`}
        </p>
        <div class="row top player">
          <NicknameField />
          <ClockField />
        </div>
        {chains.map((chain) => (
          <Campaign key={chain.levels[0]?.name} {...chain} sharesPack={chains.length > 1} />
        ))}
        <ul class="cards">
          {singles.map((level) => (
            <LevelCard key={level.name} level={level} />
          ))}
        </ul>
        <Failure of={pages} />
        <ShowMore onClick={pages.showMore} />
      </div>
    </Page>
  );
}
