import type { JSX } from "preact";
import { t } from "../i18n";
import { Icon } from "./icon";

/** Three stars for a win within par, two for a win within 1.5 times par, and otherwise one. */
export function Stars({ turns, par }: { turns: number; par: number | null }): JSX.Element | null {
  if (par == null) return null;
  const count = turns <= par ? 3 : turns <= par * 1.5 ? 2 : 1;
  return (
    <span class="stars" role="img" aria-label={t("level.stars", { count })}>
      {[1, 2, 3].map((star) => (
        <span key={star} class={star <= count ? "earned" : undefined}>
          <Icon name="star" />
        </span>
      ))}
    </span>
  );
}
