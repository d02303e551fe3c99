// Review: one question at a time. Its own fields are `term`, for that term alone, and `all`.

import { counted, el, fill, muted, WHOLE } from "/views/elements.js";
import { apiOf, notice } from "/static/api.js";
import { keyBar } from "/static/keys.js";
import { discard, letters, outbox, post } from "/static/outbox.js";
import { worded } from "/static/outbox-notices.js";
import { askName, askTerm } from "/static/pages/review-asking.js";
import { answersTo, asTwin, card } from "/static/pages/review-card.js";
import { latest } from "/static/pages/review-log.js";
import { Queue } from "/static/pages/review-queue.js";

const ACTIONS = {
  a: "Accept",
  x: "Reject",
  p: "Parent…",
  m: "Merge…",
  r: "Rename…",
  d: "Drop",
  s: "Skip",
  b: "Back",
  u: "Undo",
};

const RETRY = 2000; // milliseconds

export function open(element, { name, signal }) {
  const call = apiOf(name);
  const address = (page, own) => `#${new URLSearchParams({ taxonomy: name, page, ...own })}`;
  const made = []; // this page's letters, each with the queue and the place where it was made
  let [queue, item, turn] = [null, null, 0];

  const standing = () => made.filter((each) => !each.isUndone && each.decision.action !== "undo");
  const renames = (term) =>
    standing().filter(({ decision }) => decision.action === "rename" && decision.term === term);
  const named = (term) => renames(term).at(-1)?.decision.other ?? term;
  const link = (term) => el("a", { href: address("browse", { term }) }, named(term));

  function isMoot({ kind, term, other }) {
    return standing().some(({ decision: { action, term: own, other: theirs } }) => {
      const isGone = action === "merge" || (action === "reject" && !theirs);
      if (action === "dismiss") return kind === "duplicate" && own === term && theirs === asTwin(other);
      if (kind === "duplicate") return isGone && [term, other].includes(own);
      return own === term && (isGone || action === "pin");
    });
  }

  const main = el("section", { class: "card", "aria-label": "Question" });
  const [count, meter] = [el("span", { class: "count" }), el("progress", { "aria-label": "Progress" })];
  const [modes, said] = [el("span", { class: "modes" }), el("p", { class: "unseen", role: "status" })];
  const { bar, toggle, enable } = keyBar(ACTIONS, act, signal, [..."123456789"]);
  const aside = latest({ name, call, signal, revised, undo });
  const top = el("div", { class: "top" }, modes, meter, count, toggle);
  fill(element, el("main", {}, top, main, bar, said), aside);

  function can(key) {
    if (key === "u") return standing().length > 0;
    if (key === "b") return !queue.term && queue.at > 0;
    if (!item) return false;
    const { yes, no, choices } = answersTo(item);
    const { status } = item.case.why;
    const own = { a: yes, x: no, s: !queue.term, r: status !== "absent" };
    if (key in own) return Boolean(own[key]);
    return "pmd".includes(key) ? !["root", "absent"].includes(status) : key <= choices.length;
  }

  function ending() {
    const answered = new Set(standing().filter((each) => each.queue === queue).map(({ at }) => at));
    const skipped = queue.items.filter((each, at) => !answered.has(at) && !isMoot(each)).length;
    const again = el("button", { type: "button" }, `Go through the ${WHOLE.format(skipped)} skipped`);
    again.addEventListener("click", start);
    const [some, none] = queue.everything
      ? ["That was the last edge", "A person has settled every edge"]
      : ["That was the last doubt", "Nothing is in doubt"];
    const further = el("a", { href: address("review", { all: 1 }) }, "Go on with all other edges");
    return [
      el("h1", { tabindex: "-1" }, queue.items.length ? some : none),
      el("p", { class: "next" }, !queue.everything && further, skipped > 0 && again),
    ];
  }

  function draw(content) {
    const keepsFocus = document.activeElement === document.body || main.contains(document.activeElement);
    fill(main, content).scrollTop = 0;
    const heading = main.querySelector("h1");
    if (keepsFocus) heading?.focus({ preventScroll: true });
    else said.append(` ${heading?.textContent ?? ""}`);
    const [at, total] = [Math.min(queue.at + 1, queue.total), queue.total];
    const noun = queue.everything ? "question" : "doubt";
    count.textContent = queue.term || !total ? "" : `${WHOLE.format(at)} of ${counted(total, noun)}`;
    Object.assign(meter, { max: total || 1, value: queue.at, hidden: !count.textContent });
    enable(can);
  }

  /** No key decides about a question that is not on the screen. */
  async function show(at, step) {
    const own = ++turn;
    item = null;
    const slow = setTimeout(() => own === turn && draw(muted("p", "Looking for the next question…")), 150);
    try {
      const found = await queue.find(at, step);
      if (own !== turn) return;
      [queue.at, item] = [found.at, found.item];
      draw(item ? card(item, { named, link, choose: act }) : ending());
      queue.fetchAhead();
    } catch (error) {
      if (own !== turn || signal.aborted) return;
      const heading = error.passes ? "Waiting for the next question" : "This cannot be reviewed";
      draw([el("h1", { tabindex: "-1" }, heading), muted("p", error.message)]);
      if (error.passes) setTimeout(() => own === turn && !signal.aborted && show(at, step), RETRY);
    } finally {
      clearTimeout(slow);
    }
  }

  /** `terms` has the decision's own first. Gives nothing if it could not be kept. */
  function send(decision, terms, seen, known) {
    const own = made.filter((each) => each.terms.some((term) => terms.includes(term)));
    const ids = [...new Set([...known, ...own.map((each) => each.decision.id)])];
    try {
      const letter = post(name, { ...decision, seen, known: ids }, terms);
      made.push({ ...letter, queue, at: queue.at });
      notice("review-store");
      return letter;
    } catch (error) {
      notice("review-store", `This browser cannot keep the decision, so it was not made. ${error.message}`);
    }
  }

  function decide(asked, [action, term, other]) {
    const terms = ["rename", "dismiss"].includes(action) || !other ? [term] : [term, other];
    const [{ seen }, known] = [asked.case, asked.case.why.decisions.map(({ id }) => id)];
    if (asked !== item || !send({ action, term, other }, terms, seen, known)) return;
    said.textContent = `${worded({ action, term, other })}.`;
    show(queue.at + (queue.term || action === "rename" ? 0 : 1));
  }

  function undo(decision, seen) {
    const own = made.find((each) => each.decision.id === decision.id);
    const troubled = letters().find((each) => each.trouble && each.decision.id === decision.id);
    const wanted = { action: "undo", term: "", other: decision.id };
    if (troubled) discard(troubled);
    else if (!send(wanted, [decision.term], own?.decision.seen ?? seen, own?.decision.known ?? [])) return;
    said.textContent = `${worded(wanted, decision)}.`;
    if (own) own.isUndone = true;
    if (own?.queue === queue) show(own.at);
    else enable(can);
  }

  const search = (but) => async (q) => {
    const { terms, absent } = await call("/search", { query: { q, limit: 9 }, signal });
    const hint = ({ parent, status }) => (parent ? `below ${parent}` : (status ?? "not in the tree"));
    const others = [...terms, ...absent].filter(({ term }) => term !== but).slice(0, 9);
    return others.map((each) => ({ term: each.term, hint: hint(each) }));
  };

  async function act(key) {
    if (!can(key)) return;
    if (key === "u") return undo(standing().at(-1).decision);
    if (key === "b") return show(queue.at - 1, -1);
    if (key === "s") return show(queue.at + 1);
    const [asked, { yes, no, choices }, { term }] = [item, answersTo(item), item.case.why];
    const direct = { a: yes, x: no, d: ["reject", term, ""] }[key] ?? choices[key - 1]?.wanted;
    if (direct) return decide(asked, direct);
    const [action, label] = {
      p: ["pin", `${named(term)} is a kind of`],
      m: ["merge", `Merge ${named(term)} into`],
      r: ["rename", `Rename ${named(term)} to`],
    }[key];
    const other = await (key === "r"
      ? askName(element, label, named(term), signal)
      : askTerm(element, label, search(term), signal));
    if (other) decide(asked, [action, term, other]);
  }

  /** In a run of questions, the one on the screen does not change under the person's hands. */
  function revised() {
    if (!queue.term) return queue.refreshNext();
    if (!made.some((each) => each.queue === queue) || element.querySelector("dialog")) return;
    const [only] = queue.items; // after a merge it is the heir
    Object.assign(only, { term: only.case?.why.term ?? only.term, asked: null });
    show(0);
  }

  function start() {
    const fields = new URLSearchParams(location.hash.slice(1));
    if (fields.get("taxonomy") !== name || fields.get("page") !== "review") return;
    const [term, everything] = [fields.get("term"), fields.has("all")];
    queue = new Queue(call, signal, { term, everything, isMoot });
    const mode = (label, own, isOn) =>
      el("a", { href: address("review", own), "aria-current": isOn ? "true" : null }, label);
    fill(modes, mode("Doubts", {}, !term && !everything), mode("All edges", { all: 1 }, !term && everything));
    enable(() => false);
    show(0);
  }

  /** A decision that was in trouble, and has left the outbox in that state, was discarded. */
  function forgetDiscarded() {
    const kept = new Map(letters().map((letter) => [letter.decision.id, letter]));
    for (const each of made) {
      const letter = kept.get(each.decision.id);
      if (letter) each.trouble = letter.trouble;
      else if (each.trouble) each.isUndone = true;
    }
    enable(can);
  }

  outbox.addEventListener("change", forgetDiscarded, { signal });
  addEventListener("hashchange", start, { signal });
  start();
}
