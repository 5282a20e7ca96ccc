import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const english = import.meta.glob("../**/en.json", { eager: true, import: "default" });
const polish = import.meta.glob("../**/pl.json", { eager: true, import: "default" });

const PLURAL = /_(one|few|many|other)$/;

function flatten(tree, prefix = "") {
  return Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix + key}.`),
  );
}

/** Every text of a language, as [area:key, text]. */
function textsOf(catalogues) {
  return Object.entries(catalogues).flatMap(([path, tree]) =>
    flatten(tree, `${path.split("/").at(-2)}:`),
  );
}

const LANGUAGES = { en: textsOf(english), pl: textsOf(polish) };
const stems = (texts) => [...new Set(texts.map(([key]) => key.replace(PLURAL, "")))].sort();

/** Each `reason!` of the server and the engine, as [code, the names of its args]. */
function reasons() {
  const server = join(import.meta.dirname, "../../../server");
  return readdirSync(server, { recursive: true })
    .filter((path) => path.endsWith(".rs") && !/(^|\/)tests?(\/|\.rs)/.test(path))
    .map((path) => readFileSync(join(server, path), "utf8").replace(/^\s*\/\/.*$/gm, ""))
    .flatMap((source) => [...source.matchAll(/reason!\(\s*"([^"]+)",\s*"((?:[^"\\]|\\[\s\S])*)"/g)])
    .map(([, code, message]) => [code, [...message.matchAll(/\{(\w+)/g)].map(([, name]) => name)]);
}

test("both languages have the same keys", () => {
  expect(stems(LANGUAGES.pl)).toEqual(stems(LANGUAGES.en));
});

test.each(["en", "pl"])("every plural has all the forms of %s", (language) => {
  const keys = LANGUAGES[language].map(([key]) => key);
  const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
  const needed = keys
    .filter((key) => PLURAL.test(key))
    .flatMap((key) => forms.map((form) => key.replace(PLURAL, `_${form}`)));
  expect(needed.filter((key) => !keys.includes(key))).toEqual([]);
});

test.each(["en", "pl"])(
  "every code of the server is worded in %s, from its own args",
  (language) => {
    const all = reasons();
    expect(all.length).toBeGreaterThan(50);
    const faults = all.flatMap(([code, args]) => {
      const texts = LANGUAGES[language].filter(([key]) =>
        key.replace(PLURAL, "").endsWith(`:code.${code}`),
      );
      if (texts.length === 0) return [`${code} is not worded`];
      return texts
        .flatMap(([, text]) => [...text.matchAll(/\{\{(\w+)/g)])
        .filter(([, name]) => !args.includes(name))
        .map(([, name]) => `${code} has no arg ${name}`);
    });
    expect([...new Set(faults)]).toEqual([]);
  },
);

test("no Polish text includes a cause, which the server gives only in English", () => {
  expect(LANGUAGES.pl.filter(([, text]) => text.includes("{{cause"))).toEqual([]);
});

test("each troll has the Polish name that the levels' hints and the rules use", () => {
  const rules = readFileSync(join(import.meta.dirname, "../../../docs/zasady.md"), "utf8");
  const names = LANGUAGES.pl.filter(([key]) => /^zbieracz:symbol\.[XYZ]$/.test(key));
  expect(names.filter(([, name]) => rules.toLowerCase().includes(name.split(" ")[1]))).toHaveLength(
    3,
  );
});
