import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem, Reason } from "../generated/engine";
import { t, translateReason } from "../i18n";
import { ApiError } from "../net/api";

const MAX_LEVEL_MIB = 8;

type PickProps = {
  onFiles: (files: File[]) => void;
  multiple?: boolean;
  /** Chooses a folder, and gives all the files in it. */
  folder?: boolean;
  accept?: string;
  class?: string;
  children: ComponentChildren;
};

/** A button that opens the browser's file chooser. */
export function FileButton({
  onFiles,
  multiple,
  folder,
  accept,
  ...button
}: PickProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()} {...button} />
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        {...(folder && { webkitdirectory: true })}
        accept={accept}
        // Some browsers report an empty folder in the same way as a chooser that was closed.
        onCancel={() => folder && onFiles([])}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Otherwise choosing the same file again would fire no change event.
          currentTarget.value = "";
          if (files.length > 0 || folder) onFiles(files);
        }}
      />
    </>
  );
}

type DropProps = { label: string; onDrop: (dropped: DataTransfer) => void };

/** Takes files that are dropped anywhere on the page. */
export function DropZone({ label, onDrop }: DropProps): JSX.Element | null {
  const [over, setOver] = useState(false);
  useLayoutEffect(() => {
    const types = ["dragover", "dragleave", "drop"] as const;
    function handle(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onDrop(event.dataTransfer);
    }
    for (const type of types) addEventListener(type, handle);
    return () => {
      for (const type of types) removeEventListener(type, handle);
    };
  }, [onDrop]);
  return over ? <div class="drop-zone">{label}</div> : null;
}

/** An error about a file that the browser found itself, before any request. */
function fileError(code: string, args: Reason["args"] = {}): ApiError {
  return new ApiError(422, { code, args, message: code });
}

/** Throws an `ApiError` if a folder was dropped. Call it while the drop is still being handled. */
export function droppedFiles({ items, files }: DataTransfer): File[] {
  const folder = [...items].map((item) => item.webkitGetAsEntry()).find((it) => it?.isDirectory);
  if (folder) throw fileError("is-folder", { name: folder.name });
  return [...files];
}

/**
 * Reads a file before it is sent, since `fetch` reports a file that has been moved or changed as a
 * network failure. Throws an `ApiError`.
 */
export async function readFile(file: File): Promise<File> {
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    throw fileError("file-not-read", { name: file.name });
  }
}

/** As `readFile`. Of a file that is too large it reads just enough for the server to say so. */
export function readLevelFile(file: File): Promise<File> {
  return readFile(new File([file.slice(0, MAX_LEVEL_MIB * 2 ** 20 + 1)], file.name));
}

/** Whether it is a level's or a pack's name that was refused, and not the level. */
export function isAboutName({ code }: Reason): boolean {
  return ["bad-name", "name-is-path", "name-has-invisible", "name-twice"].includes(code);
}

/** The errors or warnings of one level file. */
export function Problems({ of }: { of: Problem[] }): JSX.Element {
  return (
    <ul class="problems">
      {of.map((problem, index) => (
        <li key={index}>
          {!isAboutName(problem) && (
            <span class="muted">{t("place", { line: problem.line, column: problem.column })} </span>
          )}
          {translateReason(problem)}
        </li>
      ))}
    </ul>
  );
}

/** Makes the browser download a file. */
export function download(name: string, contents: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
