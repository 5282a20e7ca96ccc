// A level at one moment of its editing. Only the server can read and write level files, so it is
// the server that brings the text and the picture into agreement.

import { bytesOf, type LevelDocument } from "../document/level-document";
import type { CheckReport, GameKind, Redrawn, Sketched } from "../generated/server";
import { api, deadlineFor, type Request } from "../net/api";

export type Revision = {
  game: GameKind;
  text: string;
  /** The picture. Null while the text is too broken to be drawn. */
  level: LevelDocument | null;
  /** The one that the author changed, until the server has made the other match. */
  ahead?: "text" | "picture";
  /** The level as it was when its par was set, if the board has changed since then. */
  parSetFor?: LevelDocument;
  /** The bytes of an opened file, for as long as nothing in it is changed. */
  original?: ArrayBuffer;
};

/** Roughly how many bytes it takes. */
export function sizeOf({ text, level }: Revision): number {
  return text.length + (level ? bytesOf(level) : 0);
}

/** Throws an `ApiError`. */
export async function revisionOfFile(original: ArrayBuffer): Promise<Revision> {
  const request = { body: original, signal: deadlineFor(original.byteLength) };
  const { game, text, sketch } = await api<Sketched>(["sketch"], request);
  return { game: game ?? "zbieracz", text, level: sketch, original };
}

/** Gives the revision with its text and picture in agreement, and what is wrong with the level. */
export async function synchronise(
  revision: Revision,
  query?: Request["query"],
): Promise<[Revision, CheckReport]> {
  const { game, text, level, ahead, original } = revision;
  const request = { query, signal: deadlineFor(sizeOf(revision)) };
  if (ahead === "picture" && level) {
    const json = { game, text, sketch: level };
    const answer = await api<Redrawn>(["redraw"], { ...request, json });
    return [{ game, level, text: answer.text }, answer];
  }
  if (ahead === "text") {
    const answer = await api<Sketched>(["sketch"], { ...request, body: text });
    return [{ game: answer.game ?? game, text, level: answer.sketch }, answer];
  }
  return [revision, await api<CheckReport>(["check"], { ...request, body: original ?? text })];
}
