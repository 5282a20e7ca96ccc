import type { JSX } from "preact";
import { t, translateReason } from "../i18n";
import { IconButton } from "./icon";
import type { Loaded } from "./load";

/** Why a part of a page could not be loaded, with a button that tries again. */
export function Failure({
  of: { error, reload },
}: {
  of: Loaded<unknown>;
}): JSX.Element | undefined {
  return (
    error && (
      <p class="spread error" role="alert">
        {translateReason(error.reason)}
        <IconButton icon="restart" label={t("retry")} onClick={reload} />
      </p>
    )
  );
}
