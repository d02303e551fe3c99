// The documents of the chosen term, a page at a time.

import { $, WHOLE, dated, el, fill, muted } from "./elements.js";
import { paced } from "./pacing.js";
import { hitFigure } from "./quotes.js";
import { chosenPage } from "./term.js";

const PAGE = 10;

export function documentsPart(page) {
  const { source, view } = page;
  if (!source.documents) return () => {};
  let shown;

  function turner(label, offset, possible) {
    const button = el("button", { id: `documents-${label.toLowerCase()}`, "aria-disabled": !possible }, label);
    button.addEventListener("click", () => possible && page.show({ documents: offset }));
    return button;
  }

  function listing({ total, offset, documents }, date) {
    if (!total) return muted("p", dated(`No document up to ${date} mentions it or a term below it.`));
    const [first, last, all] = [offset + 1, offset + documents.length, total].map(WHOLE.format);
    const range = documents.length ? `${first} to ${last} of ${all}` : `Beyond the last of ${all}`;
    const turners = (offset > 0 || total > PAGE) && [
      turner("Newer", Math.max(Math.min(offset, total) - PAGE, 0), offset > 0),
      turner("Older", offset + PAGE, offset + PAGE < total),
    ];
    const note = muted("p", dated(`Those up to ${date} that mention it or a term now below it.`));
    return [note, el("div", { class: "pager" }, el("p", {}, range), turners), documents.map(hitFigure)];
  }

  async function load({ offset, ...wanted }) {
    const { term, decisions } = await chosenPage(source, wanted);
    // A term that a person took out has no mentions any more.
    const isOut = decisions.some(({ action, other }) => action === "merge" || (action === "reject" && !other));
    const hits = !isOut && (await source.documents({ term, until: wanted.date, offset, limit: PAGE }));
    return () => fill($("documents"), hits && [el("h3", {}, "Documents"), listing(hits, wanted.date)]);
  }

  const redraw = paced(page, $("documents"), () => ({ ...page.moment(), term: view.term, offset: view.documents }), load);
  return () => {
    if (shown !== view.term) fill($("documents"));
    shown = view.term;
    return redraw();
  };
}
