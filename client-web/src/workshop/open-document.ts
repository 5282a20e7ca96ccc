// The level being edited: its undo history, its copy in the browser, and its checks on the server.

import { batch, effect, type Signal, signal } from "@preact/signals";
import { isSame, type LevelDocument } from "../document/level-document";
import type { Reason } from "../generated/engine";
import type { CheckReport } from "../generated/server";
import { ApiError, type Request } from "../net/api";
import { isAboutName } from "../ui/files";
import { toast } from "../ui/toast";
import { parOf, trackPar } from "./par";
import { type Revision, sizeOf, synchronise } from "./revision";
import { newId, type StoredDocument, setLastOpen, storeDocument } from "./storage";
import { t } from "./words";

/** In milliseconds: how long after a change, and after a failure, the server is asked. */
const CHECK_DELAY = 150;
export const RETRY_DELAY = 3000;
/** The author is told of a wait once it has lasted this many milliseconds. */
export const DELAY_NOTICE = 800;
/** Typing in one field is undone as one step, unless it pauses for this many milliseconds. */
const TYPING_PAUSE = 1500;
const [MAX_UNDO_STEPS, MAX_UNDO_BYTES] = [1000, 100e6];

/** The server would refuse a name with one of these. It leaves out those that some scripts need. */
const INVISIBLE = /(?![\p{Join_Control}\p{Variation_Selector}])[\p{Cc}\p{DI}]/gu;

export class OpenDocument {
  readonly revision: Signal<Revision>;
  readonly past = signal<Revision[]>([]);
  readonly future = signal<Revision[]>([]);
  /** Counts the author's changes, undo and redo included. */
  readonly changes = signal(0);
  /** What it would be published as, as typed. Either may be empty. */
  readonly name: Signal<string>;
  readonly pack: Signal<string>;

  /** The latest errors and warnings. Unless `isChecked`, they are about an earlier revision. */
  readonly report = signal<CheckReport | undefined>(undefined);
  readonly isChecked = signal(false);
  /** The check is taking long enough to tell the author, or it has failed. */
  readonly isDelayed = signal(false);
  /** Why the name or the pack can't be used. */
  readonly nameError = signal<Reason | undefined>(undefined);
  /** Why the last request to the server failed. */
  readonly serverError = signal<Reason | undefined>(undefined);
  readonly storage = signal<"saved" | "saving" | "failed">("saved");

  readonly id: Signal<string>;
  private stamp: string;
  private typing = { field: "", until: 0 };
  private timer?: number;
  private checking?: Promise<Revision>;
  private hasUnsavedChanges = false;

  constructor({ id, stamp, name, pack, revision }: Omit<StoredDocument, "saved">) {
    [this.id, this.stamp] = [signal(id), stamp];
    [this.name, this.pack, this.revision] = [signal(name), signal(pack), signal(revision)];
    this.scheduleCheck(0);
  }

  static create(revision: Revision, name = "", pack = ""): OpenDocument {
    const doc = new OpenDocument({ id: newId(), stamp: "", name, pack, revision });
    doc.save();
    return doc;
  }

  /** The picture, unless the text is ahead of it: drawing then would undo what was just typed. */
  get drawable(): LevelDocument | undefined {
    const { level, ahead } = this.revision.value;
    return (ahead !== "text" && level) || undefined;
  }

  /** The name, or else one made from the title. */
  get fileName(): string {
    const title = this.revision.value.level?.about.title ?? "";
    const visible = title.replace(/[/\\]/g, "-").replace(INVISIBLE, "");
    return this.name.value.trim() || [...visible].slice(0, 100).join("").trim() || t("untitled");
  }

  get packName(): string {
    return this.pack.value.trim() || "default";
  }

  /** The par, if it was set for an earlier board. */
  get outdatedPar(): number | undefined {
    const { level, parSetFor } = this.revision.value;
    return parSetFor && level ? parOf(level) : undefined;
  }

  /** The author or the solver has found the par right for the board as it is now. */
  confirmPar(): void {
    this.revision.value = { ...this.revision.peek(), parSetFor: undefined };
    this.save();
    this.recheck();
  }

  /** Changes the picture. Quick changes to one `field` are one step of undo. */
  draw(level: LevelDocument, field?: string): void {
    const [{ game, text }, old] = [this.revision.peek(), this.drawable];
    if (old && !isSame(old, level)) this.push({ game, text, level, ahead: "picture" }, field);
  }

  type(text: string): void {
    const { game, level } = this.revision.peek();
    this.push({ game, text, level, ahead: "text" }, "text");
  }

  undo(): void {
    this.restore(this.past, this.future);
  }

  redo(): void {
    this.restore(this.future, this.past);
  }

  rename(part: "name" | "pack", value: string): void {
    this[part].value = value;
    this.save();
    this.recheck();
  }

  /** Checks again soon. The warnings about the next level depend on the pack, which can change. */
  recheck(): void {
    this.isChecked.value = false;
    this.scheduleCheck(CHECK_DELAY);
  }

  /** The level file, with every change in it. Throws an `ApiError`. */
  async file(): Promise<File> {
    const revision = this.revision.peek();
    const { original, text } = revision.ahead === "picture" ? await this.check() : revision;
    return new File([original ?? text], `${this.fileName}.txt`, { type: "text/plain" });
  }

  /**
   * Waits until the text, the picture and the report agree. Throws an `ApiError`, and then goes on
   * trying in the background if the failure may pass.
   */
  check(): Promise<Revision> {
    clearTimeout(this.timer);
    this.checking ??= this.catchUp().finally(() => {
      this.checking = undefined;
    });
    return this.checking;
  }

  private push(revision: Revision, field = ""): void {
    const continues = field !== "" && field === this.typing.field && Date.now() < this.typing.until;
    this.typing = { field, until: Date.now() + TYPING_PAUSE };
    const steps = Math.min(MAX_UNDO_STEPS, Math.ceil(MAX_UNDO_BYTES / (sizeOf(revision) + 1)));
    batch(() => {
      if (!continues) this.past.value = [...this.past.peek(), this.revision.peek()].slice(-steps);
      this.future.value = [];
      this.setRevision(trackPar(this.revision.peek(), revision));
    });
  }

  private restore(from: Signal<Revision[]>, to: Signal<Revision[]>): void {
    const revision = from.peek().at(-1);
    if (!revision) return;
    this.typing.field = "";
    batch(() => {
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), this.revision.peek()];
      this.setRevision(revision);
    });
  }

  private setRevision(revision: Revision): void {
    this.revision.value = revision;
    this.changes.value++;
    this.save();
    this.recheck();
  }

  private scheduleCheck(milliseconds: number): void {
    clearTimeout(this.timer);
    // `serverError` shows the failure.
    this.timer = setTimeout(() => this.check().catch(() => {}), milliseconds);
  }

  private async catchUp(): Promise<Revision> {
    const notice = setTimeout(() => (this.isDelayed.value = true), DELAY_NOTICE);
    try {
      while (!this.isChecked.peek()) await this.checkOnce();
      this.isDelayed.value = false;
      return this.revision.peek();
    } catch (thrown) {
      const { status, reason } = ApiError.from(thrown);
      [this.serverError.value, this.isDelayed.value] = [reason, true];
      if (status === 0 || status === 429 || status >= 500) this.scheduleCheck(RETRY_DELAY);
      throw thrown;
    } finally {
      clearTimeout(notice);
    }
  }

  /** If the author changes anything meanwhile, only the report is used. */
  private async checkOnce(): Promise<void> {
    const [sent, query] = [this.revision.peek(), this.query()];
    const [revision, report] = await this.synchroniseAs(sent, query);
    batch(() => {
      [this.report.value, this.serverError.value] = [report, undefined];
      if (this.revision.peek() !== sent) return;
      this.revision.value = revision === sent ? sent : trackPar(sent, revision);
      this.isChecked.value = JSON.stringify(query) === JSON.stringify(this.query());
    });
  }

  private query(): Request["query"] {
    return { name: this.fileName, pack: this.packName };
  }

  /** A bad name must not stop the picture from being drawn, so that is tried again without it. */
  private async synchroniseAs(
    revision: Revision,
    query: Request["query"],
  ): Promise<[Revision, CheckReport]> {
    try {
      const answer = await synchronise(revision, query);
      this.nameError.value = undefined;
      return answer;
    } catch (thrown) {
      const { reason } = ApiError.from(thrown);
      if (!isAboutName(reason)) throw thrown;
      this.nameError.value = reason;
      return synchronise(revision);
    }
  }

  private async save(): Promise<void> {
    this.hasUnsavedChanges = true;
    if (this.storage.peek() === "saving") return;
    this.storage.value = "saving";
    try {
      while (this.hasUnsavedChanges) {
        this.hasUnsavedChanges = false;
        const [id, stamp, saved] = [this.id.peek(), newId(), Date.now() / 1000];
        const [name, pack, revision] = [this.name.peek(), this.pack.peek(), this.revision.peek()];
        if (await storeDocument({ id, stamp, saved, name, pack, revision }, this.stamp))
          this.stamp = stamp;
        else this.fork();
      }
      this.storage.value = "saved";
    } catch {
      this.storage.value = "failed";
    }
  }

  private fork(): void {
    [this.id.value, this.hasUnsavedChanges] = [newId(), true];
    toast(t("documents.forked"));
  }
}

/** It outlives the editor's screen, so that undo still works after the author has tried the level. */
export const openDocument = signal<OpenDocument | undefined>(undefined);

effect(() => {
  const doc = openDocument.value;
  if (doc?.storage.value === "saved") setLastOpen(doc.id.value);
});

addEventListener("beforeunload", (event) => {
  if ((openDocument.peek()?.storage.peek() ?? "saved") !== "saved") event.preventDefault();
});
