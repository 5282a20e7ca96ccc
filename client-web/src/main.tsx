import { render } from "preact";
import { App } from "./app";
import { loadLanguage } from "./i18n";
import { listenToGamepads } from "./play/gamepad";
import { followLinks } from "./router";
import "./styles/index.css";

followLinks();
listenToGamepads();
loadLanguage().then(() => render(<App />, document.getElementById("app") ?? document.body));
