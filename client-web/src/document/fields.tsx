import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { language } from "../i18n";

type TextProps = {
  label: string;
  value: string | null;
  onValue: (value: string) => void;
  placeholder?: string;
  help?: string;
  /** Suggestions. Anything else may be typed too. */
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
  /** The value that an empty field stands for. */
  whenEmpty?: number;
  whole?: boolean;
  onValue: (value: number | undefined) => void;
};

/** Accepts a decimal comma too. Text that is not a number is marked, and changes nothing. */
export function NumberField({ label, value, whenEmpty, whole, onValue }: NumberProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const isValid = (text: string): boolean =>
    (whole ? /^\d{0,9}$/ : /^\d*([.,]\d+)?$/).test(text.trim());
  const shown = (number?: number | null): string =>
    number?.toLocaleString(language.value, { useGrouping: false, maximumFractionDigits: 6 }) ?? "";
  function input(text: string): void {
    setTyped(text);
    if (isValid(text)) onValue(text.trim() ? Number(text.replace(",", ".")) : undefined);
  }
  return (
    <label class="field number">
      {label}
      <input
        value={typed ?? shown(value)}
        placeholder={shown(whenEmpty)}
        inputMode={whole ? "numeric" : "decimal"}
        maxLength={20}
        aria-invalid={!isValid(typed ?? "")}
        onInput={({ currentTarget }) => input(currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}
