import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Setting } from "../../generated/osadnik";
import { t } from "../../i18n";
import { startGame } from "../../sessions/start";
import { Icon } from "../../ui/icon";
import { toastFailure } from "../../ui/load";
import { Segments } from "../../ui/segments";
import scene from "./year.svg";

const LARGEST_SEED = 2 ** 32 - 1;
const SETTINGS: Setting[] = ["gentle", "hard"];

/** Starts a year in the wild, on a random map or on the map of a typed seed. */
export function YearCard(): JSX.Element {
  const [typed, setTyped] = useState("");
  const [setting, setSetting] = useState<Setting>("gentle");
  const digits = typed.replace(/\s/g, "");
  const isWrong = !/^\d*$/.test(digits) || Number(digits) > LARGEST_SEED;

  function start(event: Event): void {
    event.preventDefault();
    const seed = digits ? Number(digits) : undefined;
    if (!isWrong) toastFailure(startGame({ year: { seed, setting } }));
  }

  return (
    <form class="card flush year-start" aria-label={t("year.title")} onSubmit={start}>
      <img src={scene} alt="" loading="lazy" />
      <div class="stack padded">
        <div>
          <h3>{t("year.title")}</h3>
          <p>{t("year.lead")}</p>
        </div>
        <div class="row">
          <label class="field">
            {t("year.seed")}
            <input
              inputMode="numeric"
              size={8}
              value={typed}
              placeholder={t("year.random")}
              aria-invalid={isWrong}
              onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            />
          </label>
          <Segments
            label={t("year.difficulty")}
            choices={SETTINGS}
            value={setting}
            nameOf={(choice) => t(`year.setting.${choice}`)}
            onValue={setSetting}
          />
          <button type="submit" class="primary">
            <Icon name="play" /> {t("year.start")}
          </button>
        </div>
        {isWrong && (
          <p class="error" role="alert">
            {t("year.bad-seed", { most: LARGEST_SEED })}
          </p>
        )}
      </div>
    </form>
  );
}
