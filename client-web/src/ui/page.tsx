import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { url } from "../browser/router";
import { dark, switchTheme } from "../browser/settings";
import { siteName } from "../browser/site";
import { chooseLanguage, language, t, translateReason } from "../i18n";
import { Icon, IconButton } from "./icon";
import { type Loaded, toastFailure } from "./load";

type Props = {
  /** For the browser's tab. The children must include the <h1>. */
  title?: string;
  /** Takes the whole screen, with no margin and no footer. */
  full?: boolean;
  children?: ComponentChildren;
};

/** The frame of every screen but a game's. */
export function Page({ title, full, children }: Props): JSX.Element {
  useTitle(title);
  return (
    <div class={full ? "page full" : "page"}>
      <header class="bar">
        <Logo />
        <span class="grow" />
        <a class="button quiet" href={url("editor")} aria-label={t("page.editor")}>
          <Icon name="pencil" />
          <span class="wide-only">{t("page.editor")}</span>
        </a>
        <a
          class="button quiet square"
          href={url("me")}
          aria-label={t("me.title")}
          title={t("me.title")}
        >
          <Icon name="person" />
        </a>
        <Preferences />
      </header>
      <main>{children}</main>
      {!full && (
        <footer class="row">
          <span class="grow">{t("page.promise", { site: siteName })}</span>
          <a href={url("editor")}>{t("page.editor")}</a>
          <a href={url("privacy")}>{t("page.privacy")}</a>
          <a href={url("admin")}>{t("page.admin")}</a>
          <a href={url("api", "openapi.json")}>API</a>
        </footer>
      )}
    </div>
  );
}

export function useTitle(title?: string): void {
  useEffect(() => {
    document.title = title ? `${title} · ${siteName}` : siteName;
  }, [title]);
}

export function Logo(): JSX.Element {
  return (
    <a class="logo" href={url()} aria-label={t("page.home")}>
      <img src={url("icon.svg")} alt="" width={34} height={34} />
      <span>{siteName}</span>
    </a>
  );
}

/** The switches for language and theme. */
export function Preferences(): JSX.Element {
  const [other, name] =
    language.value === "en" ? (["pl", "Polski"] as const) : (["en", "English"] as const);
  return (
    <>
      <button
        type="button"
        class="quiet"
        lang={other}
        onClick={() => toastFailure(chooseLanguage(other))}
      >
        {name}
      </button>
      <IconButton
        class="quiet"
        icon={dark.value ? "sun" : "moon"}
        label={t(dark.value ? "page.light" : "page.dark")}
        onClick={switchTheme}
      />
    </>
  );
}

/** A page that says why the player can't go on, with a link to the front page. */
export function DeadEnd({ title, children }: Props & { title: string }): JSX.Element {
  return (
    <Page title={title}>
      <div class="card stack narrow centred">
        <h1>{title}</h1>
        {children}
        <a class="button" href={url()}>
          {t("page.home")}
        </a>
      </div>
    </Page>
  );
}

/** The page to show until something has loaded, and if it can't be. */
export function Pending({ of: { error, reload } }: { of: Loaded<unknown> }): JSX.Element {
  if (!error) {
    return (
      <main class="loading">
        <p role="status">{t("page.loading")}</p>
      </main>
    );
  }
  const mayPass = error.status === 0 || error.status === 429 || error.status >= 500;
  return (
    <DeadEnd title={t(error.status === 404 ? "page.missing" : "page.failed")}>
      <p role="alert">{translateReason(error.reason)}</p>
      {mayPass && (
        <button type="button" class="primary" onClick={reload}>
          {t("retry")}
        </button>
      )}
    </DeadEnd>
  );
}
