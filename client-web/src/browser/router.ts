import { signal } from "@preact/signals";

/** The server's base address, which may include a sub-path. */
const root = new URL(document.baseURI);

/** The parts of the page's path after the root, decoded. */
export const route = signal(currentRoute());

/** `parts` are the parts of the path after the screen's name. */
export type ScreenProps = { parts: string[] };

/** An address on this server: url("level", pack, name). Each part is escaped. */
export function url(...parts: (string | number)[]): string {
  return new URL(parts.map(encodeURIComponent).join("/"), root).href;
}

export function navigate(address: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  route.value = currentRoute();
  scrollTo(0, 0);
}

/** Makes every plain link to one of our pages open without a reload. */
export function followLinks(): void {
  // The page's <base> is relative, so it would change with the path. Make it absolute.
  document.querySelector("base")?.setAttribute("href", root.href);
  addEventListener("popstate", () => {
    route.value = currentRoute();
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || modified || event.defaultPrevented || link.target) return;
    if (link.hasAttribute("download") || link.href.startsWith(url("api", ""))) return;
    if (!link.href.startsWith(root.href)) return;
    event.preventDefault();
    navigate(link.href);
  });
}

function currentRoute(): string[] {
  const parts = location.pathname.slice(root.pathname.length).split("/").filter(Boolean);
  try {
    return parts.map(decodeURIComponent);
  } catch {
    return parts;
  }
}
