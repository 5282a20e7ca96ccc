import { muted } from "../browser/settings";

/** The parameters of ZzFX: volume, randomness, frequency, attack, sustain, release, shape... */
export type Sound = readonly number[];

let synth: typeof import("zzfx") | undefined;

// A browser lets a page make sound only after a gesture, and ZzFX asks for that when it loads.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, loadSynth, { once: true, capture: true });
  addEventListener(gesture, resume, { capture: true });
}

async function loadSynth(): Promise<void> {
  synth = await import("zzfx").catch(() => undefined);
}

/** After a call or a locked screen, iOS leaves sound `interrupted`, and may want a gesture again. */
function resume(): void {
  const context = synth?.ZZFX.audioContext;
  if (context && context.state !== "running") context.resume().catch(() => {});
}

/** Plays a sound after some milliseconds, unless the game is muted or its tab is hidden. */
export function sound(parameters: Sound, delay = 0): void {
  if (muted.peek() || document.hidden) return;
  setTimeout(() => {
    resume();
    synth?.zzfx(...parameters);
  }, delay);
}

export const SOUNDS = {
  refused: [0.35, 0, 110, 0, 0.02, 0.06, 1],
  ping: [0.5, 0, 880, 0, 0.04, 0.2, 0, 1, 0, 0, 440, 0.06],
  won: [0.7, 0, 392, 0.01, 0.36, 0.3, 1, 1, 0, 0, 131, 0.09, 0.1],
  lost: [0.7, 0, 330, 0.01, 0.45, 0.4, 1, 1, 0, 0, -55, 0.16, 0.17],
} satisfies Record<string, Sound>;
