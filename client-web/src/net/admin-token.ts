import { signal } from "@preact/signals";
import { readForTab, writeForTab } from "../browser/storage";
import { ApiError, type Request, request } from "./api";

/** The admin token, once the server has accepted it. It is forgotten when the tab closes. */
export const adminToken = signal(readForTab("token") ?? "");
adminToken.subscribe((value) => writeForTab("token", value || undefined));

/** As `request`, with the token. If the server no longer accepts it, the admin is signed out. */
export async function adminRequest(path: string[], options?: Request): Promise<Response> {
  try {
    return await request(path, { ...options, token: adminToken.peek() });
  } catch (thrown) {
    if (ApiError.from(thrown).status === 401) adminToken.value = "";
    throw thrown;
  }
}
