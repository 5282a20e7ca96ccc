import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

type Direction = "requests" | "answers";

/** A bad network between a browser and a server. It carries HTTP and WebSockets alike. */
export class NetworkProxy {
  /** Open pages at this address instead of the server's. It has no slash at the end. */
  url = "";
  /** The milliseconds that are added to a round trip, half in each direction. */
  roundTrip = 0;

  private readonly sockets = new Set<Socket>();
  private readonly listener = createServer({ noDelay: true }, (browser) => this.accept(browser));
  private readonly gates = { requests: Promise.resolve(), answers: Promise.resolve() };
  private readonly openers: (() => void)[] = [];
  private refuses = false;

  constructor(private readonly serverUrl: string) {}

  async start() {
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.listener.address() as AddressInfo).port}`;
  }

  /** Holds back traffic, in one direction or both, and leaves the connections open. */
  stall(only?: Direction) {
    for (const direction of only ? [only] : (["requests", "answers"] as const)) {
      this.gates[direction] = new Promise((open) => this.openers.push(open));
    }
  }

  /** Breaks every connection and refuses new ones. Whatever was held back is lost. */
  disconnect() {
    this.refuses = true;
    for (const socket of this.sockets) socket.destroy();
  }

  /** Ends a `stall` or a `disconnect`. */
  restore() {
    this.refuses = false;
    for (const open of this.openers.splice(0)) open();
  }

  close() {
    this.disconnect();
    this.listener.close();
  }

  private accept(browser: Socket) {
    if (this.refuses) return void browser.destroy();
    const port = Number(new URL(this.serverUrl).port);
    const server = connect({ host: "127.0.0.1", port, noDelay: true });
    this.forward(browser, server, "requests");
    this.forward(server, browser, "answers");
  }

  private forward(from: Socket, to: Socket, direction: Direction) {
    let previous = Promise.resolve();
    const later = (deliver: () => void) => {
      const delay = new Promise((done) => setTimeout(done, this.roundTrip / 2));
      previous = Promise.all([previous, delay])
        .then(() => this.gates[direction])
        .then(deliver);
    };
    this.sockets.add(from);
    from.on("data", (chunk) => later(() => to.writable && to.write(chunk)));
    // An error is followed by "close".
    from.on("error", () => {});
    from.on("close", () => {
      this.sockets.delete(from);
      later(() => to.end());
    });
  }
}
