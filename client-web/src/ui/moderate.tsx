import type { JSX } from "preact";
import { url } from "../browser/router";
import { t } from "../i18n";
import { adminToken } from "../net/admin-token";
import { Icon } from "./icon";

/** Where a name was seen. The server finds its owner by that. */
export type Sighting =
  | { profile: string }
  | { entrant: string }
  | { draft: string }
  | { replay: string; player?: number }
  | { room: string; player?: number };

/** Beside a name, for an admin who is signed in: a link to renaming, banning or erasing its owner. */
export function Moderate({ of, name }: { of: Sighting; name?: string | null }): JSX.Element | null {
  if (!adminToken.value) return null;
  const label = t("moderate", { name: name || t("anonymous") });
  const query = new URLSearchParams(Object.entries(of).map(([key, value]) => [key, `${value}`]));
  return (
    <a
      class="button quiet square"
      href={`${url("admin", "person")}?${query}`}
      aria-label={label}
      title={label}
    >
      <Icon name="shield" />
    </a>
  );
}
