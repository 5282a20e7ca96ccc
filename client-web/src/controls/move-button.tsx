import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { GameTypes } from "../net/view";
import type { Controller, Move } from "./controller";

type Props<K extends GameTypes> = {
  controller: Controller<K>;
  move: Move<K>;
  label: string;
  /** Shows the move's path while it is hovered or held, and plays it on release. */
  showsPath?: boolean;
  disabled?: boolean;
  class?: string;
  children: ComponentChildren;
};

/** A button that moves when it is pressed and repeats while held, unless it `showsPath`. */
export function MoveButton<K extends GameTypes>(props: Props<K>): JSX.Element {
  const { controller, move, label, showsPath, disabled } = props;
  /** Set while a pointer that went down on the button has neither lifted nor left. */
  const release = useRef<(() => void) | undefined>(undefined);

  function letGo(): void {
    release.current?.();
    release.current = undefined;
  }
  function leave(): void {
    letGo();
    if (showsPath) controller.showPath();
  }
  function showPath(): void {
    if (showsPath) controller.showPath({ move });
  }
  useEffect(() => leave, [disabled]);

  return (
    <button
      type="button"
      class={`move ${props.class ?? ""}`}
      aria-label={label}
      title={label}
      disabled={disabled}
      onPointerEnter={showPath}
      onFocus={showPath}
      onPointerDown={(event) => {
        if (event.button !== 0 || disabled) return;
        // A touch is captured by default, and then could not slide off.
        event.currentTarget.releasePointerCapture(event.pointerId);
        release.current = showsPath ? () => {} : controller.hold(move);
      }}
      onPointerUp={() => {
        if (showsPath && release.current) controller.play(move);
        letGo();
      }}
      onPointerLeave={leave}
      onPointerCancel={leave}
      onBlur={leave}
      // A click without a pointer comes from a keyboard or a screen reader.
      onClick={(event) => event.detail === 0 && controller.play(move)}
      onContextMenu={(event) => event.preventDefault()}
    >
      {props.children}
    </button>
  );
}
