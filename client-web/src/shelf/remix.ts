import { navigate, url } from "../browser/router";
import type { ShelfLevel } from "../generated/server";
import { loadTexts } from "../i18n";
import { request } from "../net/api";

/**
 * Opens a copy of a level in the editor. A comment in the file names the level, and by it the server
 * credits a remix. Throws an `ApiError`.
 */
export async function openInEditor({ id }: ShelfLevel): Promise<void> {
  const [answer, { openFile }] = await Promise.all([
    request(["shelf", id, "source"]),
    import("../workshop/documents"),
    loadTexts(),
  ]);
  // The copy has a new author. Without a name, it is called by its title.
  await openFile(new File([(await answer.text()).replace(/^# author: .*\n/, "")], ""));
  navigate(url("editor"));
}
