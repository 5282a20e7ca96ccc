import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { GameKind, ListedLevel } from "../../generated/server";
import { language } from "../../i18n";
import { api } from "../../net/api";
import { useLoad } from "../../ui/load";

type TextProps = {
  label: string;
  value: string | null;
  onValue: (value: string) => void;
  placeholder?: string;
  help?: string;
  /** To choose from, though anything may be typed. */
  choices?: string[];
};

export function TextField({
  label,
  value,
  onValue,
  help,
  placeholder,
  choices,
}: TextProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        value={value ?? ""}
        maxLength={300}
        autocomplete="off"
        aria-describedby={help && `${id}-help`}
        onInput={({ currentTarget }) => onValue(currentTarget.value)}
        placeholder={placeholder}
        list={`${id}-list`}
      />
      <datalist id={`${id}-list`}>
        {choices?.map((choice) => (
          <option key={choice} value={choice} />
        ))}
      </datalist>
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

type NumberProps = {
  label: string;
  value: number | null | undefined;
  /** What an empty field means. */
  usual?: number;
  whole?: boolean;
  onValue: (value: number | undefined) => void;
};

/** Takes a decimal comma too. What is no number yet is marked, and changes nothing. */
export function NumberField({ label, value, usual, whole, onValue }: NumberProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const isSound = (text: string): boolean =>
    (whole ? /^\d{0,9}$/ : /^\d*([.,]\d+)?$/).test(text.trim());
  const shown = (number?: number | null): string =>
    number?.toLocaleString(language.value, { useGrouping: false, maximumFractionDigits: 6 }) ?? "";
  function input(text: string): void {
    setTyped(text);
    if (isSound(text)) onValue(text.trim() ? Number(text.replace(",", ".")) : undefined);
  }
  return (
    <label class="field number">
      {label}
      <input
        value={typed ?? shown(value)}
        placeholder={shown(usual)}
        inputMode={whole ? "numeric" : "decimal"}
        maxLength={20}
        aria-invalid={!isSound(typed ?? "")}
        onInput={({ currentTarget }) => input(currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

/** The names of a pack's levels of one game. */
export function useLevelNames(pack: string, game: GameKind): string[] {
  const query = { pack: pack.trim() || "default" };
  const levels = useLoad(() => api<ListedLevel[]>(["levels"], { query }), [pack]).value ?? [];
  return levels.filter((level) => level.game === game).map(({ name }) => name);
}
