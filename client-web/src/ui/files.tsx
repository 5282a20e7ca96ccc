import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../generated/engine";
import { t, translateReason } from "../i18n";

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
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Otherwise choosing the same file again would fire no change event.
          currentTarget.value = "";
          if (files.length > 0) onFiles(files);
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

/** The errors or warnings of one level file. */
export function Problems({ of }: { of: Problem[] }): JSX.Element {
  return (
    <ul class="problems">
      {of.map((problem, index) => (
        <li key={index}>
          <span class="muted">{t("place", { line: problem.line, column: problem.column })}</span>{" "}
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
