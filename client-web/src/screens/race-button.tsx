import type { JSX } from "preact";
import { navigate, url } from "../browser/router";
import type { ContestView } from "../generated/server";
import { t } from "../i18n";
import { api } from "../net/api";
import { ensureProfile, me } from "../profile/me";
import { Icon } from "../ui/icon";
import { useAction } from "../ui/load";

/** Makes a race, and opens the page with its link. */
export function RaceButton(): JSX.Element {
  const [isBusy, run] = useAction();
  async function create(): Promise<void> {
    await ensureProfile();
    const json = { nickname: me.peek()?.nickname || t("contests.challenger") };
    navigate(url("contest", (await api<ContestView>(["races"], { json })).code));
  }
  return (
    <button type="button" disabled={isBusy} onClick={() => run(create)}>
      <Icon name="people" /> {t("contests.race")}
    </button>
  );
}
