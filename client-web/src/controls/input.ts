import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameTypes } from "../net/view";
import type { Controller } from "./controller";
import { capturePad, type PadButton } from "./gamepad";

/** The keys and gamepad buttons of one game. */
export type Bindings<K extends GameTypes = GameTypes> = {
  /** By `KeyboardEvent.code`. Z, U, Backspace, R, H, M, P and ? mean the same in every game. */
  keys: Record<string, K["move"]>;
  /** The triggers (undo, hint), Back and Start mean the same in every game. */
  pad: Partial<Record<PadButton, K["move"]>>;
  /** Called at every press of a gamepad button, so that buttons can do other things than move. */
  onPad?(button: PadButton): void;
};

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

/** Every other key stops an order. Enter presses a button, which may give the same order again. */
const BROWSER_KEYS = /^(Enter|Tab|Shift|CapsLock|Insert|F\d+|Audio.*|Media.*)$/;

/** Plays a game by keyboard and gamepad. */
export function useInput(game: Bindings, controller: Controller, commands: Commands): void {
  const latest = useRef(commands);
  latest.current = commands;

  useLayoutEffect(() => {
    const held = new Map<string, (() => void) | undefined>();

    function press(move: unknown, command?: Command): (() => void) | undefined {
      if (move !== undefined) return controller.hold(move);
      if (command === "undo") return controller.hold("undo");
      if (command) latest.current[command]();
      return undefined;
    }
    function down(event: KeyboardEvent): void {
      const { code, ctrlKey, metaKey, altKey, shiftKey } = event;
      const chord = ctrlKey || metaKey;
      if (altKey || (chord && (code !== "KeyZ" || shiftKey)) || belongsToPage(event)) return;
      if (game.keys[code] === undefined && !KEYS[code]) return;
      event.preventDefault();
      // The controller repeats the move itself, so that it can stop at a death or a new level.
      if (event.repeat) return;
      held.set(code, press(game.keys[code], KEYS[code]));
      // A Mac reports no release of a key while Command is down.
      if (metaKey) up(event);
    }
    function interrupt({ key, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
      const isForBrowser = ctrlKey || metaKey || altKey || BROWSER_KEYS.test(key);
      if (controller.running.peek()?.isOrder && !repeat && !isForBrowser) controller.stop();
    }
    function up({ code }: KeyboardEvent): void {
      held.get(code)?.();
      held.delete(code);
    }

    const listening = new AbortController();
    // It comes first, so that a key that gives an order does not also stop it.
    addEventListener("keydown", interrupt, { capture: true, signal: listening.signal });
    addEventListener("keydown", down, listening);
    addEventListener("keyup", up, listening);
    addEventListener("blur", () => controller.stopUnlessOrder(), listening);
    const leavePad = capturePad((button) => {
      game.onPad?.(button);
      return press(game.pad[button], PAD[button]);
    });
    return () => {
      listening.abort();
      leavePad();
      controller.stop();
    };
  }, [game, controller]);
}

/** Whether a key belongs to the page: to a field, a focused button or a dialog. */
export function belongsToPage({ target, code }: KeyboardEvent): boolean {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) return !(dialog.matches(".lost") && ["undo", "restart"].includes(KEYS[code] ?? ""));
  // On a slow line, a menu takes a moment to show.
  if (/^(Arrow|Space)/.test(code) && document.querySelector(".has-panel")) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("input:not([readonly]), select, textarea")) return true;
  return (code === "Space" || code === "Enter") && target.matches("a, button, summary");
}
