/** The two taps of a double tap are at most this far apart, in milliseconds and in pixels. */
const DOUBLE_TAP = { time: 350, fingerTime: 500, distance: 24 };

/**
 * If the first tap of a double tap opens or closes a dialog, the second lands on something that the
 * player has not seen: a button that confirms, or the board. This makes the page ignore that tap.
 */
export function ignoreStrayDoubleTaps(): void {
  let first: { press: PointerEvent; dialog: Element | null } | undefined;
  let isStray = false;

  function check(press: PointerEvent): void {
    const dialog = press.target instanceof Element ? press.target.closest("dialog") : null;
    isStray = first !== undefined && first.dialog !== dialog && isDoubleTap(first.press, press);
    first = { press, dialog: first && isStray ? first.dialog : dialog };
    if (isStray) press.stopPropagation();
  }
  function ignoreIfStray(click: MouseEvent): void {
    // A click without a pointer comes from a keyboard or a gamepad.
    if (!isStray || click.detail === 0) return;
    click.preventDefault();
    click.stopPropagation();
  }
  addEventListener("pointerdown", check, { capture: true });
  addEventListener("click", ignoreIfStray, { capture: true });
}

export function isDoubleTap(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  const isFinger = second instanceof PointerEvent && second.pointerType === "touch";
  const time = isFinger ? DOUBLE_TAP.fingerTime : DOUBLE_TAP.time;
  return second.timeStamp - first.timeStamp < time && distance < DOUBLE_TAP.distance;
}
