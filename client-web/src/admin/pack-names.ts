// Which pack a dropped folder becomes. Two folders never become one pack without a question.

type Exists = (pack: string) => Promise<boolean>;

/** Equal for all spellings of one name, as on the server. */
export function keyOf(name: string): string {
  return name.normalize().trim().toLowerCase();
}

/** The folder's name, and then with more and more of its parents: `poziomy`, `ania-poziomy`. */
function namesFor(path: string[]): string[] {
  return path.map((_, parents) => path.slice(-1 - parents).join("-"));
}

function numbered(path: string[], number: number): string {
  return number > 1 ? `${path.join("-")}-${number}` : path.join("-");
}

/**
 * A different pack for each of the folders that were dropped together. A folder gets the shortest
 * name that fits no other, unless a longer one is a pack already: it came from there before.
 */
export async function packsFor(paths: string[][], exists: Exists): Promise<string[]> {
  const all = paths.flatMap(namesFor).map(keyOf);
  const isUnique = (name: string): boolean =>
    all.indexOf(keyOf(name)) === all.lastIndexOf(keyOf(name));
  const packs: string[] = [];
  for (const path of paths) {
    const names = namesFor(path).filter(isUnique);
    let pack = names[0];
    for (const name of names.slice(1)) if (await exists(name)) pack = name;
    for (let number = 1; pack === undefined; number++) {
      const taken = number > 1 ? [...all, ...packs.map(keyOf)] : packs.map(keyOf);
      if (!taken.includes(keyOf(numbered(path, number)))) pack = numbered(path, number);
    }
    packs.push(pack);
  }
  return packs;
}

/** A name for the folder that is no pack yet. */
export async function newPackFor(path: string[], exists: Exists): Promise<string> {
  for (const name of namesFor(path).slice(1)) if (!(await exists(name))) return name;
  let number = 2;
  while (await exists(numbered(path, number))) number++;
  return numbered(path, number);
}
