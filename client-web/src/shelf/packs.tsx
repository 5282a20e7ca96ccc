import type { JSX } from "preact";
import type { Packs } from "../generated/server";
import { t as common } from "../i18n";
import { api } from "../net/api";
import { PackCard } from "../screens/cards";
import { Failure } from "../ui/failure";
import { Page, Pending } from "../ui/page";
import { ShowMore, usePages } from "../ui/pages";
import { t } from "./words";

/** All the listed packs that an admin has published. */
export default function PackList(): JSX.Element {
  const packs = usePages(async (after) => {
    const page = await api<Packs>(["packs"], { query: { after } });
    return { items: page.packs, next: page.next };
  }, []);
  if (!packs.value) return <Pending of={packs} />;
  return (
    <Page title={common("published.packs")}>
      <div class="stack">
        <h1>{common("published.packs")}</h1>
        {packs.value.length === 0 && <p>{t("pack.none")}</p>}
        <ul class="cards">
          {packs.value.map((pack) => (
            <PackCard key={pack.name} pack={pack} />
          ))}
        </ul>
        <Failure of={packs} />
        <ShowMore onClick={packs.showMore} />
      </div>
    </Page>
  );
}
