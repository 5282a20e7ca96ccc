import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import { symbolAt } from "../../document/level-document";
import { IconButton } from "../../ui/icon";
import type { EditorState } from "../editor-state";
import { t } from "../words";

export function Palette({ editor }: { editor: EditorState }): JSX.Element {
  const selected = editor.brush.value;
  return (
    <>
      <p class="selected-brush">
        <b>{selected?.name}</b> <small>{selected?.help}</small>
      </p>
      <div class="brush-groups">
        {editor.palette.value.map(({ name, brushes }) => (
          <fieldset key={name} class="brushes">
            <legend>{name}</legend>
            {brushes.map((brush) => (
              <button
                key={brush.id}
                type="button"
                class="square"
                aria-label={brush.name}
                title={brush.name}
                aria-pressed={brush === selected}
                onClick={() => editor.selectBrush(brush)}
              >
                <Drawing sprite={brush.sprite} size={32} />
              </button>
            ))}
          </fieldset>
        ))}
      </div>
      <small class="roomy-only">{t("help.keys")}</small>
    </>
  );
}

/** What can be done with the selection, or with the cell under the cursor. */
export function CursorPanel({ editor }: { editor: EditorState }): JSX.Element {
  const [game, level, at] = [
    editor.game.value,
    editor.doc.revision.value.level,
    editor.cursor.value?.at,
  ];
  const isOnBoard = level && at && symbolAt(level, ...at);
  const hasArea = !!(editor.selection.value ?? isOnBoard);
  const panel = useRef<HTMLFieldSetElement>(null);
  // On a phone, the choices that the author now needs may have been scrolled out of view.
  useEffect(() => {
    panel.current?.querySelector(".brushes, .choices")?.scrollIntoView({ block: "nearest" });
  }, [at, level?.details, editor.tool.value]);
  return (
    <fieldset ref={panel} class="cursor-panel" disabled={!editor.doc.drawable}>
      {editor.tool.value === "select" && (
        <div class="choices">
          <IconButton
            captioned
            icon="copy"
            label={t("tool.copy")}
            disabled={!hasArea}
            onClick={() => editor.copy()}
          />
          <IconButton
            captioned
            icon="cut"
            label={t("tool.cut")}
            disabled={!hasArea}
            onClick={() => editor.cut()}
          />
          <IconButton
            captioned
            icon="paste"
            label={t("tool.paste")}
            disabled={!editor.clip.value}
            onClick={() => editor.paste()}
          />
          <IconButton
            captioned
            icon="trash"
            label={t("tool.clear")}
            disabled={!hasArea}
            onClick={() => editor.clear()}
          />
        </div>
      )}
      <p role="status" class="cell-name">
        {isOnBoard && (
          <>
            <span class="muted">{t("cell.at", { column: at[0], row: at[1] })}:</span>{" "}
            <b>{game.describe(level, at)}</b>
          </>
        )}
      </p>
      {isOnBoard && <game.CellPanel {...editor.panelProps(level)} at={at} />}
    </fieldset>
  );
}
