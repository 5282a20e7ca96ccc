import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Drawing } from "../../board/drawing";
import type { Verb } from "../../generated/osadnik";
import { Dialog } from "../../ui/dialog";
import { spriteOfVerb } from "../art";
import { OrderSheet, ordersOf } from "../orders";
import { grouped, openOffer } from "../view";
import { t } from "../words";
import type { Playing } from "./choices";
import { Formula } from "./formula";
import { entriesOf, matches } from "./search";

/** The menu opens again where it was left. */
const chosen = signal<Verb>("saw");

/** Every recipe, each always in the same place. Choosing one shows what it would take. */
export function Crafting({
  view,
  controller,
  onClose,
}: Playing & { onClose: () => void }): JSX.Element {
  const [sought, setSought] = useState("");
  const search = useRef<HTMLInputElement>(null);
  const orders = ordersOf(controller);
  const entries = entriesOf(view.year !== undefined);
  const found = sought ? entries.filter((entry) => matches(entry, sought)) : entries;
  const entry = found.find(({ id }) => id === chosen.value) ?? found[0];
  const recipe = entry?.recipe;

  useLayoutEffect(() => {
    if (recipe) orders.propose({ task: "make", recipe: recipe.id });
    return () => orders.dismiss();
  }, [recipe]);
  useEffect(() => {
    // On a phone, this would cover the menu with a keyboard.
    if (matchMedia("(pointer: fine)").matches) search.current?.focus();
  }, []);

  return (
    <Dialog title={t("craft")} class="crafting" onClose={onClose}>
      <div class="book">
        <input
          ref={search}
          type="search"
          aria-label={t("seek")}
          placeholder={t("seek")}
          value={sought}
          onInput={(event) => setSought(event.currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && confirmButton()?.click()}
        />
        <div class="recipe-chapters">
          {found.length === 0 && <p class="muted">{t("no-recipe")}</p>}
          {grouped(found, ({ chapter }) => chapter).map((chapter) => (
            <section key={chapter[0].chapter}>
              <h3>{chapter[0].chapter}</h3>
              {chapter.map(({ id }) => (
                <button
                  key={id}
                  type="button"
                  class={openOffer(view, id) ? "recipe ready" : "recipe"}
                  aria-pressed={id === entry?.id}
                  onClick={({ detail }) => {
                    chosen.value = id;
                    // A keyboard or a gamepad would else have to pass all the other recipes.
                    if (detail === 0) requestAnimationFrame(() => confirmButton()?.focus());
                  }}
                >
                  <Drawing sprite={spriteOfVerb(id)} size={32} />
                  {t(`do.${id}`)}
                </button>
              ))}
            </section>
          ))}
        </div>
        {entry && (
          <section class="chosen" aria-label={t(`do.${entry.id}`)}>
            <div class="about">
              <h3>
                <Drawing sprite={spriteOfVerb(entry.id)} size={36} /> {t(`do.${entry.id}`)}
              </h3>
              {recipe ? <Formula recipe={recipe} /> : <p>{entry.how}</p>}
            </div>
            <OrderSheet {...{ view, controller }} onDone={onClose} />
          </section>
        )}
      </div>
    </Dialog>
  );
}

function confirmButton(): HTMLElement | null {
  return document.querySelector(".crafting .primary");
}
