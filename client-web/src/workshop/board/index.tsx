import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { dark } from "../../browser/settings";
import { belongsToPage } from "../../controls/input";
import { symbolAt } from "../../document/level-document";
import { t as common } from "../../i18n";
import { IconButton } from "../../ui/icon";
import type { EditorState } from "../editor-state";
import { t } from "../words";
import { boardKey, listenToPointers, shortcut, ZOOM_STEP } from "./input";
import { Prompts } from "./prompts";
import { Renderer } from "./renderer";
import { Viewport } from "./viewport";

/** The canvas that the author draws on. It is repainted only when something has changed. */
export function Board({ editor }: { editor: EditorState }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const changeView = useRef<(change: (viewport: Viewport) => void) => void>(null);
  const help = useId();

  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element) return;
    const viewport = new Viewport(element);
    const renderer = new Renderer(element, editor, viewport);
    let frame: number | undefined;
    function redraw(): void {
      frame ??= requestAnimationFrame(() => {
        frame = undefined;
        const level = editor.shown.peek();
        if (level && renderer.draw(level)) redraw();
      });
    }
    changeView.current = (change) => {
      change(viewport);
      redraw();
    };
    function keydown(event: KeyboardEvent): void {
      const action = belongsToPage(event) ? undefined : shortcut(event, editor, viewport);
      if (!action) return;
      event.preventDefault();
      changeView.current?.(action);
    }

    const { shown, cursor, hover, selection, pendingClick, tool, brush, doc } = editor;
    const watched = [shown, cursor, hover, selection, pendingClick, tool, brush, doc.report, dark];
    const stops = [
      ...watched.map((signal) => signal.subscribe(redraw)),
      listenToPointers(element, editor, viewport, redraw),
      effect(() => {
        const at = editor.scrollTarget.value?.at;
        if (at) changeView.current?.((viewport) => viewport.reveal(at));
      }),
      // After choosing "Paste" or a new target with the keyboard, the next keys go to the board.
      pendingClick.subscribe(
        (pendingClick) => pendingClick && element.focus({ preventScroll: true }),
      ),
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
  }, [editor]);

  const zoom = (factor: number) => (): void =>
    changeView.current?.((viewport) => viewport.zoomBy(factor));
  return (
    <div class="editor-board">
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes the arrow keys itself */}
      <canvas
        ref={canvas}
        class={editor.tool.value}
        role="application"
        tabIndex={0}
        aria-label={common("play.board")}
        aria-describedby={help}
        onKeyDown={(event) => boardKey(event, editor)}
      />
      <p id={help} class="visually-hidden">
        {t("help.keys")}
      </p>
      <Prompts editor={editor} />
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
          onClick={() => changeView.current?.((viewport) => viewport.fit())}
        />
      </div>
      <Readout editor={editor} />
    </div>
  );
}

function Readout({ editor }: { editor: EditorState }): JSX.Element | null {
  const [level, at] = [editor.shown.value, editor.hover.value?.at];
  if (!level) return null;
  const isOnBoard = at && symbolAt(level, ...at);
  return <p class="readout">{isOnBoard ? at.join(", ") : `${level.width} × ${level.height}`}</p>;
}
