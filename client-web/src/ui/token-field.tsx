import type { JSX } from "preact";
import { t } from "../i18n";

type Props = { value: string; onValue: (value: string) => void };

export function TokenField({ value, onValue }: Props): JSX.Element {
  return (
    <label class="field">
      {t("token.label")}
      <input
        type="password"
        required
        autocomplete="current-password"
        value={value}
        onInput={({ currentTarget }) => onValue(currentTarget.value)}
      />
      <small>{t("token.means")}</small>
    </label>
  );
}
