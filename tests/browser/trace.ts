// Records, inside a page, what the player does, what is sent, and where the figure is drawn.

import type { Page } from "@playwright/test";

type Entry = { time: number; frame: number };

export type Trace = {
  /** Keys and clicks. */
  presses: Entry[];
  releases: Entry[];
  moves: Entry[];
  /** The figure's place, each time it changes. The board must show nothing else that moves. */
  figure: (Entry & { column: number; row: number })[];
  /** The latest message is a forecast with walks, which the page asks for once it is idle. */
  isIdle: boolean;
};

declare const trace: Trace;

/** Call it before the page is opened. */
export function startTracing(page: Page) {
  return page.addInitScript(() => {
    const trace: Trace = { presses: [], releases: [], moves: [], figure: [], isIdle: false };
    Object.assign(window, { trace });
    let frame = 0;
    const countFrames = () => {
      frame++;
      requestAnimationFrame(countFrames);
    };
    countFrames();
    const now = () => ({ time: performance.now(), frame });

    addEventListener("keydown", () => trace.presses.push(now()), true);
    addEventListener("click", () => trace.presses.push(now()), true);
    addEventListener("keyup", () => trace.releases.push(now()), true);

    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text: string) {
      const { type } = JSON.parse(text);
      if (type === "hello") {
        this.addEventListener("message", ({ data }) => {
          const message = JSON.parse(data);
          // Osadnik's buttons and menus ask their own questions at any time.
          if (!["plan", "choices"].includes(message.type)) trace.isIdle = "walks" in message;
        });
      }
      if (type === "move") {
        trace.moves.push(now());
        trace.isIdle = false;
      }
      send.call(this, text);
    };

    // Cells are drawn in place. Only a figure is drawn by moving the origin to its middle.
    const { translate } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.translate = function (x, y) {
      const [column, row, last] = [x - 0.5, y - 0.5, trace.figure.at(-1)];
      if (this.canvas.matches(".board") && (column !== last?.column || row !== last?.row)) {
        trace.figure.push({ ...now(), column, row });
      }
      translate.call(this, x, y);
    };
  });
}

export function readTrace(page: Page) {
  return page.evaluate(() => trace);
}

export function figureColumn(page: Page) {
  return page.evaluate(() => trace.figure.at(-1)?.column);
}

/** Waits until every move is answered, and the page knows where the next ones would lead. */
export function untilIdle(page: Page) {
  return page.waitForFunction(() => trace.isIdle && trace.figure.length > 0);
}

/** Clicks the cell in this column of the row that is in the middle of the board's canvas. */
export async function clickColumn(page: Page, column: number) {
  const board = page.locator(".board");
  const position = await board.evaluate((canvas: HTMLCanvasElement, column) => {
    const { a: size, e: left } = canvas.getContext("2d").getTransform();
    return { x: (left + (column + 0.5) * size) / devicePixelRatio, y: canvas.clientHeight / 2 };
  }, column);
  await board.click({ position });
}
