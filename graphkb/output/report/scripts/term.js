// The pane of the chosen term.

const MOST_SPANS = 4;
const dateOf = (revision) => revisions.get(revision).date;

let leaders = [];

function verdict(term, now) {
  const weight = `Weight ${amount(now.weight)}`;
  if (term === root) return `The root. ${weight}.`;
  if (now.parent) {
    const confidence = now.confidence == null ? "" : `, confidence ${now.confidence.toFixed(2)}`;
    const since = ` since ${dateOf(now.span.start)}. ${weight}${confidence}, basis: ${now.basis}.`;
    const others = furtherParents(term, view.stop).map((parent) => termLink(parent));
    const also = others.length && [" Also under ", joined(others, ", "), "."];
    return ["Under ", termLink(now.parent), dated(since), also];
  }
  if (now.present) return `Unplaced: it has no believable parent. ${weight}.`;
  return dated(`Not in the tree on ${stops[view.stop].date}.`);
}

function spanItem({ parent, start, end, reason, also }) {
  const period = end ? `${dateOf(start)} to ${dateOf(end)}, ${reason}` : `since ${dateOf(start)}`;
  return el("li", {}, also && "also ", termLink(terms[parent]), " ", muted("span", dated(period)));
}

function spanList(term) {
  const spans = [...term.also.map((span) => ({ ...span, also: true })), ...term.spans];
  spans.sort((a, b) => a.start - b.start).reverse();
  const list = (some) => el("ul", {}, some.map(spanItem));
  const rest = spans.slice(MOST_SPANS);
  const earlier = () => list(rest);
  return [
    list(spans.slice(0, MOST_SPANS)),
    rest.length && disclosure(`spans ${term.id}`, `${rest.length} earlier`, earlier),
  ];
}

function leaderItem({ child, ranks }, n) {
  const swatch = el("span", { class: "swatch" });
  swatch.style.background = `var(--series-${n})`;
  const rank = ranks[view.stop];
  const item = el("li", {}, swatch, termLink(child), rank && muted("span", ` #${rank}`));
  item.onpointerenter = item.querySelector("a").onfocus = () => singleOut(n);
  item.onpointerleave = item.querySelector("a").onblur = () => singleOut(null);
  return item;
}

function quoteFigure({ date, stance, bearing, text, title, source, published, url, outside }) {
  const verb = date === "undated" ? "retrieved" : "published";
  const issued = published && published !== date && dated(`${verb} ${published}`);
  const origin = outside && `outside evidence: ${outside}`;
  const cited = [dated(date), webLink(url, title), source, issued, origin];
  const mark = bearing ? badge("bearing", bearing) : stance !== "asserted" && badge("moved", stance);
  return el(
    "figure",
    { class: bearing && "related" },
    text ? el("blockquote", { dir: "auto" }, text) : muted("p", "This quote was purged."),
    muted("figcaption", mark, joined(cited, " · ")),
  );
}

function asideList(term, parent) {
  const { wordnet, related } = asideFor(term, parent, view.stop);
  const now = standing(term, view.stop);
  const rule = now.parent === parent && data.rules[now.basis];
  const note = "Related sentences. They bear on the edge, but do not count as stating it.";
  return [
    rule && el("p", {}, `Rule: ${rule}.`),
    wordnet && el("p", {}, `WordNet: ${wordnet}.`),
    related.length && muted("p", note),
    related.map(quoteFigure),
  ];
}

function quoteList(term, parent) {
  const { count, quotes, asserted } = evidenceFor(term, parent, view.stop);
  const known = `known on ${stops[view.stop].date}`;
  const cap = ` Only the newest ${data.mostQuotes} wordings are kept.`;
  const note = count
    ? `${counted(count, "statement")} ${known}.${count > quotes.length ? cap : ""}`
    : `No statement of this edge is ${known}.`;
  return [muted("p", dated(note)), quotes.map(quoteFigure), !asserted && asideList(term, parent)];
}

/** For the parent of the day, or the last one, and folded away for the others. */
function evidenceSection(term) {
  const begun = term.spans.filter((span) => span.start <= revisionAt(view.stop)).reverse();
  const [latest, ...earlier] = new Set(begun.map((span) => terms[span.parent]));
  if (!latest) return [];
  const further = furtherParents(term, view.stop);
  const aside = (kind) => (parent) =>
    disclosure(`quotes ${term.id} ${parent.id}`, `${kind} parent: ${parent.name}`, () =>
      quoteList(term, parent),
    );
  const former = earlier.filter((parent) => !further.includes(parent)).map(aside("Earlier"));
  const heading = el("h3", {}, "Evidence", muted("span", ` ${term.name} → ${latest.name}`));
  return [heading, quoteList(term, latest), further.map(aside("Further")), former];
}

let charted = {};

/** Charts are costly, so they are drawn anew only for another term, width or colour scheme. */
function drawCharts(term) {
  const wanted = { term, width: $("weight-chart").clientWidth, ink: colour("ink") };
  if (Object.keys(wanted).every((key) => wanted[key] === charted[key])) return;
  if (term !== charted.term) leaders = leadersOf(term);
  charted = wanted;
  clearCharts();
  $("parents-part").hidden = !term.spans.length;
  $("ranks-part").hidden = !leaders.length;
  if (!wanted.width) return;
  plotWeight(term);
  plotParents(term);
  if (leaders.length) plotRanks(leaders);
}

function drawTerm(now) {
  const { term, stop } = view;
  drawCharts(term);
  charts.forEach(placeMarker);
  $("term-pane").classList.toggle("root", term === root);
  fill($("path"), joined(ancestors(term, stop).map((above) => termLink(above)), " › "));
  fill($("term-name"), term.name);
  fill($("aliases"), term.aliases.length && `Also: ${term.aliases.join(", ")}`);
  fill($("verdict"), verdict(term, now[term.id]));
  fill($("parents"), spanList(term));
  fill($("ranks"), leaders.map(leaderItem));
  fill($("evidence"), evidenceSection(term));
}
