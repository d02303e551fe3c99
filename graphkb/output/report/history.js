// Answers questions about any revision from the embedded history. It mirrors cypher/queries/.

import { $ } from "../views/elements.js";
import { holds } from "../views/term.js";

export const data = JSON.parse($("data").textContent);

export const revisions = new Map(
  data.revisions.map(([number, as_of, documents, placed, unplaced]) => [
    number,
    { number, as_of, documents, placed, unplaced },
  ]),
);
export const stops = [...new Map([...revisions.values()].map((r) => [r.as_of, r.number])).values()];
export const dateOf = (revision) => revisions.get(revision)?.as_of ?? null;
const days = new Map([...revisions.keys()].map((number) => [number, Date.parse(dateOf(number)) / 86400e3]));

const spanOf = ([above, from_revision, to_revision, reason]) => ({
  above,
  parent: data.terms[above][0],
  from_revision,
  to_revision,
  valid_from: dateOf(from_revision),
  valid_to: dateOf(to_revision),
  reason,
});

export const terms = data.terms.map(([name, aliases, levels, spans, evidence, asides, also, decisions], id) => ({
  id,
  name,
  aliases,
  levels,
  evidence,
  asides,
  spans: spans.map(spanOf),
  also: also.map(spanOf),
  decisions: decisions.map(([action, term, other, when, why]) => ({ action, term, other, when, why })),
}));
export const root = terms[0];

const lastBy = (rows, revision) => rows?.findLast((row) => row[0] <= revision);

/** At revision 0 nothing exists but the root. */
export function standing(term, revision) {
  const [since, status, weight, confidence, basis] = lastBy(term.levels, revision) ?? [0, "absent", 0];
  const age = since && days.get(revision) - days.get(since);
  const span = term.spans.find((each) => holds(each, revision));
  return {
    status: term === root ? "root" : status,
    present: term === root || status !== "absent",
    weight: data.halfLife ? weight * 0.5 ** (age / data.halfLife) : weight,
    parent: span && terms[span.above],
    span,
    confidence,
    basis,
  };
}

function kindOfChange(term, before, now, revision) {
  if (before.parent && now.parent) return "moved";
  if (before.parent || !now.present) return "ended";
  const earlier = ([at, status]) => at <= revision && (status === "placed" || !before.present);
  return term.levels.some(earlier) ? "revived" : "new";
}

/** How a term's standing `now` differs from that at an earlier revision, if it does. */
export function changeOf(term, since, now) {
  const before = standing(term, since);
  if (before.present === now.present && before.parent === now.parent) return null;
  const change = kindOfChange(term, before, now, since);
  const reason = change === "moved" || change === "ended" ? (before.span?.reason ?? "faded") : null;
  const [old_parent, new_parent] = [before, now].map(({ parent }) => parent?.name ?? null);
  return { change, term: term.name, old_parent, new_parent, reason, was: before.parent };
}

/** The children that stood highest for longest, each with its rank by weight at each stop. */
export function leadersOf(parent) {
  const children = terms.filter((term) => term.spans.some((span) => span.above === parent.id));
  const ranks = new Map(children.map((child) => [child, stops.map(() => null)]));
  stops.forEach((revision, stop) => {
    children
      .map((child) => [child, standing(child, revision)])
      .filter(([, now]) => now.parent === parent)
      .sort(([, a], [, b]) => b.weight - a.weight)
      .forEach(([child], place) => (ranks.get(child)[stop] = place + 1));
  });
  const merit = (own) => own.reduce((sum, rank) => sum + (rank ? rank ** -2 : 0), 0);
  return [...ranks]
    .map(([child, own]) => ({ term: child.name, ranks: own, merit: merit(own) }))
    .filter((leader) => leader.merit)
    .sort((a, b) => b.merit - a.merit)
    .slice(0, data.mostLeaders);
}

function citation(number) {
  const [title, source, published, url, outside] = data.documents[number];
  return { title, source, published, url, outside };
}

/** The quotes for an edge and, where none asserts it, what else there is to read. */
export function groundsOf(term, parent, revision) {
  const [, total, shown, asserted] = lastBy(term.evidence[parent.id], revision) ?? [0, 0, [], 0];
  const quotes = shown.map((number) => {
    const [date, precision, stance, text, cited] = data.quotes[number];
    return { date, precision, stance, text, ...citation(cited) };
  });
  const now = standing(term, revision);
  if (asserted || now.parent !== parent) return { total, quotes, related: [] };
  const [wordnet, rows] = term.asides[parent.id] ?? [null, []];
  const related = rows
    .map(([start, precision, bearing, names, text, cited]) => ({ start, precision, bearing, names, text, ...citation(cited) }))
    .filter(({ start, published }) => start <= revision && published <= dateOf(revision))
    .filter(({ text }, n, all) => all.findIndex((other) => other.text === text) === n);
  return { total, quotes, rule: data.rules[now.basis], wordnet, related: related.slice(0, data.mostRelated) };
}
