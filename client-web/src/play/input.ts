import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../game";
import { type PadButton, takePad } from "./gamepad";
import type { Seat } from "./seat";

/** What every game's keys and pad can ask for, besides moves. */
export type Commands = Record<"restart" | "hint" | "whole" | "point" | "help" | "menu", () => void>;

type Command = keyof Commands | "undo";

const KEYS: Record<string, Command> = {
  KeyZ: "undo",
  KeyU: "undo",
  Backspace: "undo",
  KeyR: "restart",
  KeyH: "hint",
  KeyM: "whole",
  KeyP: "point",
  Slash: "help",
};
const PAD: Partial<Record<PadButton, Command>> = {
  lt: "undo",
  rt: "hint",
  back: "restart",
  start: "menu",
};

/** Plays a game by keyboard and gamepad. */
export function useInput(game: Game, seat: Seat, commands: Commands): void {
  const latest = useRef(commands);
  latest.current = commands;

  useLayoutEffect(() => {
    const held = new Map<string, (() => void) | undefined>();

    function press(move: unknown, command?: Command): (() => void) | undefined {
      if (move !== undefined) return seat.hold(move);
      if (command === "undo") return seat.hold("undo");
      if (command) latest.current[command]();
      return undefined;
    }
    function down(event: KeyboardEvent): void {
      const { code, ctrlKey, metaKey, altKey, shiftKey } = event;
      const chord = ctrlKey || metaKey;
      if (altKey || (chord && (code !== "KeyZ" || shiftKey)) || isTaken(event)) return;
      if (game.keys[code] === undefined && !KEYS[code]) return;
      event.preventDefault();
      // The seat does the repeating, so that it ends with a life or a level.
      if (event.repeat) return;
      held.set(code, press(game.keys[code], KEYS[code]));
      // A Mac reports no release of a key while Command is down.
      if (metaKey) up(event);
    }
    function up({ code }: KeyboardEvent): void {
      held.get(code)?.();
      held.delete(code);
    }

    const listening = new AbortController();
    addEventListener("keydown", down, listening);
    addEventListener("keyup", up, listening);
    addEventListener("blur", () => seat.stop(), listening);
    const leavePad = takePad((button) => {
      game.onPad?.(button);
      return press(game.pad[button], PAD[button]);
    });
    return () => {
      listening.abort();
      leavePad();
      seat.stop();
    };
  }, [game, seat]);
}

/** Whether a key belongs to the page: to a field, a focused button or a dialog. */
export function isTaken({ target, code }: KeyboardEvent): boolean {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) return !(dialog.matches(".lost") && ["undo", "restart"].includes(KEYS[code] ?? ""));
  if (!(target instanceof Element)) return false;
  if (target.matches("input:not([readonly]), select, textarea")) return true;
  return (code === "Space" || code === "Enter") && target.matches("a, button, summary");
}
