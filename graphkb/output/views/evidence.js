// The quotes behind the chosen term's edges.

import { $, counted, dated, disclosure, el, fill, muted } from "./elements.js";
import { paced } from "./pacing.js";
import { quoteFigure } from "./quotes.js";
import { chosenPage, holds, rivalsOf } from "./term.js";

function quoteList({ as_of, total, quotes, rule, wordnet, related }) {
  const cap = total > quotes.length ? ` Only the newest ${counted(quotes.length, "wording")} ${quotes.length > 1 ? "are" : "is"} shown.` : "";
  const note = total
    ? `${counted(total, "statement")} known on ${as_of}.${cap}`
    : `No statement of this edge is known on ${as_of}.`;
  return [
    muted("p", dated(note)),
    quotes.map(quoteFigure),
    rule && el("p", {}, `Rule: ${rule}.`),
    wordnet && el("p", {}, `WordNet: ${wordnet}.`),
    related.length && muted("p", "Related sentences. They bear on the edge, but do not count as stating it."),
    related.map(quoteFigure),
  ];
}

/** For the parent of the day, or the last one, and folded away for the others. */
export function evidencePart(page) {
  let shown;

  async function load(wanted) {
    const found = await chosenPage(page.source, wanted);
    const { term, history, revision } = found;
    const quotes = async (parent) => quoteList(await page.source.grounds({ term, parent, as_of: revision }));
    const begun = history.parents.filter((span) => span.from_revision <= revision).reverse();
    const latest = begun[0]?.parent;
    const further = history.also.filter((span) => holds(span, revision));
    const others = new Map();
    for (const [kind, some] of Object.entries({ Further: further, Earlier: begun, Rival: rivalsOf(found) })) {
      for (const { parent } of some) if (parent !== latest && !others.has(parent)) others.set(parent, kind);
    }
    const folded = ([parent, kind]) =>
      disclosure(`quotes ${term} → ${parent}`, `${kind} parent: ${parent}`, () => {
        const body = el("div", { "aria-busy": true });
        quotes(parent)
          .catch((error) => el("p", {}, error.message))
          .then((content) => fill(body, content).removeAttribute("aria-busy"));
        return body;
      });
    const main = latest && (await quotes(latest));
    const heading = el("h3", {}, "Evidence", latest && muted("span", ` ${term} → ${latest}`));
    return () => fill($("evidence"), (latest || others.size) && [heading, main, [...others].map(folded)]);
  }

  const redraw = paced(page, $("evidence"), () => ({ ...page.moment(), term: page.view.term }), load);
  return () => {
    if (shown !== page.view.term) fill($("evidence"));
    shown = page.view.term;
    return redraw();
  };
}
