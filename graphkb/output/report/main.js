// Gives the views a source that answers from the embedded history, as the API would.

import { browse } from "../views/browse.js";
import { $ } from "../views/elements.js";
import { data, dateOf, groundsOf, leadersOf, revisions, root, standing, stops, terms } from "./history.js";
import { GROUP, Outline } from "./outline.js";
import { finder } from "./spelling.js";

// Of two with one name, the one in the vocabulary comes first and wins.
const byName = new Map([GROUP, ...terms].reverse().map((term) => [term.name, term]));
const leaders = new Map();
let find, outline;

const fitsOf = (text) => (find ??= finder(terms, data.spelling))(text);

function named(spelling) {
  if (byName.has(spelling)) return byName.get(spelling);
  const whole = (fits) => [...fits].filter(([, fit]) => fit === 0).map(([term]) => term);
  const all = whole(fitsOf(spelling));
  const current = all.filter((term) => !data.retired.includes(term.id));
  const bare = (current.length ? current : all).map((term) => ({ ...term, aliases: [] }));
  const preferred = whole(finder(bare, data.spelling)(spelling));
  const found = preferred.length ? preferred : bare;
  if (found.length === 1) return terms[found[0].id];
  const message = `“${spelling}” may mean ${found.map(({ name }) => `“${name}”`).join(" or ")}.`;
  throw Object.assign(new Error(message), { status: found.length ? 400 : 404 });
}

function outlineAt({ as_of, since }) {
  if (outline?.revision !== as_of || outline.since !== since) outline = new Outline(as_of, since);
  return outline;
}

const source = {
  revisions: async () => ({ total: revisions.size, items: [...revisions.values()] }),

  async top({ term, ...at }) {
    const tree = outlineAt(at);
    const way = term ? tree.upward(named(term)).reverse().map(tree.node) : [];
    const heaviest = tree.node(tree.shown[0] ?? root).weight;
    return { root: tree.node(root), unplaced: tree.node(GROUP), heaviest, way };
  },

  async children({ term: names, offset = 0, limit, ...at }) {
    const tree = outlineAt(at);
    const branches = names.map((term) => {
      const namesakes = byName.size > terms.length ? [] : tree.shown.filter(({ name }) => name === term);
      const all = tree.children.get(namesakes[0] ?? named(term)) ?? [];
      const changed = all.slice(offset + limit).filter(tree.isStirred).slice(0, 8).map(tree.node);
      return { term, total: all.length, children: all.slice(offset, offset + limit).map(tree.node), changed };
    });
    return { branches };
  },

  async search({ q, limit, ...at }) {
    const [tree, fits] = [outlineAt(at), fitsOf(q)];
    const found = [...fits.keys()].sort((a, b) => fits.get(a) - fits.get(b) || tree.order(a, b));
    const inside = found.filter(tree.has);
    const best = inside.slice(0, limit);
    const above = [...new Set(best.flatMap((term) => tree.upward(term).slice(1)))];
    const absent = found.filter((term) => !tree.has(term)).slice(0, 20).map((term) => ({
      term: term.name,
      last_seen: dateOf(stops.findLast((revision) => standing(term, revision).present)),
    }));
    return { total: inside.length, terms: best.map(tree.node), above: above.map(tree.node), absent };
  },

  async changes({ kind, offset = 0, limit, ...at }) {
    const tree = outlineAt(at);
    const all = tree.shown.map((term) => tree.changes[term.id]);
    const groups = (kind ? [kind] : ["moved", "new", "revived", "ended"]).map((change) => {
      const some = all.filter((each) => each?.change === change);
      return { change, total: some.length, changes: some.slice(offset, offset + limit) };
    });
    return { groups: groups.filter((group) => group.total) };
  },

  async term({ term: spelling, as_of: revision = stops.at(-1) }) {
    const term = named(spelling);
    const [now, path] = [standing(term, revision), []];
    for (let at = now.parent; at; at = standing(at, revision).parent) path.push(at.name);
    const readings = stops.map((stop) => ({ revision: stop, weight: standing(term, stop).weight }));
    const history = { parents: term.spans, also: term.also, readings };
    const { name, aliases, decisions } = term;
    return { ...now, revision, as_of: dateOf(revision), term: name, aliases, path: path.reverse(), rivals: [], decisions, history };
  },

  grounds: async ({ term, parent, as_of }) => ({
    as_of: dateOf(as_of),
    ...groundsOf(named(term), named(parent), as_of),
  }),

  async leaders({ term }) {
    if (!leaders.has(term)) leaders.set(term, leadersOf(named(term)));
    return { leaders: leaders.get(term) };
  },
};

browse($("report"), source, { name: data.name });
