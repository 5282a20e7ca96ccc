import { url } from "../browser/router";
import type { Reason } from "../generated/engine";
import type { ErrorBody } from "../generated/server";
import { loadTexts } from "../i18n";

/** A request that the server refused, or that never reached it (status 0). */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly reason: Reason & Partial<ErrorBody>,
  ) {
    super(reason.message);
  }

  /** Turns anything that was thrown into an error that can be shown to the player. */
  static from(thrown: unknown): ApiError {
    if (thrown instanceof ApiError) return thrown;
    return new ApiError(0, { code: "unreachable", args: {}, message: String(thrown) });
  }
}

export type Request = {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  query?: Record<string, string | number | boolean | null | undefined>;
  json?: unknown;
  body?: BodyInit;
  /** The admin token, or a profile's key. Without one, the cookie says who asks. */
  token?: string;
  signal?: AbortSignal;
};

/** Calls /api/PATH, by POST if there is a body. Throws an `ApiError` unless all went well. */
export async function request(path: (string | number)[], asked: Request = {}): Promise<Response> {
  const address = new URL(url("api", ...path));
  for (const [key, value] of Object.entries(asked.query ?? {})) {
    if (value != null) address.searchParams.set(key, String(value));
  }
  // Only a page of this server can add this header. It also says whether the cookie may be `Secure`.
  const headers: Record<string, string> = { "Plansza-Page": address.protocol };
  if (asked.json !== undefined) headers["Content-Type"] = "application/json";
  if (asked.token !== undefined) headers.Authorization = `Bearer ${asHeader(asked.token)}`;
  const body = asked.json === undefined ? asked.body : JSON.stringify(asked.json);
  const method = asked.method ?? (body === undefined ? "GET" : "POST");

  const response = await fetch(address, { method, headers, body, signal: asked.signal }).catch(
    (thrown: unknown) => Promise.reject(ApiError.from(thrown)),
  );
  if (response.ok) return response;
  const { status } = response;
  // A proxy in front of the server has error pages of its own.
  const isOurs = response.headers.get("Content-Type")?.includes("problem+json");
  // What is wrong with a file is told in the words of its game.
  if (status === 422) await loadTexts().catch(() => {});
  const bare = { code: "http-status", args: { status }, message: `HTTP ${status}` };
  throw new ApiError(status, isOurs ? await response.json() : bare);
}

/** A header holds bytes, and `fetch` would report any other letter as a network failure. */
function asHeader(text: string): string {
  return String.fromCharCode(...new TextEncoder().encode(text));
}

/** As `request`, for a route that answers with JSON. */
export async function api<T>(path: (string | number)[], asked?: Request): Promise<T> {
  return (await request(path, asked)).json();
}

/** The multipart body of the routes that take many level files. */
export function formOf(files: File[]): FormData {
  const form = new FormData();
  for (const file of files) form.append("file", file, file.name);
  return form;
}

/** Gives up on a request of this size after 15 seconds, plus the time that 20 KB/s would need. */
export function deadlineFor(bytes: number): AbortSignal {
  return AbortSignal.timeout(15_000 + Math.ceil(bytes / 20));
}
