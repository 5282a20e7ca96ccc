import { expect, test } from "./harness";
import { type Browser, inFirefox, inWebKit } from "./other-browsers";
import { lineOf } from "./zbieracz";

const KEYS = { l: "a", r: "d", u: "w", L: "q", R: "e", ".": "s" };

/** A player who has the few abilities that both browsers' protocols share. */
class Player {
  constructor(private readonly browser: Browser) {}

  async open(url: string) {
    await this.browser.goto(url);
    await this.inPage(() => {
      const note = (error: unknown) => document.body.setAttribute("data-error", String(error));
      addEventListener("error", ({ message }) => note(message));
      addEventListener("unhandledrejection", ({ reason }) => note(reason));
    });
  }

  press(value: string) {
    const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return this.browser.perform([{ type: "key", id: "keyboard", actions }]);
  }

  async click(selector: string) {
    await this.expectText(selector).not.toBe("");
    const box = await this.inPage((selector) => {
      document.querySelector(selector).scrollIntoView({ block: "center", behavior: "instant" });
      return JSON.stringify(document.querySelector(selector).getBoundingClientRect());
    }, selector);
    const { x, y } = JSON.parse(String(box));
    const move = { type: "pointerMove", x: Math.round(x + 20), y: Math.round(y + 20) };
    const actions = [move, ...["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }))];
    await this.browser.perform([{ type: "pointer", id: "mouse", actions }]);
  }

  expectText(selector: string) {
    const textOf = (selector: string) => document.querySelector(selector)?.textContent ?? "";
    return expect.poll(() => this.inPage(textOf, selector), selector);
  }

  expectTurn(turn: number) {
    return this.expectText("[data-testid=turn]").toBe(String(turn));
  }

  /** Expects that the board has been drawn, and that no script has thrown. */
  async expectAllWell() {
    const colours = () => {
      const board = document.querySelector<HTMLCanvasElement>(".board");
      const { data } = board.getContext("2d").getImageData(0, 0, board.width, board.height);
      return new Set(new Uint32Array(data.buffer)).size;
    };
    await expect.poll(() => this.inPage(colours)).toBeGreaterThan(50);
    expect(await this.inPage(() => document.body.dataset.error ?? "")).toBe("");
  }

  private inPage(run: (argument: string) => unknown, argument = "") {
    return this.browser.evaluate(`(${run})(${JSON.stringify(argument)})`);
  }
}

for (const [name, inBrowser] of Object.entries({ Firefox: inFirefox, WebKit: inWebKit })) {
  test(`both games are played in ${name}`, async ({ server }) => {
    test.slow();
    const { id } = await server.newSession({ pack: "osadnik", level: "01-first-fence" });
    await inBrowser(async (browser) => {
      const player = new Player(browser);
      await player.open(server.url);
      await player.click(".hero form button[type=submit]:enabled");
      for (const [turn, letter] of [...lineOf("01-first-steps")].entries()) {
        await player.expectTurn(turn);
        await player.press(KEYS[letter]);
      }
      await player.expectText("dialog h2").toBe("Level won!");
      await player.expectAllWell();

      await player.open(`${server.url}/play/${id}`);
      await player.expectTurn(0);
      await player.press("e");
      await player.click(".choice");
      await player.expectText(".load").toContain("2 / 35");
      await player.press("d");
      await player.expectTurn(2);
      await player.expectAllWell();
    });
  });
}
