// The server's settings, which it writes into the page.

function setting(name: string): string | undefined {
  return globalThis.document?.querySelector<HTMLMetaElement>(`meta[name="${name}"]`)?.content;
}

export const siteName = setting("application-name") ?? "Plansza";

/** Whether players may publish levels, and whether those wait for an admin. */
export const shelfMode = (setting("plansza-shelf") ?? "review") as "review" | "open" | "off";
