import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../../board/camera";
import { t } from "../../i18n";
import { IconButton } from "../../ui/icon";

type Props = {
  title: string;
  /** One line under the title. */
  facts?: string;
  /** Before the title. */
  picture?: ComponentChildren;
  /** What it is about. It opens beside that, and never over it. Without it, the styles place it. */
  anchor?: DOMRect;
  class?: string;
  /** Gives true for a key that it has used. */
  onKey?: (event: KeyboardEvent) => boolean;
  onClose: () => void;
  children: ComponentChildren;
};

/** In CSS pixels. */
const GAP = 8;
const WALKING_KEYS = ["KeyW", "KeyA", "KeyS", "KeyD"];

/** A dialog that leaves the board usable. It keeps its first place, however its contents change. */
export function Popup({
  title,
  facts,
  picture,
  anchor,
  onKey,
  onClose,
  children,
  ...rest
}: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    if (!element) return;
    element.show();
    if (anchor) place(element, anchor);
    const first = element.querySelector<HTMLElement>(
      ".choice[aria-disabled=false], .primary, [data-chosen=true]",
    );
    (first ?? stopsIn(element)[0])?.focus({ preventScroll: true });
    return () => element.close();
  }, []);

  useLayoutEffect(() => {
    function down(event: KeyboardEvent): void {
      const { code, target, ctrlKey, metaKey } = event;
      const element = dialog.current;
      if (!element || ctrlKey || metaKey || document.querySelector("dialog:modal")) return;
      const isTyping = target instanceof HTMLInputElement && target.type === "text";
      if (code === "Escape" || (WALKING_KEYS.includes(code) && !isTyping)) {
        // At once, so that the same key is then heard by the game.
        element.close();
        onClose();
      } else if (onKey?.(event) || moveFocus(element, code)) {
        event.preventDefault();
      }
    }
    addEventListener("keydown", down, true);
    return () => removeEventListener("keydown", down, true);
  });

  return (
    <dialog
      ref={dialog}
      class={`popup ${rest.class ?? ""}`}
      aria-labelledby={heading}
      onCancel={onClose}
    >
      <header>
        {picture}
        <div class="grow">
          <h2 id={heading}>{title}</h2>
          <small title={facts}>{facts}</small>
        </div>
        <IconButton icon="close" class="quiet" label={t("close")} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

function stopsIn(dialog: HTMLElement): HTMLElement[] {
  return [...dialog.querySelectorAll<HTMLElement>(".choice, .amount input")];
}

function moveFocus(dialog: HTMLElement, code: string): boolean {
  const step = { ArrowDown: 1, ArrowUp: -1 }[code];
  const stops = stopsIn(dialog);
  if (step)
    stops.at((stops.indexOf(document.activeElement as HTMLElement) + step) % stops.length)?.focus();
  return step !== undefined;
}

/** Beside the anchor where there is room, and else above or below it. It grows only downwards. */
function place({ style, offsetWidth: width, offsetHeight }: HTMLElement, anchor: DOMRect): void {
  const { clientWidth, clientHeight } = document.documentElement;
  let [ceiling, floor] = [GAP, clientHeight - GAP];
  const sides = [anchor.right + GAP, anchor.left - GAP - width];
  const isInDock =
    anchor.bottom > (document.querySelector(".dock")?.getBoundingClientRect().top ?? Infinity);
  let left = isInDock ? undefined : sides.find((x) => x >= GAP && x + width <= clientWidth - GAP);
  if (left === undefined) {
    left = clamp(anchor.left + (anchor.width - width) / 2, GAP, clientWidth - GAP - width);
    if (anchor.top > clientHeight - anchor.bottom) floor = anchor.top - GAP;
    else ceiling = anchor.bottom + GAP;
  }
  const top = clamp(anchor.top, ceiling, Math.max(ceiling, floor - offsetHeight));
  Object.assign(style, { left: `${left}px`, top: `${top}px`, maxHeight: `${floor - top}px` });
}
