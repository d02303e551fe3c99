// The top of the chosen term's page: where it stands, what people decided, and its past.

import { chartIn, parentsPlot, weightPlot } from "./charts.js";
import { $, amount, dated, disclosure, el, fill, joined, muted } from "./elements.js";
import { paced } from "./pacing.js";

const MOST_SPANS = 4;
const MOST_ABOVE = 12;
const MOST_ALIASES = 6;

export const holds = (span, revision) =>
  span.from_revision <= revision && revision < (span.to_revision ?? Infinity);

/** The page of the chosen term, which is the root if there is none. */
export async function chosenPage(source, { term, as_of, since }) {
  return source.term({ term: term ?? (await source.top({ as_of, since })).root.term, as_of });
}

function verdict({ status, weight, confidence, basis, history, revision, as_of }, link) {
  const weighs = `Weight ${amount(weight)}`;
  if (status === "root") return `The root. ${weighs}.`;
  const span = history.parents.findLast((each) => each.from_revision <= revision);
  if (status === "placed") {
    const sure = confidence == null ? "" : `, confidence ${confidence.toFixed(2)}`;
    const since = ` since ${span.valid_from}. ${weighs}${sure}, basis: ${basis}.`;
    const others = history.also.filter((each) => holds(each, revision)).map(({ parent }) => link(parent));
    return ["Under ", link(span.parent), dated(since), others.length && [" Also under ", joined(others, ", "), "."]];
  }
  const now = status === "unplaced" ? `Unplaced: it has no believable parent. ${weighs}.` : `Not in the tree on ${as_of}.`;
  return [dated(now), span && [" It was under ", link(span.parent), dated(` until ${span.valid_to}: ${span.reason}.`)]];
}

function decisionItem({ action, term, other, who, when, why }, link) {
  const words = {
    pin: () => ["Pinned under ", link(other)],
    reject: () => (other ? ["Rejected as a kind of ", link(other)] : "Rejected as a term"),
    merge: () => ["Merged into ", link(other)],
    rename: () => `Renamed from “${term}” to “${other}”`,
    add: () => "Added",
  }[action]();
  return el("li", {}, words, ` by ${who || "a person"}`, when && dated(` on ${when.slice(0, 10)}`), why ? `: ${why}` : ".");
}

function spanList({ term, history }, link) {
  const spans = [...history.also.map((span) => ({ ...span, also: true })), ...history.parents];
  spans.sort((a, b) => a.from_revision - b.from_revision).reverse();
  const item = ({ parent, valid_from: start, valid_to: end, reason, also }) => {
    const period = end ? `${start} to ${end}, ${reason}` : `since ${start}`;
    return el("li", {}, also && "also ", link(parent), " ", muted("span", dated(period)));
  };
  const list = (some) => el("ul", {}, some.map(item));
  const rest = spans.slice(MOST_SPANS);
  return [
    list(spans.slice(0, MOST_SPANS)),
    rest.length && disclosure(`spans ${term}`, `${rest.length} earlier`, () => list(rest)),
  ];
}

/** Those that are not further parents anyway. */
export const rivalsOf = ({ rivals, history, revision }) =>
  rivals.filter(({ parent }) => !history.also.some((span) => span.parent === parent && holds(span, revision)));

function rivalList(found, link) {
  const item = ({ parent, confidence, outcome }) =>
    el("li", {}, link(parent), muted("span", ` confidence ${confidence.toFixed(2)}, ${outcome}`));
  const items = rivalsOf(found).map(item);
  return items.length && [el("h3", {}, "Rival parents"), el("ul", {}, items)];
}

/** Of many, the shortest come first, since those are the ones in daily use. */
function aliasList({ term, aliases }) {
  if (aliases.length <= MOST_ALIASES + 1) return aliases.length && `Also: ${aliases.join(", ")}`;
  const first = aliases.toSorted((a, b) => a.length - b.length).slice(0, MOST_ALIASES);
  const rest = aliases.filter((alias) => !first.includes(alias));
  return disclosure(`aliases ${term}`, `Also: ${first.join(", ")} and ${rest.length} more`, () => rest.join(", "));
}

function pathLinks(path, link) {
  if (path.length <= MOST_ABOVE) return path.map((name) => link(name));
  return [link(path[0]), "…", ...path.slice(2 - MOST_ABOVE).map((name) => link(name))];
}

export function termPart(page) {
  const { view, link } = page;
  const [weights, parents] = ["weight-chart", "parents-chart"].map((id) => chartIn($(id), page));

  async function load(wanted) {
    const found = await chosenPage(page.source, wanted);
    const { term, status, history } = found;
    return () => {
      $("term-pane").classList.toggle("root", status === "root");
      fill($("path"), joined(pathLinks(found.path, link), " › "));
      fill($("term-name"), term);
      fill($("actions"), page.actions?.(found));
      fill($("aliases"), aliasList(found));
      fill($("verdict"), verdict(found, link));
      fill($("decisions"), found.decisions.map((decision) => decisionItem(decision, link)));
      fill($("parents"), spanList(found, link));
      fill($("rivals"), rivalList(found, link));
      $("parents-part").hidden = !history.parents.length;
      const readings = new Map(history.readings.map((reading) => [reading.revision, reading.weight]));
      const parentAt = ({ number }) => history.parents.find((span) => holds(span, number))?.parent;
      weights.plot(weightPlot, page.stops.map(({ number }) => readings.get(number) ?? 0));
      parents.plot(parentsPlot, page.stops.map(parentAt));
    };
  }

  return paced(page, $("standing"), () => ({ ...page.moment(), term: view.term }), load);
}
