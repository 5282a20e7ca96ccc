import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { dark } from "../../browser/settings";
import { belongsToPage } from "../../controls/input";
import { t as common } from "../../i18n";
import { IconButton } from "../../ui/icon";
import type { Desk } from "../desk";
import { symbolAt } from "../edit";
import { t } from "../words";
import { boardKey, shortcut, takePointers, ZOOM_STEP } from "./input";
import { Lens } from "./lens";
import { Picture } from "./picture";

/** The picture that is drawn on. It is painted when something has changed, and only then. */
export function Board({ desk }: { desk: Desk }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const look = useRef<(change: (lens: Lens) => void) => void>(null);
  const help = useId();

  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const lens = new Lens(element);
    const picture = new Picture(element, desk, lens);
    let frame: number | undefined;
    function redraw(): void {
      frame ??= requestAnimationFrame(() => {
        frame = undefined;
        const sketch = desk.shown.peek();
        if (sketch && picture.draw(sketch)) redraw();
      });
    }
    look.current = (change) => {
      change(lens);
      redraw();
    };
    function keydown(event: KeyboardEvent): void {
      const action = belongsToPage(event) ? undefined : shortcut(event, desk, lens);
      if (!action) return;
      event.preventDefault();
      look.current?.(action);
    }

    const { shown, cursor, hover, selection, errand, tool, brush, draft } = desk;
    const watched = [shown, cursor, hover, selection, errand, tool, brush, draft.report, dark];
    const stops = [
      ...watched.map((signal) => signal.subscribe(redraw)),
      takePointers(element, desk, lens, redraw),
      effect(() => {
        const at = desk.sought.value?.at;
        if (at) look.current?.((lens) => lens.reveal(at));
      }),
      // Whoever chose "Paste" or a new target with the keyboard goes on with it on the board.
      errand.subscribe((errand) => errand && element.focus({ preventScroll: true })),
    ];
    const sizes = new ResizeObserver(redraw);
    sizes.observe(element);
    addEventListener("keydown", keydown);
    return () => {
      for (const stop of stops) stop();
      sizes.disconnect();
      removeEventListener("keydown", keydown);
      cancelAnimationFrame(frame ?? 0);
    };
  }, [desk]);

  const zoom = (factor: number) => (): void => look.current?.((lens) => lens.zoomBy(factor));
  return (
    <div class="easel">
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes the arrow keys itself */}
      <canvas
        ref={canvas}
        class={desk.tool.value}
        role="application"
        tabIndex={0}
        aria-label={common("play.board")}
        aria-describedby={help}
        onKeyDown={(event) => boardKey(event, desk)}
      />
      <p id={help} class="visually-hidden">
        {t("help.keys")}
      </p>
      <Prompt desk={desk} />
      <div class="zoom">
        <IconButton
          icon="minus"
          class="roomy-only"
          label={t("zoom.out")}
          onClick={zoom(1 / ZOOM_STEP)}
        />
        <IconButton icon="plus" class="roomy-only" label={t("zoom.in")} onClick={zoom(ZOOM_STEP)} />
        <IconButton
          icon="expand"
          label={t("zoom.fit")}
          onClick={() => look.current?.((lens) => lens.fit())}
        />
      </div>
      <Readout desk={desk} />
    </div>
  );
}

/** What the next click will do, or why there is nothing to click. */
function Prompt({ desk }: { desk: Desk }): JSX.Element {
  const errand = desk.errand.value;
  const isBroken = desk.draft.now.value.sketch === null;
  return (
    <div class={isBroken ? "prompt covering" : "prompt"} role="status">
      {isBroken && <p class="note bad">{t("prompt.broken")}</p>}
      {errand && (
        <p class="note row tight">
          {t(`prompt.${errand.is}`)}
          <IconButton
            icon="close"
            class="quiet"
            label={common("cancel")}
            onClick={() => desk.cancel()}
          />
        </p>
      )}
    </div>
  );
}

function Readout({ desk }: { desk: Desk }): JSX.Element | null {
  const [sketch, at] = [desk.shown.value, desk.hover.value?.at];
  if (!sketch) return null;
  const isOnBoard = at && symbolAt(sketch, ...at);
  return <p class="readout">{isOnBoard ? at.join(", ") : `${sketch.width} × ${sketch.height}`}</p>;
}
