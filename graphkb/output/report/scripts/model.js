// Answers questions about any date from the embedded history. It mirrors cypher/queries/.

const data = JSON.parse($("data").textContent);
const DAY = 86400;

const revisions = new Map(
  data.revisions.map(([number, date, documents]) => [
    number,
    { number, date, documents, time: Date.parse(date) / 1000 },
  ]),
);

// The slider's positions. Of several revisions with one date, the last speaks for it.
const stops = [...new Map([...revisions.values()].map((r) => [r.date, r])).values()];
const LAST = stops.length - 1;

const spanOf = ([parent, start, end, reason]) => ({ parent, start, end, reason });
const holds = (span, revision) => span.start <= revision && revision < (span.end ?? Infinity);

const terms = data.terms.map(([name, aliases, levels, spans, evidence, asides, also], id) => ({
  id,
  name,
  aliases,
  levels,
  evidence,
  asides,
  spans: spans.map(spanOf),
  also: also.map(spanOf),
  spellings: [name, ...aliases].map(folded),
}));
const root = terms[0];

function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The stop before the first is -1, at which nothing exists. */
const revisionAt = (stop) => stops[stop]?.number ?? 0;
const lastBy = (rows, revision) => rows.findLast((row) => row[0] <= revision);

function standing(term, stop) {
  const revision = revisionAt(stop);
  const level = lastBy(term.levels, revision) ?? [0, "absent", 0];
  const [since, status, weight, confidence, basis] = level;
  const days = since && (stops[stop].time - revisions.get(since).time) / DAY;
  const span = term.spans.find((s) => holds(s, revision));
  return {
    present: term === root || status !== "absent",
    weight: data.halfLife ? weight * 0.5 ** (days / data.halfLife) : weight,
    parent: span && terms[span.parent],
    span,
    confidence,
    basis,
  };
}

const furtherParents = (term, stop) =>
  term.also.filter((span) => holds(span, revisionAt(stop))).map((span) => terms[span.parent]);

const standings = (stop) => terms.map((term) => standing(term, stop));
const heaviestIn = (now) => (a, b) => now[b.id].weight - now[a.id].weight || a.id - b.id;

/** A term and all above it. Not by recursion, since a tree may be deeper than the stack. */
function upward(term, above) {
  const way = [];
  for (let at = term; at; at = above(at)) way.push(at);
  return way;
}

function ancestors(term, stop) {
  return upward(term, (each) => standing(each, stop).parent).slice(1).reverse();
}

function kindOfChange(term, before, now, revision) {
  if (before.parent && now.parent) return "moved";
  if (before.parent || !now.present) return "ended";
  const earlier = ([at, status]) => at <= revision && (status === "placed" || !before.present);
  return term.levels.some(earlier) ? "revived" : "new";
}

/** By term, how the standings `now` differ from those at the stop `from`. */
function changesSince(from, now) {
  const changes = new Map();
  for (const term of terms) {
    const [before, after] = [standing(term, from), now[term.id]];
    if (before.present === after.present && before.parent === after.parent) continue;
    const kind = kindOfChange(term, before, after, revisionAt(from));
    const reason = (kind === "moved" || kind === "ended") && (before.span?.reason ?? "faded");
    changes.set(term, { term, kind, was: before.parent, is: after.parent, reason });
  }
  return changes;
}

/** For each term that was ever a child, its rank by weight at each stop, or null. */
function childRanks(parent) {
  const children = terms.filter((term) => term.spans.some((span) => span.parent === parent.id));
  const ranks = new Map(children.map((child) => [child, stops.map(() => null)]));
  stops.forEach((_, stop) => {
    children
      .map((child) => [child, standing(child, stop)])
      .filter(([, now]) => now.parent === parent)
      .sort(([, a], [, b]) => b.weight - a.weight)
      .forEach(([child], place) => (ranks.get(child)[stop] = place + 1));
  });
  return ranks;
}

function citation(number) {
  const [title, source, published, url, outside] = data.documents[number];
  return { title, source, published, url, outside };
}

function evidenceFor(term, parent, stop) {
  const known = lastBy(term.evidence[parent.id], revisionAt(stop));
  const [, count, shown, asserted] = known ?? [0, 0, [], 0];
  const quotes = shown.map((number) => {
    const [date, stance, text, cited] = data.quotes[number];
    return { date, stance, text, ...citation(cited) };
  });
  return { count, quotes, asserted };
}

/** What there is to read where no quote asserts an edge, each wording once. */
function asideFor(term, parent, stop) {
  const [wordnet, rows] = term.asides[parent.id] ?? [null, []];
  const related = rows
    .map(([start, date, bearing, text, cited]) => ({ start, date, bearing, text, ...citation(cited) }))
    .filter(({ start, published }) => start <= revisionAt(stop) && published <= stops[stop].date)
    .filter(({ text }, n, all) => all.findIndex((other) => other.text === text) === n);
  return { wordnet, related: related.slice(0, data.mostRelated) };
}
