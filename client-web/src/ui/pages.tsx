// Lists that the server sends a page at a time.

import type { JSX } from "preact";
import { type Inputs, useMemo, useState } from "preact/hooks";
import { t } from "../i18n";
import { Icon } from "./icon";
import { type Loaded, useLoad } from "./load";

/** `next` is the key with which to ask for the next page, or null on the last. */
export type ListPage<T> = { items: T[]; next: string | null };
/** `showMore` is missing once the last page is in. */
export type Pages<T> = Loaded<T[]> & { showMore?: () => void };

/** Loads the first page of a list. When `inputs` change, it loads as many again as were shown. */
export function usePages<T>(
  load: (after?: string) => Promise<ListPage<T>>,
  inputs: Inputs,
): Pages<T> {
  const [wanted, setWanted] = useState({ count: 1 });
  const [reloads, setReloads] = useState(0);
  const known = useMemo<ListPage<T>[]>(() => [], [...inputs, reloads]);
  const { value: pages, error } = useLoad(async () => {
    for (let n = known.length; n < wanted.count && known[n - 1]?.next !== null; n++) {
      known[n] = await load(known[n - 1]?.next ?? undefined);
    }
    return [...known];
  }, [known, wanted]);
  return {
    value: pages?.flatMap(({ items }) => items),
    error,
    reload: () => setReloads((last) => last + 1),
    showMore: pages?.at(-1)?.next ? () => setWanted({ count: pages.length + 1 }) : undefined,
  };
}

export function ShowMore({ onClick }: { onClick?: () => void }): JSX.Element | null {
  if (!onClick) return null;
  return (
    <div class="row">
      <button type="button" onClick={onClick}>
        {t("show-more")}
        <Icon name="more" />
      </button>
    </div>
  );
}
