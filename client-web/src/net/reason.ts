import type { Reason } from "../generated/engine";

/** A reason that the page gives by itself. Its words are in a catalogue's `code` section. */
export function ownReason(code: string): Reason {
  return { code, args: {}, message: code };
}
