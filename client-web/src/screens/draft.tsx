import type { JSX } from "preact";
import type { ScreenProps } from "../browser/router";
import { startGame } from "../sessions/start";
import { useLoad } from "../ui/load";
import { Pending } from "../ui/page";

/** A shared draft's link: whoever opens it gets a game of his own. */
export default function Draft({ parts: [draft = ""] }: ScreenProps): JSX.Element {
  return <Pending of={useLoad(() => startGame({ draft }, { replace: true }), [draft])} />;
}
