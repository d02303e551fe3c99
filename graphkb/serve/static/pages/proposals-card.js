// One proposal in words, with its quotes.

import { badge, counted, el, muted } from "/views/elements.js";
import { quoteFigure } from "/views/quotes.js";
import { termLink } from "/static/forms.js";

export const KINDS = {
  "new term": "New terms",
  alias: "Aliases",
  move: "Moves",
  quiet: "Quiet terms",
};
const COLOURS = { "new term": "new", alias: "revived", move: "moved", quiet: "ended" };

export const kindOf = ({ kind }) => badge(COLOURS[kind], kind);
export const hasParent = ({ kind }) => kind === "new term" || kind === "move";
export const headword = ({ kind, term, aliases }) => (kind === "alias" ? aliases.join(", ") : term);

export function question({ kind, term, parent, aliases, old_parent: old }, name) {
  const [link, own] = [(each) => termLink(name, each), (each) => el("bdi", {}, `“${each}”`)];
  return {
    "new term": () => ["Add ", own(term), " below ", link(parent), "?"],
    alias: () => ["Take ", own(aliases.join("”, “")), " as another name for ", link(term), "?"],
    move: () => ["Move ", link(term), old && [" from ", link(old)], " to ", link(parent), "?"],
    quiet: () => ["Take ", link(term), " out of the taxonomy?"],
  }[kind]();
}

/** Marks the names where they stand as whole words, or with a plural's ending. */
function marked(text, names) {
  const literal = (name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const any = names.toSorted((a, b) => b.length - a.length).map(literal);
  const pattern = `(?<![\\p{L}\\d])((?:${any.join("|")})(?:e?s)?)(?![\\p{L}\\d])`;
  const parts = text.split(new RegExp(pattern, "iu"));
  return parts.map((part, n) => (n % 2 ? el("mark", {}, part) : part));
}

export function evidence({ kind, term, aliases, reason, documents, quotes }) {
  const figure = (quote) => {
    const text = quote.text && marked(quote.text, [term, ...aliases]);
    return quoteFigure({ ...quote, text, date: quote.published, stance: "asserted" });
  };
  return [
    el("p", { class: "reason" }, reason),
    kind === "new term" && aliases.length > 0 && el("p", {}, `Also called ${aliases.join(", ")}.`),
    quotes.length > 0 &&
      el("h3", {}, "What the documents say", muted("span", counted(documents, "document"))),
    quotes.map(figure),
  ];
}
