import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of the first of these programs that is on the PATH. */
export function findProgram(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = names.flatMap((name) => folders.map((dir) => join(dir, name))).find(existsSync);
  if (!path) throw new Error(`the browser tests need ${names[0]} on the PATH; run tests/setup`);
  return path;
}
