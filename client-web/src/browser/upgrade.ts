/**
 * Reloads the page when one of its scripts can't be loaded because the server has been upgraded.
 * A new release has new file names, so its front page no longer names the script that runs here.
 */
export function reloadAfterUpgrade(): void {
  const script = document.querySelector("script[type=module]")?.getAttribute("src");
  let isReloading = false;
  addEventListener("vite:preloadError", async () => {
    const response = await fetch(document.baseURI, { cache: "no-store" }).catch(() => undefined);
    const page = response?.ok ? await response.text().catch(() => "") : "";
    // A network's sign-in page is no new release.
    const isUpgraded = script && page.includes('<div id="app">') && !page.includes(script);
    // Several scripts may fail together.
    if (!isUpgraded || isReloading) return;
    isReloading = true;
    location.reload();
  });
}
