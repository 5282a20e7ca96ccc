// Dropped or chosen files, sorted into packs by the folder that each is in.

/** Files that go up in one request. Loose files have no folder. */
export type Batch = { folder?: string; files: File[]; skipped: string[] };

type Found = { path: string; file: File };

/** It must be called while the drop is still being handled. */
export async function droppedBatches({ items }: DataTransfer): Promise<Batch[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? walk(entry) : file ? [{ path: "", file }] : [];
  });
  return batchesOf((await Promise.all(found)).flat());
}

export function chosenBatches(files: File[]): Batch[] {
  return batchesOf(files.map((file) => ({ path: file.webkitRelativePath, file })));
}

async function walk(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path: entry.fullPath, file }];
  }
  if (isHidden(entry.name)) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  // A reader gives a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return found;
    found.push(...(await Promise.all(entries.map(walk))).flat());
  }
}

function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "__MACOSX";
}

/** Of a folder's files only the `.txt` ones are levels. A loose file is one whatever its name. */
function batchesOf(found: Found[]): Batch[] {
  const batches = new Map<string, Batch>();
  for (const { path, file } of found) {
    const folders = path.split("/").filter(Boolean).slice(0, -1);
    if (folders.length > 0 && [...folders, file.name].some(isHidden)) continue;
    const batch = batches.get(folders.join("/")) ?? {
      folder: folders.at(-1),
      files: [],
      skipped: [],
    };
    batches.set(folders.join("/"), batch);
    if (batch.folder === undefined || /\.txt$/i.test(file.name)) batch.files.push(file);
    else batch.skipped.push(file.name);
  }
  return [...batches].sort(([a], [b]) => a.localeCompare(b)).map(([, batch]) => batch);
}
