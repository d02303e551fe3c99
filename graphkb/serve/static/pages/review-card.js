// One question: the edge, its place in the tree, its quotes and its rivals.

import { badge, el, joined, muted, WHOLE } from "/views/elements.js";
import { quoteFigure } from "/views/quotes.js";
import { worded } from "/static/outbox-notices.js";

const QUOTES = 3;
const KINDS = { duplicate: "likely duplicate", term: null, edge: null };

/** How a dismissal says which merge it turns down. */
export const asTwin = (term) => `same as ${term}`;

const percent = (chance) => `${Math.round(100 * chance)}%`;

/** What `yes`, `no` and each digit would decide. Each is an action, a term and another term. */
export function answersTo({ kind, other, case: { why } }) {
  const { term } = why;
  if (kind === "duplicate") {
    const reverse = { label: `Merge ${other} into ${term}`, wanted: ["merge", other, term] };
    const no = ["dismiss", term, asTwin(other)];
    return { yes: ["merge", term, other], no, choices: [reverse] };
  }
  if (why.status === "root" || why.status === "absent") return { choices: [] };
  const open = why.runners_up.filter(({ outcome }) => outcome !== "rejected");
  const parent = why.parent ?? (other || open[0]?.parent);
  const rivals = open.filter((rival) => rival.parent !== parent);
  const isRival = ["close call", "contradiction"].includes(kind) && other !== parent;
  if (isRival && !why.runners_up.some((rival) => rival.parent === other)) {
    rivals.unshift({ parent: other, quotes: [] });
  }
  const choice = (rival) => ({ label: rival.parent, rival, wanted: ["pin", term, rival.parent] });
  return {
    parent,
    yes: parent && ["pin", term, parent],
    no: parent && ["reject", term, parent],
    choices: rivals.slice(0, 9).map(choice),
  };
}

function quoted(quotes, most) {
  const rest = quotes.slice(most);
  const summary = el("summary", {}, `${WHOLE.format(rest.length)} more`);
  const more = el("details", {}, summary);
  more.addEventListener("toggle", () => more.append(...rest.map(quoteFigure)), { once: true });
  return [quotes.slice(0, most).map(quoteFigure), rest.length > 0 && more];
}

/** What speaks against an edge comes first, since it is rare and decides the matter. */
function evidence(why, parent) {
  const own = why.parent ? why : why.runners_up.find((rival) => rival.parent === parent);
  const against = (quote) => ["negated", "denied", "former"].includes(quote.stance);
  const quotes = (own?.quotes ?? []).toSorted((a, b) => against(b) - against(a));
  const isStated = quotes.some(({ stance }) => stance === "asserted");
  const rule = why.parent && why.rule && `${why.rule[0].toUpperCase()}${why.rule.slice(1)}.`;
  return [
    parent && !isStated && muted("p", rule || "No sentence states this."),
    why.wordnet && muted("p", `WordNet: ${why.wordnet}`),
    quoted([...quotes, ...why.related], QUOTES),
  ];
}

function choiceRow({ label, rival }, n, choose) {
  const facts = rival?.outcome && muted("span", `${percent(rival.confidence)}, ${rival.outcome}`);
  const key = `${n + 1}`;
  const content = [el("kbd", { "aria-hidden": "true" }, key), el("span", {}, label), " ", facts];
  const button = el("button", { type: "button", "aria-keyshortcuts": key }, content);
  button.addEventListener("click", () => choose(key));
  return el("li", {}, button, rival && quoted(rival.quotes, 1));
}

/** `named` gives a term's name after the person's renames, and `link` the way to its page. */
export function card(item, { named, link, choose }) {
  const { why, aliases, path, children, members } = item.case;
  const { parent, choices } = answersTo(item);
  const [term, isTwin] = [named(why.term), item.kind === "duplicate"];
  const strong = (name) => el("strong", { dir: "auto" }, name);
  const question = () => {
    if (isTwin) return ["Is ", strong(term), " the same as ", strong(named(item.other)), "?"];
    if (parent) return ["Is ", strong(term), " a kind of ", strong(named(parent)), "?"];
    if (why.status === "root") return [strong(term), " is the root"];
    if (why.status === "absent") return [strong(term), " is not in the tree"];
    return ["Where does ", strong(term), " belong?"];
  };
  const kind = item.kind in KINDS ? KINDS[item.kind] : item.kind;
  const sureness = why.parent && `confidence ${percent(why.confidence)}, by ${why.basis}`;
  const hasNote = isTwin || item.kind === "contradiction";
  const fact = (label, ...content) => [el("dt", {}, label), el("dd", {}, content)];
  const others = members > children.length && ` and ${WHOLE.format(members - children.length)} more`;
  return [
    el("p", { class: "kind" }, kind && badge("moved", kind), muted("span", hasNote ? item.note : sureness)),
    el("h1", { tabindex: "-1" }, question()),
    el(
      "dl",
      {},
      fact("Place", why.status === "unplaced" && "unplaced: ", joined([...path, why.term].map(link), " › ")),
      isTwin && fact("Twin", link(item.other)),
      aliases.length > 0 && fact("Also", aliases.join(", ")),
      members > 0 && fact("Below", joined(children.map(link), ", "), others),
      why.decisions.length > 0 && fact("Decided", why.decisions.map((each) => worded(each)).join("; ")),
    ),
    el("div", { class: "evidence" }, evidence(why, isTwin ? why.parent : parent)),
    choices.length > 0 && [
      el("h2", {}, isTwin ? "Or the other way round" : "Or another parent"),
      el("ul", { class: "choices" }, choices.map((choice, n) => choiceRow(choice, n, choose))),
    ],
  ];
}
