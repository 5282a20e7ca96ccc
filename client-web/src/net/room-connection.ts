import { batch, signal } from "@preact/signals";
import Socket from "partysocket/ws";
import type { PlayerId, Pos, Reason } from "../generated/engine";
import { type Answer, PendingMoves } from "./pending-moves";
import { advance, finaleOf, type Moment, type View } from "./view";
import type { Frame, Ping, Route, ToClient, ToServer, Wish } from "./wire";

/** After these errors, reconnecting would either fail or take the game away from another tab. */
const FINAL = ["unknown-room", "unknown-session", "damaged-room", "replaced", "removed", "closed"];
/** The server sends something every 20 s. */
const LONGEST_SILENCE = 50_000;
const PAUSE_WHEN_TOO_FAST = 400;
/** How many moves may wait for an answer. Offline, the player can't see what they do. */
const MOST_UNANSWERED = { online: 64, offline: 3 };
const NOT_SENT: Reason = { code: "not-sent", args: {}, message: "the move was not sent" };

/** A live connection to a room: as a player if there is a session, and else as a watcher. */
export class RoomConnection {
  /** What to show. Between two levels it stays at the end of the old one, until `goOn`. */
  readonly moment = signal<Moment | undefined>(undefined);
  readonly betweenLevels = signal(false);
  readonly online = signal(false);
  /** The server's last error, until play works again. */
  readonly lastError = signal<Reason | undefined>(undefined);
  /** Why this connection has ended for good. */
  readonly ended = signal<Reason | undefined>(undefined);
  readonly ping = signal<Ping | undefined>(undefined);

  private readonly socket: Socket;
  private readonly pending = new PendingMoves((seq, move) =>
    this.send({ type: "move", seq, move }),
  );
  // crypto.randomUUID is missing over plain HTTP.
  private readonly client = crypto.getRandomValues(new Uint32Array(3)).join("-");
  private readonly previews = new Map<string, (route: Route<unknown>) => void>();
  private latest?: Moment;
  private silence?: number;
  private resending?: number;

  constructor(
    address: string,
    private readonly session?: string,
  ) {
    // The delays are random, so that a class does not come back all in the same instant.
    this.socket = new Socket(address.replace(/^http/, "ws"), null, {
      minReconnectionDelay: 250 + Math.random() * 750,
      maxReconnectionDelay: 2000 + Math.random() * 2000,
      connectionTimeout: 8000,
      maxEnqueuedMessages: 0,
    });
    this.socket.onopen = () => this.sendHello();
    this.socket.onmessage = ({ data }) => this.handleMessage(JSON.parse(data));
    this.socket.onclose = () => {
      this.online.value = false;
    };
  }

  /** The server's latest view, even while the end of the old level is still shown. */
  get latestView(): View | undefined {
    return this.latest?.view;
  }

  play(move: unknown): Promise<Answer> {
    const most = MOST_UNANSWERED[this.online.peek() ? "online" : "offline"];
    const shut = !this.latest || this.betweenLevels.peek() || this.ended.peek();
    if (shut || this.pending.size >= most) return Promise.resolve({ refusal: NOT_SENT });
    return this.pending.add(move);
  }

  /** Asks for the path of a move or a walk. If asked twice, only the last call is answered. */
  preview(wish: Wish<unknown>): Promise<Route<unknown>> {
    this.send({ type: "preview", ...wish });
    return new Promise((settle) => this.previews.set(wishKey(wish), settle));
  }

  point(at: Pos): void {
    this.send({ type: "ping", at });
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

  close(): void {
    clearTimeout(this.silence);
    clearTimeout(this.resending);
    this.socket.close();
    this.pending.discard(NOT_SENT);
  }

  private send(message: ToServer): void {
    if (this.online.peek()) this.socket.send(JSON.stringify(message));
  }

  private sendHello(): void {
    const { session, client, latest } = this;
    const hello: ToServer = session
      ? { type: "hello", session, client, reconnect: latest !== undefined }
      : { type: "hello", follow: latest?.view.me };
    this.socket.send(JSON.stringify(hello));
    this.restartSilenceTimer();
  }

  private restartSilenceTimer(): void {
    clearTimeout(this.silence);
    this.silence = setTimeout(() => this.socket.reconnect(), LONGEST_SILENCE);
  }

  private handleMessage(message: ToClient): void {
    this.restartSilenceTimer();
    switch (message.type) {
      case "view":
      case "diff":
        this.applyFrame(message);
        break;
      case "refused":
        this.pending.answered(message.ack, message.code === "duplicate" ? undefined : message);
        break;
      case "preview":
        this.previews.get(wishKey(message))?.(message);
        this.previews.delete(wishKey(message));
        break;
      case "ping":
        this.ping.value = message;
        break;
      case "error":
        this.handleError(message);
    }
  }

  private applyFrame(frame: Frame): void {
    const last = this.latest;
    const finale = finaleOf(last, frame);
    const latest = advance(last, frame);
    this.latest = latest;
    batch(() => {
      if (finale) this.betweenLevels.value = true;
      if (finale || !this.betweenLevels.peek()) this.moment.value = finale ?? latest;
      if (!this.online.peek()) {
        this.online.value = true;
        if (last?.view.level.stage !== latest.view.level.stage) this.pending.discard(NOT_SENT);
        this.pending.resume(frame.ack ?? 0);
      } else if (frame.ack != null) {
        this.pending.answered(frame.ack);
        this.lastError.value = undefined;
      }
      if (this.pending.size === 0) this.lastError.value = undefined;
    });
  }

  private handleError(error: Reason): void {
    if (FINAL.includes(error.code)) {
      this.ended.value = error;
      this.close();
    } else if (error.code === "too-fast") {
      clearTimeout(this.resending);
      this.resending = setTimeout(() => this.pending.resend(), PAUSE_WHEN_TOO_FAST);
    } else if (error.code === "unknown-move") {
      // It used up no `seq`, so those after it are numbered wrong.
      this.pending.discard(error);
    } else if (error.code !== "out-of-order") {
      this.lastError.value = error;
    }
  }
}

/** The server may write a move's keys in another order. */
function wishKey(wish: Wish<unknown>): string {
  return JSON.stringify("to" in wish ? wish.to : Object.entries(wish.move ?? {}).sort());
}
