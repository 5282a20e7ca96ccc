import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { ApiError, type Request, request } from "../net/api";
import { t } from "./words";

const KEY = "plansza.token";

/** The admin token, once the server has taken it. It is forgotten when the tab closes. */
export const token = signal(inTab((storage) => storage.getItem(KEY)) ?? "");
token.subscribe((value) =>
  inTab((storage) => (value ? storage.setItem(KEY, value) : storage.removeItem(KEY))),
);

/** Where storage is forbidden, a reload asks for the token again. */
function inTab<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

/** As `request`, with the token. If that is no longer good, the admin is signed out. */
export async function asAdmin(path: string[], asked?: Request): Promise<Response> {
  try {
    return await request(path, { ...asked, token: token.peek() });
  } catch (thrown) {
    if (ApiError.from(thrown).status === 401) token.value = "";
    throw thrown;
  }
}

type Props = { value: string; onValue: (value: string) => void };

export function TokenField({ value, onValue }: Props): JSX.Element {
  return (
    <label class="field">
      {t("token")}
      <input
        type="password"
        required
        pattern="[ -~]*"
        autocomplete="current-password"
        value={value}
        onInput={({ currentTarget }) => onValue(currentTarget.value)}
      />
      <small>{t("token-means")}</small>
    </label>
  );
}
