import type { JSX } from "preact";
import { clock, nickname } from "../browser/settings";
import { t } from "../i18n";

export function NicknameField(): JSX.Element {
  return (
    <label class="field">
      {t("start.nickname")}
      <input
        value={nickname.value}
        maxLength={40}
        autocomplete="nickname"
        placeholder={t("anonymous")}
        onInput={({ currentTarget }) => (nickname.value = currentTarget.value)}
      />
    </label>
  );
}

export function ClockField(): JSX.Element {
  return (
    <fieldset class="field">
      <legend>{t("start.clock")}</legend>
      <div class="segments">
        {(["turns", "realtime"] as const).map((choice) => (
          <label key={choice} class={clock.value === choice ? "checked" : undefined}>
            <input
              type="radio"
              name="clock"
              checked={clock.value === choice}
              onChange={() => (clock.value = choice)}
            />
            {t(`clock.${choice}`)}
          </label>
        ))}
      </div>
      <small>{t(`clock.${clock.value}-means`)}</small>
    </fieldset>
  );
}
