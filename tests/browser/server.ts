import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const REPO = join(import.meta.dirname, "../..");
export const ADMIN_TOKEN = "token-of-the-browser-tests";

const BINARY = process.env.PLANSZA_BIN ?? join(REPO, "target/debug/plansza");

/** The real binary, on a free port and a database of its own. */
export class Server {
  /** With no slash at the end. */
  url = "";
  log = "";
  private readonly folder = mkdtempSync(join(tmpdir(), "plansza-"));
  private process?: ChildProcess;

  /** After a `kill`, it comes back on the same port and database. */
  async start() {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const database = join(this.folder, "plansza.db");
    const flags = ["--listen", listen, "--database", database, "--admin-token", ADMIN_TOKEN];
    const child = spawn(BINARY, ["serve", ...flags]);
    this.process = child;
    child.stderr.on("data", (chunk) => {
      this.log += chunk;
    });
    this.url = await new Promise((resolve, reject) => {
      child.on("error", reject);
      child.on("close", () => reject(new Error(`the server stopped:\n${this.log}`)));
      createInterface(child.stdout).on("line", (line) => {
        const url = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
        if (url) resolve(url[0]);
      });
    });
  }

  async kill(signal: NodeJS.Signals = "SIGKILL") {
    const child = this.process;
    this.process = undefined;
    if (child?.exitCode === null && child.kill(signal)) await once(child, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }

  /** Changes the database of a server that has been killed. */
  sql(statement: string) {
    execFileSync("sqlite3", [join(this.folder, "plansza.db"), statement]);
  }

  /** Calls /api/PATH as the admin, and gives the answer's JSON. Throws unless it is a success. */
  async api(method: string, path: string, body?: string | Buffer | FormData | object) {
    const raw = typeof body !== "object" || body instanceof FormData || Buffer.isBuffer(body);
    const response = await fetch(`${this.url}/api/${path}`, {
      method,
      headers: {
        Authorization: `Bearer ${ADMIN_TOKEN}`,
        Connection: "close",
        ...(raw ? {} : { "Content-Type": "application/json" }),
      },
      body: raw ? (body as BodyInit) : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text ? JSON.parse(text) : undefined;
  }

  /** Publishes a level in the default pack. */
  upload(name: string, file: string | Buffer) {
    return this.api("PUT", `levels/${encodeURIComponent(name)}`, file);
  }

  /** Starts a game. Its page is `/play/${id}`. */
  newSession(body: object): Promise<{ id: string; room: string; invite: string }> {
    return this.api("POST", "sessions", body);
  }
}
