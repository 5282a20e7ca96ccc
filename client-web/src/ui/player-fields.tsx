import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { clock } from "../browser/settings";
import { t } from "../i18n";
import { nickname, saveNickname, typeNickname } from "../profile/me";
import { toastFailure } from "./load";

export function NicknameField(): JSX.Element {
  const save = (): void => void toastFailure(saveNickname());
  // On a phone, following a link does not always take the focus away first.
  useEffect(() => save, []);
  return (
    <label class="field">
      {t("start.nickname")}
      <input
        value={nickname.value}
        maxLength={40}
        autocomplete="nickname"
        placeholder={t("anonymous")}
        onInput={({ currentTarget }) => typeNickname(currentTarget.value)}
        onChange={save}
        onBlur={save}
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
