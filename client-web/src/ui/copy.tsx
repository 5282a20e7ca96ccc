import type { JSX, RefObject } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { IconButton } from "./icon";

type Props = { label: string; text: string };

type Copier<Field> = { field: RefObject<Field | null>; copy: () => void; copied: boolean };

/** Copies the text of a field. `copied` is true for a moment afterwards. */
export function useCopy<Field extends HTMLInputElement | HTMLTextAreaElement>(): Copier<Field> {
  const field = useRef<Field>(null);
  const [copied, setCopied] = useState(false);

  // navigator.clipboard is missing over plain HTTP, and this works everywhere.
  function copy(): void {
    const focused = document.activeElement;
    field.current?.focus();
    field.current?.select();
    if (!document.execCommand("copy")) return;
    field.current?.setSelectionRange(0, 0);
    field.current?.blur();
    if (focused instanceof HTMLElement) focused.focus();
    setCopied(true);
    setTimeout(() => setCopied(false), 1500);
  }
  return { field, copy, copied };
}

/** Shows a link or an ID, with a button that copies it. */
export function Copyable({ label, text }: Props): JSX.Element {
  const id = useId();
  const { field, copy, copied } = useCopy<HTMLInputElement>();
  return (
    <div class="copyable">
      <label for={id}>{label}</label>
      <input id={id} ref={field} readOnly value={text} onClick={() => field.current?.select()} />
      <IconButton icon={copied ? "check" : "copy"} label={t("copy", { label })} onClick={copy} />
      <span class="visually-hidden" role="status">
        {copied && t("copied")}
      </span>
    </div>
  );
}
