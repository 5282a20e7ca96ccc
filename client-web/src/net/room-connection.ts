import { batch, signal } from "@preact/signals";
import type Socket from "partysocket/ws";
import type { PlayerId, Pos, Reason, Walks } from "../generated/engine";
import type { Phrase } from "../generated/protocol";
import { type Answer, MOST_IN_FLIGHT, type MoveRequest, PendingMoves } from "./pending-moves";
import { isOrder, moveKey, movesOfWalk, Predictor } from "./predictor";
import { type Question, Questions, type Reply } from "./questions";
import { ownReason } from "./reason";
import { reconnectingSocket } from "./reconnecting-socket";
import { Timers } from "./timers";
import { advance, finaleOf, type Moment, type View } from "./view";
import type { Frame, Ping, Route, Said, ToClient, ToServer, Wish } from "./wire";

/** After these errors, reconnecting would either fail or take the game away from another tab. */
const FINAL = [
  "unknown-room",
  "unknown-session",
  "damaged-room",
  "replaced",
  "removed",
  "left",
  "closed",
  "banned",
  "solve-it-first",
];
/** In milliseconds. */
const WAIT = {
  /** For an answer, a preview or a tick of the clock, before the player is told that he is offline. */
  answer: 2500,
  /** After that, before the socket is replaced. */
  stalled: 5000,
  /** For any message at all. The server sends something every 20 s. */
  pulse: 50_000,
  /** Before resending, after `too-fast`. */
  resend: 400,
  /** After a change to the board, before an idle player's forecast is renewed. */
  forecast: 250,
  /** Between two requests for a forecast. Without it, very fast typing would get `too-fast`. */
  betweenForecasts: 60,
  /** Between two checks that the line is alive, while the server searches for a hint. */
  duringHint: 500,
};
/** How far a player may type ahead while answers are coming. */
const MOST_PENDING = 64;

const NOT_SENT = ownReason("not-sent");
const STALE = ownReason("stale");
export const DROPPED = ownReason("dropped");

/** A live connection to a room: as a player if there is a session, and else as a watcher. */
export class RoomConnection {
  /** What to show. Between two levels it stays at the end of the old one, until `goOn`. */
  readonly moment = signal<Moment | undefined>(undefined);
  readonly betweenLevels = signal(false);
  /** The socket is open, and no answer is overdue. */
  readonly online = signal(false);
  /** The server's last error, until play works again. */
  readonly lastError = signal<Reason | undefined>(undefined);
  /** Why this connection has ended for good. */
  readonly ended = signal<Reason | undefined>(undefined);
  readonly ping = signal<Ping | undefined>(undefined);
  readonly said = signal<Said | undefined>(undefined);
  readonly predictor = new Predictor(() => this.pending.inFlight);

  private readonly socket: Socket;
  private readonly pending: PendingMoves = new PendingMoves((seq, request) =>
    this.sendMove(seq, request),
  );
  // crypto.randomUUID is missing over plain HTTP.
  private readonly client = crypto.getRandomValues(new Uint32Array(3)).join("-");
  private readonly previews = new Map<string, (route?: Route<unknown>) => void>();
  private readonly questions = new Questions();
  private readonly timers = new Timers<"silence" | "resend" | "forecast" | "hint">();
  private readonly listeners: (() => void)[] = [];
  private latest?: Moment;
  /** The walks from where the player stands. They are forgotten when he moves or a cell changes. */
  private walks?: Walks<unknown>;
  private lastForecastAt = -Infinity;
  /** The present socket has had its first view. */
  private isOpen = false;

  constructor(
    readonly address: string,
    private readonly session?: string,
    /** For a watcher: any session of his own. */
    private readonly ownSession?: string,
  ) {
    this.socket = reconnectingSocket(address);
    this.socket.onopen = () => this.sendHello();
    this.socket.onmessage = ({ data }) => batch(() => this.handleMessage(JSON.parse(data)));
    this.socket.onclose = () => {
      this.isOpen = false;
      this.goOffline();
    };
  }

  /** The server's latest view, even while the end of the old level is still shown. */
  get latestView(): View | undefined {
    return this.latest?.view;
  }

  get hasUnansweredMoves(): boolean {
    return this.pending.size > 0;
  }

  /** `continues` marks every move of a run but the first. The server refuses it after a stop. */
  play(move: unknown, continues = false): Promise<Answer> {
    const { latest, pending } = this;
    if (!latest || this.betweenLevels.peek() || this.ended.peek()) {
      return Promise.resolve({ refusal: NOT_SENT });
    }
    // A hint can take seconds, and keys that are pressed meanwhile must not pile up.
    const mayQueue = this.online.peek() && !pending.inFlight.includes("hint");
    if (pending.size >= (mayQueue ? MOST_PENDING : MOST_IN_FLIGHT)) {
      return Promise.resolve({ refusal: this.online.peek() ? NOT_SENT : DROPPED });
    }
    const wasWaiting = this.isWaiting;
    const answer = pending.add({
      move,
      round: latest.view.round,
      continues: continues || undefined,
    });
    this.walks = undefined;
    this.timers.clear("forecast");
    if (!wasWaiting && this.online.peek()) this.watchForSilence();
    this.predictor.update();
    return answer;
  }

  /**
   * Whether a run may send this move now. It may go ahead of an answer only if it can be shown,
   * or if the server picks it.
   */
  isReadyFor(move: unknown): boolean {
    const { size } = this.pending;
    return size === 0 || (size < MOST_IN_FLIGHT && (isOrder(move) || this.predictor.covers(move)));
  }

  /** Resolves after the next message, or when the connection is closed. */
  nextMessage(): Promise<void> {
    return new Promise((resolve) => this.listeners.push(resolve));
  }

  /** Asks for the path of a move or a walk. Gives nothing if offline, or if asked again meanwhile. */
  preview(wish: Wish<unknown>): Promise<Route<unknown> | undefined> {
    if (!this.online.peek()) return Promise.resolve(undefined);
    return new Promise((settle) => {
      const wasWaiting = this.isWaiting;
      this.previews.get(wishKey(wish))?.();
      this.previews.set(wishKey(wish), settle);
      this.send({ type: "preview", ...wish });
      if (!wasWaiting) this.watchForSilence();
    });
  }

  /** Asks about an order. Gives nothing if offline. */
  ask<Asked extends Question>(question: Asked): Promise<Reply<Asked> | undefined> {
    if (!this.online.peek()) return Promise.resolve(undefined);
    const wasWaiting = this.isWaiting;
    const reply = this.questions.add(question);
    this.send(question);
    if (!wasWaiting) this.watchForSilence();
    return reply as Promise<Reply<Asked> | undefined>;
  }

  /** The moves of the walk to a cell, if the server has told them already. */
  knownWalk(to: Pos): unknown[] {
    return this.walks && this.latest ? movesOfWalk(this.walks, this.latest.view, to) : [];
  }

  point(at: Pos): void {
    this.send({ type: "ping", at });
  }

  say(phrase: Phrase): void {
    this.send({ type: "say", phrase });
  }

  follow(player: PlayerId): void {
    this.send({ type: "follow", player });
  }

  /** Ends the pause between two levels. */
  goOn(): void {
    batch(() => {
      this.betweenLevels.value = false;
      if (this.latest) this.moment.value = { view: this.latest.view, events: [] };
    });
  }

  /** Closes the connection for good, and tells why. */
  end(reason: Reason): void {
    this.ended.value = reason;
    this.close();
  }

  close(): void {
    this.pending.discard(NOT_SENT);
    this.socket.close();
    this.timers.clearAll();
    this.notifyListeners();
  }

  /** The server has yet to answer something. */
  private get isWaiting(): boolean {
    return this.pending.size > 0 || this.previews.size > 0 || this.questions.size > 0;
  }

  private send(message: ToServer): void {
    if (this.isOpen) this.socket.send(JSON.stringify(message));
  }

  private sendHello(): void {
    const { session, client, latest } = this;
    const hello: ToServer = session
      ? { type: "hello", session, client, reconnect: latest !== undefined, changes: true }
      : { type: "hello", follow: latest?.view.me, own_session: this.ownSession, changes: true };
    this.socket.send(JSON.stringify(hello));
    this.timers.set("silence", WAIT.pulse, () => this.socket.reconnect());
  }

  private sendMove(seq: number, request: MoveRequest): void {
    this.send({ type: "move", seq, ...request });
    if (isOrder(request.move)) return;
    if (performance.now() - this.lastForecastAt >= WAIT.betweenForecasts) this.askForForecast();
  }

  /** A server of the first release makes no forecasts. Its views have no `round`. */
  private askForForecast(walks?: true): void {
    if (this.session && this.latest?.view.round !== undefined) {
      this.lastForecastAt = performance.now();
      this.send({ type: "forecast", walks });
    }
  }

  private handleMessage(message: ToClient): void {
    // A line may lose only what the player sends. So while a move waits, only an answer shows
    // that the line works. A hint takes long to answer, and then a forecast shows it too.
    const [oldest] = this.pending.inFlight;
    const showsLineWorks =
      oldest === undefined ||
      "ack" in message ||
      (oldest === "hint" && message.type === "forecast");
    switch (message.type) {
      case "view":
      case "diff":
        this.applyFrame(message);
        break;
      case "refused":
        this.handleRefusal(message);
        break;
      case "forecast":
        this.predictor.setForecast(message);
        if (message.walks && this.pending.size === 0) this.walks = message.walks;
        break;
      case "preview":
        this.previews.get(wishKey(message))?.(message);
        this.previews.delete(wishKey(message));
        break;
      case "plan":
      case "choices":
        this.questions.answered(message);
        break;
      case "ping":
        this.ping.value = message;
        break;
      case "said":
        this.said.value = message;
        break;
      case "error":
        this.handleError(message);
    }
    if (this.isOpen && showsLineWorks) {
      this.online.value = true;
      this.watchForSilence();
    }
    this.notifyListeners();
  }

  private applyFrame(frame: Frame): void {
    const last = this.latest;
    const finale = finaleOf(last, frame);
    const latest = advance(last, frame);
    const [prediction] = this.predictor.predictions.peek();
    this.latest = latest;
    if (latest.view.round !== last?.view.round) this.pending.dropQueued(STALE);

    let isAnswer = false;
    if (!this.isOpen) {
      this.isOpen = true;
      this.pending.resume(frame.ack ?? 0);
    } else if (frame.ack != null) {
      isAnswer = this.pending.answered(frame.ack);
    }
    if (isAnswer || this.pending.size === 0) this.lastError.value = undefined;
    this.predictor.advance(latest, isAnswer);

    if (finale) this.betweenLevels.value = true;
    if (finale || !this.betweenLevels.peek()) {
      this.moment.value = { ...(finale ?? latest), prediction: isAnswer ? prediction : undefined };
    }
    if (!latest.before || isAnswer || frame.cells || "block" in frame || frame.you)
      this.walks = undefined;
    if (!this.walks || frame.events) this.renewForecast(latest.before ? WAIT.forecast : 0);
  }

  private handleRefusal(refusal: Reason & { ack: number }): void {
    // A `duplicate` was made when it was first sent.
    if (!this.pending.answered(refusal.ack, refusal.code === "duplicate" ? undefined : refusal)) {
      return;
    }
    this.predictor.refused();
    this.renewForecast(WAIT.forecast);
  }

  /** Asks for a forecast with walks, ready for the next click, unless the player is moving. */
  private renewForecast(delay: number): void {
    if (this.pending.size > 0 || this.timers.has("forecast")) return;
    this.timers.set("forecast", delay, () => this.askForForecast(true));
  }

  private handleError(error: Reason): void {
    // An error does not say which message it answers.
    this.dropPreviews();
    if (FINAL.includes(error.code)) {
      this.end(error);
    } else if (error.code === "too-fast") {
      this.timers.set("resend", WAIT.resend, () => this.pending.resend());
    } else if (error.code === "unknown-move") {
      // That move used up no `seq`, so the moves after it have wrong numbers.
      this.pending.discard(error);
      this.predictor.withdraw();
      this.watchForSilence();
    } else if (error.code !== "out-of-order") {
      this.lastError.value = error;
    }
  }

  /** A dead line leaves a socket open, so only silence shows it. */
  private watchForSilence(): void {
    const view = this.latest?.view;
    const ticks = view?.clock === "realtime" && view.status === "playing" && !view.paused;
    const reconnect = (): void => this.socket.reconnect();
    if (this.pending.inFlight[0] === "hint") {
      this.timers.set("hint", WAIT.duringHint, () => this.askForForecast());
    }
    if (ticks || this.isWaiting) {
      this.timers.set("silence", WAIT.answer, () => {
        this.goOffline();
        this.timers.set("silence", WAIT.stalled, reconnect);
      });
    } else {
      this.timers.set("silence", WAIT.pulse, reconnect);
    }
  }

  private goOffline(): void {
    this.timers.clear("silence");
    this.pending.dropQueued(DROPPED);
    this.dropPreviews();
    this.walks = undefined;
    batch(() => {
      this.online.value = false;
      this.predictor.withdraw();
    });
  }

  private dropPreviews(): void {
    for (const settle of this.previews.values()) settle();
    this.previews.clear();
    this.questions.dropAll();
  }

  private notifyListeners(): void {
    for (const listener of this.listeners.splice(0)) listener();
  }
}

function wishKey(wish: Wish<unknown>): string {
  return "to" in wish ? wish.to.join() : moveKey(wish.move);
}
