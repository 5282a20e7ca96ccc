import type { ComponentType, JSX } from "preact";
import { route, type ScreenProps } from "./browser/router";
import { loadTexts, t } from "./i18n";
import { useLoad } from "./ui/load";
import { DeadEnd, Pending } from "./ui/page";
import { Toasts } from "./ui/toast";

type LoadScreen = () => Promise<{ default: ComponentType<ScreenProps> }>;

const withTexts = async <T,>(areas: string[], screen: Promise<T>): Promise<T> =>
  (await Promise.all([screen, loadTexts(areas)]))[0];

/** By the page's path. A star stands for any one part. */
const screens = new Map<string, LoadScreen>([
  ["", () => import("./screens/front")],
  ["level/*/*", () => import("./screens/level")],
  ["level/shelf/*", () => withTexts(["shelf"], import("./shelf/level"))],
  ["shelf", () => withTexts(["shelf"], import("./shelf"))],
  ["shelf/mine", () => withTexts(["shelf"], import("./shelf/mine"))],
  ["packs", () => withTexts(["shelf"], import("./shelf/packs"))],
  ["pack/*", () => withTexts(["shelf"], import("./shelf/pack"))],
  ["puzzles", () => import("./screens/puzzles")],
  ["puzzles/*", () => import("./screens/puzzles")],
  ["daily", () => import("./screens/daily")],
  ["daily/*", () => import("./screens/daily")],
  ["draft/*", () => import("./screens/draft")],
  ["join/*", () => import("./screens/join")],
  ["play/*", () => import("./screens/play")],
  ["watch/*", () => import("./screens/watch")],
  ["replay/*", () => import("./screens/replay")],
  ["contest", () => withTexts(["contests"], import("./screens/contest"))],
  ["contest/*", () => withTexts(["contests"], import("./screens/contest/contest"))],
  ["contest/*/*/*", () => withTexts(["contests"], import("./screens/contest/watch"))],
  ["organise", () => withTexts(["contests"], import("./screens/contest/set-up"))],
  ["organise/*", () => withTexts(["contests"], import("./screens/contest/set-up"))],
  ["me", () => withTexts(["profile", "contests"], import("./screens/profile"))],
  ["pair", () => withTexts(["profile"], import("./screens/profile/pair"))],
  ["privacy", () => withTexts(["profile"], import("./screens/profile/privacy"))],
  ["editor", () => loadTexts().then(() => import("./workshop"))],
  ["admin", () => loadTexts().then(() => import("./admin"))],
  ["admin/person", () => loadTexts().then(() => import("./admin"))],
]);

export function App(): JSX.Element {
  const [name = "", ...parts] = route.value;
  return (
    <>
      <Screen key={route.value.join("/")} name={name} parts={parts} />
      <Toasts />
    </>
  );
}

function Screen({ name, parts }: ScreenProps & { name: string }): JSX.Element {
  const [first, ...rest] = parts;
  const named = [name, first, ...rest.map(() => "*")].join("/");
  const path = screens.has(named) ? named : [name, ...parts.map(() => "*")].join("/");
  const screen = useLoad(async () => screens.get(path)?.() ?? null, [path]);
  if (screen.value) return <screen.value.default parts={parts} />;
  if (screen.value === null) return <DeadEnd title={t("page.missing")} />;
  // A browser never fetches a failed module again, and after an upgrade it is gone.
  return <Pending of={{ ...screen, reload: () => location.reload() }} />;
}
