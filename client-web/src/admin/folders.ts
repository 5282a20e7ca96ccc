// Dropped or chosen files, sorted into batches by the folder that each is in.

/** Files that go up in one request. */
export type Batch = {
  /** The folders that the files are in, from the one that was dropped. Loose files have none. */
  path: string[];
  files: File[];
  /** The names of the files that are not levels. */
  skipped: string[];
};

/** `folders` is the path of the file's folder. */
type Found = { folders: string[]; file: File };

/** It must be called while the drop is still being handled. */
export async function droppedBatches({ items }: DataTransfer): Promise<Batch[]> {
  const entries = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const loose = entries.flatMap(([entry, file]) => (file && !entry?.isDirectory ? file : []));
  // Each folder is read by itself, since two folders from different places may have one name.
  const folders = entries.flatMap(([entry]) => (entry?.isDirectory ? entry : []));
  const batches = await Promise.all(
    folders.map(async (folder) => batchesOfFolder(folder.name, await walk(folder, []))),
  );
  return [...looseBatches(loose), ...batches.flat()];
}

export function looseBatches(files: File[]): Batch[] {
  return files.length > 0 ? [{ path: [], files, skipped: [] }] : [];
}

/** The batches of the one folder that was chosen. A browser does not give an empty one's name. */
export function chosenBatches(files: File[]): Batch[] {
  const foldersOf = (file: File): string[] => file.webkitRelativePath.split("/").slice(0, -1);
  const found = files.map((file) => ({ folders: foldersOf(file), file }));
  const name = found[0]?.folders[0];
  return name === undefined ? looseBatches(files) : batchesOfFolder(name, found);
}

async function walk(entry: FileSystemEntry, folders: string[]): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ folders, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return found;
    const shown = entries.filter(({ name }) => !isHidden(name));
    const walked = await Promise.all(shown.map((each) => walk(each, [...folders, entry.name])));
    found.push(...walked.flat());
  }
}

function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "__MACOSX";
}

/** Only the `.txt` files are levels. There is always a batch, so an empty folder gets an answer. */
function batchesOfFolder(name: string, found: Found[]): Batch[] {
  const batches = new Map<string, Batch>();
  for (const { folders, file } of found) {
    if ([...folders.slice(1), file.name].some(isHidden)) continue;
    const batch = batches.get(folders.join("/")) ?? { path: folders, files: [], skipped: [] };
    batches.set(folders.join("/"), batch);
    if (/\.txt$/i.test(file.name)) batch.files.push(file);
    else batch.skipped.push(file.name);
  }
  if (batches.size === 0) return [{ path: [name], files: [], skipped: [] }];
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  for (const { files } of batches.values()) files.sort((a, b) => compare(a.name, b.name));
  return [...batches].sort(([a], [b]) => compare(a, b)).map(([, batch]) => batch);
}
