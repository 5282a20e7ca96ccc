import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import { IconButton } from "../../ui/icon";
import type { Desk } from "../desk";
import { symbolAt } from "../edit";
import { t } from "../words";

export function Palette({ desk }: { desk: Desk }): JSX.Element {
  const inHand = desk.brush.value;
  return (
    <>
      <p class="in-hand">
        <b>{inHand?.name}</b> <small>{inHand?.means}</small>
      </p>
      <div class="trays">
        {desk.trays.value.map(({ name, brushes }) => (
          <fieldset key={name} class="tray">
            <legend>{name}</legend>
            {brushes.map((brush) => (
              <button
                key={brush.id}
                type="button"
                class="square"
                aria-label={brush.name}
                title={brush.name}
                aria-pressed={brush === inHand}
                onClick={() => desk.dip(brush)}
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
export function Chosen({ desk }: { desk: Desk }): JSX.Element {
  const [kit, sketch, at] = [desk.kit.value, desk.draft.now.value.sketch, desk.cursor.value?.at];
  const isOnBoard = sketch && at && symbolAt(sketch, ...at);
  const hasArea = !!(desk.selection.value ?? isOnBoard);
  const panel = useRef<HTMLDivElement>(null);
  // On a phone the palette may have been scrolled over the choices that the author now needs.
  useEffect(() => {
    panel.current?.querySelector(".tray, .choices")?.scrollIntoView({ block: "nearest" });
  }, [at, sketch?.details, desk.tool.value]);
  return (
    <div ref={panel} class="chosen">
      {desk.tool.value === "select" && (
        <div class="choices">
          <IconButton
            captioned
            icon="copy"
            label={t("tool.copy")}
            disabled={!hasArea}
            onClick={() => desk.copy()}
          />
          <IconButton
            captioned
            icon="cut"
            label={t("tool.cut")}
            disabled={!hasArea}
            onClick={() => desk.cut()}
          />
          <IconButton
            captioned
            icon="paste"
            label={t("tool.paste")}
            disabled={!desk.clip.value}
            onClick={() => desk.paste()}
          />
          <IconButton
            captioned
            icon="trash"
            label={t("tool.clear")}
            disabled={!hasArea}
            onClick={() => desk.clear()}
          />
        </div>
      )}
      <p role="status" class="cell-name">
        {isOnBoard && (
          <>
            <span class="muted">{t("cell.at", { column: at[0], row: at[1] })}:</span>{" "}
            <b>{kit.describe(sketch, at)}</b>
          </>
        )}
      </p>
      {isOnBoard && <kit.Cell desk={desk} sketch={sketch} at={at} />}
    </div>
  );
}
