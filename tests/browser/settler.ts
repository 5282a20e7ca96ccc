import type { Locator, Page } from "@playwright/test";
import { expect, expectTurn } from "./harness";
import type { Server } from "./server";

/** A level file, from rows with one character a cell, and the lines that follow them. */
export function land(rows: string[], ...lines: string[]) {
  const board = rows.map((row) => [...row].join(";"));
  return [`${rows[0].length};${rows.length}`, ...board, ...lines, ""].join("\n");
}

/** Plays Osadnik using only what is on the screen. */
export class Settler {
  readonly load: Locator;
  /** The open menu of a cell or an item. */
  readonly menu: Locator;
  readonly gold: Locator;
  /** What a screen reader has just been told. */
  readonly news: Locator;

  constructor(
    readonly page: Page,
    private readonly gesture: "click" | "tap" = "click",
  ) {
    this.load = page.getByRole("region", { name: "Load" });
    this.menu = page.locator(".popup");
    this.gold = page.locator(".gold-button");
    this.news = page.getByRole("log");
  }

  /** Publishes a level, and opens a new game on it. */
  async settle(server: Server, file: string) {
    await server.upload("land", file);
    const session = await server.newSession({ level: "land" });
    await this.page.goto(`/play/${session.id}`);
    await expectTurn(this.page, 0);
    return session;
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A row of the open menu. */
  choice(name: string) {
    return this.menu.getByRole("button", { name: new RegExp(`^${name}`) });
  }

  /** A slot of the load, or of the open menu. */
  slot(name: string, within = this.load) {
    return within.locator(".slots").getByRole("button", { name: new RegExp(`^${name}`) });
  }

  press(button: Locator) {
    return button[this.gesture]();
  }

  /** Where a cell's middle is on the page. Half a cell more is its edge. */
  placeOf(column: number, row: number) {
    return this.page.locator(".board").evaluate(
      async (canvas: HTMLCanvasElement, [column, row]) => {
        const place = () =>
          canvas
            .getContext("2d")
            .getTransform()
            .transformPoint({ x: column + 0.5, y: row + 0.5 });
        // The camera may still be gliding.
        for (let still = 0, last = place(); still < 3; last = place()) {
          await new Promise(requestAnimationFrame);
          still = last.x === place().x && last.y === place().y ? still + 1 : 0;
        }
        const { left, top } = canvas.getBoundingClientRect();
        return { x: left + place().x / devicePixelRatio, y: top + place().y / devicePixelRatio };
      },
      [column, row],
    );
  }

  async point(column: number, row: number) {
    const { x, y } = await this.placeOf(column, row);
    await (this.gesture === "tap" ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  /** Drags from one cell to another, with a finger if he taps. */
  async drag(from: [number, number], to: [number, number]) {
    const [start, end] = [await this.placeOf(...from), await this.placeOf(...to)];
    if (this.gesture === "click") {
      await this.page.mouse.move(start.x, start.y);
      await this.page.mouse.down();
      await this.page.mouse.move(end.x, end.y, { steps: 3 });
      return this.page.mouse.up();
    }
    const chromium = await this.page.context().newCDPSession(this.page);
    await chromium.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
    await chromium.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [end] });
    await chromium.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Does something that takes a turn, and waits until he has nothing left to do. */
  async work(act: () => Promise<unknown>) {
    const turn = this.page.getByTestId("turn");
    const before = await turn.innerText();
    await act();
    await expect(turn).not.toHaveText(before);
    await expect(this.page.locator(".load")).toHaveAttribute("aria-busy", "false", {
      timeout: 120_000,
    });
  }

  /** Chooses a row of the open menu, and closes the menu once that is done. */
  async choose(name: string) {
    await this.work(() => this.press(this.choice(name)));
    if (await this.menu.isVisible()) await this.page.keyboard.press("Escape");
  }

  async at(column: number, row: number, name: string) {
    await this.point(column, row);
    await this.choose(name);
  }

  async here(name: string) {
    await this.press(this.button("Here"));
    await this.choose(name);
  }

  async withItem(item: string, name: string) {
    await this.press(this.slot(item));
    await this.choose(name);
  }

  async craft(name: string) {
    await this.press(this.button("Craft"));
    await this.press(this.page.locator(".recipe").filter({ hasText: name }));
    await this.confirm();
  }

  /** Gives the order whose plan is shown. */
  confirm() {
    // Its middle is over a button of the dock, and a quick press there would count as a double tap.
    const corner = { position: { x: 10, y: 10 } };
    return this.work(() => this.page.locator(".order-sheet .primary")[this.gesture](corner));
  }

  expectAt(column: number, row: number, what = "") {
    return expect(this.page.getByText(`You are at ${column}, ${row}: ${what}`)).toBeAttached();
  }

  /** The lines of the log, latest first. */
  async log() {
    await this.page.keyboard.press("j");
    await this.button("What happened").click();
    const lines = await this.page.locator(".log li").allTextContents();
    await this.page.keyboard.press("Escape");
    return lines;
  }
}
