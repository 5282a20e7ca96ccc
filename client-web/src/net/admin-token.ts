import { signal } from "@preact/signals";
import { readForTab, writeForTab } from "../browser/storage";
import { ApiError, deadlineFor, type Request, request } from "./api";

/** The admin token, once the server has accepted it. It is forgotten when the tab closes. */
export const adminToken = signal(readForTab("token") ?? "");
adminToken.subscribe((value) => writeForTab("token", value || undefined));

/**
 * Keeps the token if the server accepts it. This small request goes before an upload, because a
 * large one that is refused may look like a broken connection. Throws an `ApiError`.
 */
export async function signIn(typed: string): Promise<void> {
  const token = typed.trim();
  try {
    await request(["admin", "rooms"], { token, signal: deadlineFor(0) });
  } catch (thrown) {
    const { status, reason } = ApiError.from(thrown);
    // Only wrong tokens are counted on this route.
    throw status === 429 ? new ApiError(status, { ...reason, args: { why: "token" } }) : thrown;
  }
  adminToken.value = token;
}

/** As `request`, with the token. If the server no longer accepts it, the admin is signed out. */
export async function adminRequest(path: string[], options?: Request): Promise<Response> {
  try {
    return await request(path, { ...options, token: adminToken.peek() });
  } catch (thrown) {
    if (ApiError.from(thrown).status === 401) adminToken.value = "";
    throw thrown;
  }
}
