// Sends a batch of files to a pack, and finds out when the admin must be asked first.

import type { FileReport, ListedLevel, Uploaded } from "../generated/server";
import { adminRequest } from "../net/admin-token";
import { ApiError, api, formOf } from "../net/api";
import { readLevelFile } from "../ui/files";
import type { Batch } from "./folders";
import { keyOf, newPackFor, packsFor } from "./pack-names";

export type PackUpload = Batch & { pack: string };

/** How much the admin has agreed to. `add` lets a folder join a pack that has none of its levels. */
export type Consent = "none" | "add" | "replace";

export type Question = {
  is: "question";
  /** What would become of each file. It is empty if the question is whether to join the pack. */
  files: FileReport[];
  /** A free name, if the files are a folder. */
  newPack?: string;
};

export type UploadState =
  | { is: "sending" | "declined" | "empty" }
  | { is: "stored"; files: FileReport[] }
  | { is: "refused"; error: ApiError }
  | Question;

/** A name that can't be used is no pack. The upload then says what is wrong with it. */
async function levelsIn(pack: string): Promise<ListedLevel[]> {
  try {
    return await api<ListedLevel[]>(["levels"], { query: { pack } });
  } catch (thrown) {
    if (ApiError.from(thrown).status === 422) return [];
    throw thrown;
  }
}

async function exists(pack: string): Promise<boolean> {
  return (await levelsIn(pack)).length > 0;
}

/** Throws an `ApiError`. */
export async function uploadsOf(batches: Batch[], loosePack: string): Promise<PackUpload[]> {
  const folders = batches.filter(({ path, files }) => path.length > 0 && files.length > 0);
  const paths = folders.map(({ path }) => path);
  const packs = await packsFor(paths, exists);
  return batches.map((batch) => {
    const pack = packs[folders.indexOf(batch)] ?? (batch.path.join("/") || loosePack);
    return { ...batch, pack };
  });
}

/** Whether the pack has levels, and none of them is among the files. */
async function isOfAnotherFolder({ pack, files }: PackUpload): Promise<boolean> {
  const names = new Set(files.map(({ name }) => keyOf(name.replace(/\.txt$/i, ""))));
  const levels = await levelsIn(pack);
  return levels.length > 0 && !levels.some(({ name }) => names.has(keyOf(name)));
}

export async function send(upload: PackUpload, consent: Consent): Promise<UploadState> {
  const { path, pack, files } = upload;
  async function ask(files: FileReport[]): Promise<Question> {
    const newPack = path.length > 0 ? await newPackFor(path, exists).catch(() => "") : undefined;
    return { is: "question", files, newPack };
  }

  if (files.length === 0) return { is: "empty" };
  try {
    if (consent === "none" && path.length > 0 && (await isOfAnotherFolder(upload))) return ask([]);
    const body = formOf(await Promise.all(files.map(readLevelFile)));
    const query = { pack, replace: consent === "replace" };
    const stored: Uploaded = await (await adminRequest(["levels"], { query, body })).json();
    return { is: "stored", files: stored.files };
  } catch (thrown) {
    const error = ApiError.from(thrown);
    const { code, files = [] } = error.reason;
    return code === "level-exists" ? ask(files) : { is: "refused", error };
  }
}
