import type { JSX } from "preact";
import { useId } from "preact/hooks";

type Props<T> = {
  label: string;
  choices: readonly T[];
  value: T;
  nameOf: (choice: T) => string;
  onValue: (choice: T) => void;
};

/** One of a few choices, side by side. Only screen readers get the label. */
export function Segments<T extends string>(props: Props<T>): JSX.Element {
  const { label, choices, value, nameOf, onValue } = props;
  const name = useId();
  return (
    <fieldset class="segments" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice} class={choice === value ? "checked" : undefined}>
          <input
            type="radio"
            name={name}
            checked={choice === value}
            onChange={() => onValue(choice)}
          />
          {nameOf(choice)}
        </label>
      ))}
    </fieldset>
  );
}
