// One level being edited. Its text and its picture are kept in step by the server, which alone
// can read and write the file format.

import { batch, type Signal, signal } from "@preact/signals";
import type { Reason, Sketch } from "../generated/engine";
import type { CheckReport, Drawing, GameKind, Redrawn, Sketched } from "../generated/server";
import { ApiError, api, type Request } from "../net/api";
import { toast } from "../ui/toast";
import { type Kept, keepDraft, markLatest, newId, type Step } from "./drawer";
import { isSame } from "./edit";
import { t } from "./words";

/** In milliseconds: the pause after a change before the server is asked, and after a failure. */
const [SETTLE, RETRY] = [150, 3000];
/** Typing in one field is undone as one step, up to a pause of this many milliseconds. */
const BURST = 1500;
const [MOST_STEPS, MOST_HISTORY_CHARACTERS] = [1000, 100e6];

export class Draft {
  readonly now: Signal<Step>;
  readonly past = signal<Step[]>([]);
  readonly future = signal<Step[]>([]);
  /** What it would be published as. Either may be empty. */
  readonly name: Signal<string>;
  readonly pack: Signal<string>;

  /** The server's latest findings, which may trail the last change by a moment. */
  readonly report = signal<CheckReport | undefined>(undefined);
  /** The step that `report` is about. */
  readonly checked = signal<Step | undefined>(undefined);
  /** Why the name or the pack won't do. */
  readonly misnamed = signal<Reason | undefined>(undefined);
  /** Why the server has not answered. */
  readonly trouble = signal<Reason | undefined>(undefined);
  readonly storage = signal<"saved" | "saving" | "failed">("saved");

  id: string;
  private stamp: string;
  private burst = { field: "", until: 0 };
  private timer?: number;
  private asking?: Promise<Step>;
  private isDirty = false;

  constructor({ id, stamp, name, pack, step }: Omit<Kept, "saved">) {
    [this.id, this.stamp] = [id, stamp];
    [this.name, this.pack, this.now] = [signal(name), signal(pack), signal(step)];
    markLatest(id);
    this.checkIn(0);
  }

  static of(step: Step, name = "", pack = ""): Draft {
    const draft = new Draft({ id: newId(), stamp: "", name, pack, step });
    draft.save();
    return draft;
  }

  static drawn(game: GameKind, sketch: Sketch): Draft {
    return Draft.of({ game, sketch, text: "", ahead: "picture" });
  }

  /** Throws an `ApiError`. */
  static async opened(file: File, pack?: string): Promise<Draft> {
    const { game, text, sketch } = await api<Sketched>(["sketch"], { body: file });
    const step = { game: game ?? "zbieracz", text, sketch, original: await file.arrayBuffer() };
    return Draft.of(step, file.name.replace(/\.txt$/i, ""), pack);
  }

  /** The picture, unless drawing on it would undo what was just typed. */
  get drawable(): Sketch | undefined {
    const { sketch, ahead } = this.now.value;
    return (ahead !== "text" && sketch) || undefined;
  }

  /** The name, or else one made of the title. */
  get fileName(): string {
    const title = this.now.value.sketch?.about.title?.replace(/[/\\]/g, "-").slice(0, 100).trim();
    return this.name.value.trim() || title || t("untitled");
  }

  /** Changes the picture. Quick changes to one `field` are one step of undo. */
  draw(sketch: Sketch, field?: string): void {
    const [{ game, text }, old] = [this.now.peek(), this.drawable];
    if (old && !isSame(old, sketch)) this.push({ game, text, sketch, ahead: "picture" }, field);
  }

  type(text: string): void {
    const { game, sketch } = this.now.peek();
    this.push({ game, text, sketch, ahead: "text" }, "text");
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  rename(part: "name" | "pack", value: string): void {
    this[part].value = value;
    this.save();
    this.recheck();
  }

  /** For when the pack has changed, on which the warnings about the next level depend. */
  recheck(): void {
    this.checked.value = undefined;
    this.checkIn(SETTLE);
  }

  /** The level file, with every change in it. Throws an `ApiError`. */
  async file(): Promise<File> {
    const now = this.now.peek();
    const { original, text } = now.ahead === "picture" ? await this.check() : now;
    return new File([original ?? text], `${this.fileName}.txt`, { type: "text/plain" });
  }

  /** Waits until the text, the picture and the report agree. Throws an `ApiError`. */
  check(): Promise<Step> {
    clearTimeout(this.timer);
    this.asking ??= this.catchUp().finally(() => {
      this.asking = undefined;
    });
    return this.asking;
  }

  private push(step: Step, field = ""): void {
    const goesOn = field !== "" && field === this.burst.field && Date.now() < this.burst.until;
    this.burst = { field, until: Date.now() + BURST };
    const size = step.text.length + (step.sketch?.cells.length ?? 0);
    const most = Math.min(MOST_STEPS, Math.ceil(MOST_HISTORY_CHARACTERS / (size + 1)));
    batch(() => {
      if (!goesOn) this.past.value = [...this.past.peek(), this.now.peek()].slice(-most);
      this.future.value = [];
      this.become(step);
    });
  }

  private travel(from: Signal<Step[]>, to: Signal<Step[]>): void {
    const step = from.peek().at(-1);
    if (!step) return;
    this.burst.field = "";
    batch(() => {
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), this.now.peek()];
      this.become(step);
    });
  }

  private become(step: Step): void {
    this.now.value = step;
    this.save();
    this.checkIn(SETTLE);
  }

  private checkIn(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.check().catch((thrown) => {
        const { status, reason } = ApiError.from(thrown);
        this.trouble.value = reason;
        if (status === 0 || status === 429 || status >= 500) this.checkIn(RETRY);
      });
    }, milliseconds);
  }

  private async catchUp(): Promise<Step> {
    while (this.checked.peek() !== this.now.peek()) {
      const [asked, query] = [this.now.peek(), this.query()];
      const [step, report] = await this.askAs(asked, query);
      batch(() => {
        [this.report.value, this.trouble.value] = [report, undefined];
        if (this.now.peek() !== asked) return;
        this.now.value = step;
        if (JSON.stringify(query) === JSON.stringify(this.query())) this.checked.value = step;
      });
    }
    return this.now.peek();
  }

  private query(): Request["query"] {
    return { name: this.fileName, pack: this.pack.peek().trim() || undefined };
  }

  /** A bad name must not stop the picture from being drawn. */
  private async askAs(step: Step, query: Request["query"]): Promise<[Step, CheckReport]> {
    try {
      const answer = await ask(step, query);
      this.misnamed.value = undefined;
      return answer;
    } catch (thrown) {
      const { reason } = ApiError.from(thrown);
      if (!["bad-name", "name-is-path"].includes(reason.code)) throw thrown;
      this.misnamed.value = reason;
      return ask(step);
    }
  }

  private async save(): Promise<void> {
    this.isDirty = true;
    if (this.storage.peek() === "saving") return;
    this.storage.value = "saving";
    try {
      while (this.isDirty) {
        this.isDirty = false;
        const [name, pack, step] = [this.name.peek(), this.pack.peek(), this.now.peek()];
        const kept = { id: this.id, stamp: newId(), saved: Date.now() / 1000, name, pack, step };
        if (await keepDraft(kept, this.stamp)) this.stamp = kept.stamp;
        else this.fork();
      }
      markLatest(this.id);
      this.storage.value = "saved";
    } catch {
      this.storage.value = "failed";
    }
  }

  private fork(): void {
    [this.id, this.isDirty] = [newId(), true];
    toast(t("drafts.forked"));
  }
}

/** Has the server bring the one that is behind up to date, and check the result. */
async function ask(step: Step, query?: Request["query"]): Promise<[Step, CheckReport]> {
  const { game, text, sketch, ahead, original } = step;
  if (ahead === "picture" && sketch) {
    const json: Drawing = { game, text, sketch };
    const answer = await api<Redrawn>(["redraw"], { json, query });
    return [{ game, sketch, text: answer.text }, answer];
  }
  if (ahead === "text") {
    const answer = await api<Sketched>(["sketch"], { body: text, query });
    return [{ game: answer.game ?? game, text, sketch: answer.sketch }, answer];
  }
  return [step, await api<CheckReport>(["check"], { body: original ?? text, query })];
}

/** The open draft. It outlives the editor's screen, so undo still works after a try. */
export const current = signal<Draft | undefined>(undefined);

addEventListener("beforeunload", (event) => {
  if ((current.peek()?.storage.peek() ?? "saved") !== "saved") event.preventDefault();
});
