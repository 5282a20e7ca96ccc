import "./browser/polyfills";
import { render } from "preact";
import { App } from "./app";
import { followLinks } from "./browser/router";
import { reloadAfterUpgrade } from "./browser/upgrade";
import { listenToGamepads } from "./controls/gamepad";
import { loadLanguage } from "./i18n";
import { followProfile } from "./profile/me";
import { ignoreStrayDoubleTaps } from "./ui/double-tap";
import "./styles/index.css";

followLinks();
reloadAfterUpgrade();
listenToGamepads();
ignoreStrayDoubleTaps();
Promise.all([loadLanguage(), followProfile()]).then(() =>
  render(<App />, document.getElementById("app") ?? document.body),
);
