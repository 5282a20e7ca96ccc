import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Kinds } from "../net/view";
import type { Move, Seat } from "./seat";

type Props<K extends Kinds> = {
  seat: Seat<K>;
  move: Move<K>;
  label: string;
  /** Shows the move's path while it is hovered or held, and plays it on release. */
  aims?: boolean;
  disabled?: boolean;
  class?: string;
  children: ComponentChildren;
};

/** A button that moves as soon as it is pressed and repeats while held, or else `aims`. */
export function MoveButton<K extends Kinds>(props: Props<K>): JSX.Element {
  const { seat, move, label, aims, disabled } = props;
  /** Set while a pointer that went down on the button has neither lifted nor left. */
  const release = useRef<(() => void) | undefined>(undefined);

  function letGo(): void {
    release.current?.();
    release.current = undefined;
  }
  function leave(): void {
    letGo();
    if (aims) seat.aim();
  }
  function aim(): void {
    if (aims) seat.aim({ move });
  }
  useEffect(() => leave, [disabled]);

  return (
    <button
      type="button"
      class={`move ${props.class ?? ""}`}
      aria-label={label}
      title={label}
      disabled={disabled}
      onPointerEnter={aim}
      onFocus={aim}
      onPointerDown={(event) => {
        if (event.button !== 0 || disabled) return;
        // A touch is captured by default, and then could not slide off.
        event.currentTarget.releasePointerCapture(event.pointerId);
        release.current = aims ? () => {} : seat.hold(move);
      }}
      onPointerUp={() => {
        if (aims && release.current) seat.play(move);
        letGo();
      }}
      onPointerLeave={leave}
      onPointerCancel={leave}
      onBlur={leave}
      // A click without a pointer comes from a keyboard or a screen reader.
      onClick={(event) => event.detail === 0 && seat.play(move)}
      // The focus stays where it was, so that Space goes on meaning what it did.
      onMouseDown={(event) => event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
    >
      {props.children}
    </button>
  );
}
