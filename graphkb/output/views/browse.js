// Puts the panes together, for the report and for the workbench.
//
// They ask a source for their data. Its functions take the query of the API's route of the same
// name, and promise that route's answer: revisions, top, children, search, changes, term, grounds,
// leaders and, if it has them, documents.

import { addressOf, viewAt } from "./address.js";
import { changesPane } from "./changes.js";
import { clock } from "./clock.js";
import { documentsPart } from "./documents.js";
import { $, dated, el, fill } from "./elements.js";
import { evidencePart } from "./evidence.js";
import { layout } from "./layout.js";
import { leadersPart } from "./leaders.js";
import { keepingFocus } from "./pacing.js";
import { termPart } from "./term.js";
import { keepTrail } from "./trail.js";
import { treePane } from "./tree.js";

/**
 * `fixed` and `live` are as for `addressOf`. `actions` gives links for a term's heading, and
 * `isTold` says which errors the page around shows by itself.
 */
export async function browse(element, source, options) {
  const { name, signal = new AbortController().signal, actions, isTold } = options;
  const [view, remarks, failed] = [{}, new Map(), new Set()];
  const page = { source, signal, actions, view, stops: await stopsOf(source), show, link, moment, warn };
  signal.throwIfAborted();
  fill(element, layout(name));
  const panes = [...element.querySelectorAll("section")];
  const trail = keepTrail(panes, () => addressOf(view, page.stops, options), signal);
  const [header, tree] = [clock(page), treePane(page)];
  const parts = [termPart, leadersPart, evidencePart, documentsPart, changesPane].map((part) => part(page));
  const isNarrow = () => $("panes").offsetParent !== null;
  let turn = 0; // counts the steps, so that one that was overtaken does nothing more

  /** The revision to show and the one to compare with. `latest` tells when answers are outdated. */
  function moment() {
    const compared = Math.min(view.from ?? view.stop - 1, view.stop);
    const [as_of, since, latest] = [view.stop, compared, page.stops.length - 1].map(
      (stop) => page.stops[stop]?.number ?? 0,
    );
    return { as_of, since, latest, date: page.stops[view.stop].as_of, start: page.stops[compared]?.as_of };
  }

  function link(term, stop) {
    const change = { term, pane: "term", ...(stop !== undefined && { stop }) };
    const href = addressOf({ ...view, ...change, documents: 0 }, page.stops, options);
    const anchor = el("a", { href }, term);
    anchor.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      show(change);
    });
    return anchor;
  }

  /** Shows sentences under the header, until others with their key replace them. */
  function remark(key, ...sentences) {
    if (signal.aborted || `${remarks.get(key) ?? ""}` === `${sentences}`) return;
    remarks.set(key, sentences);
    const all = new Set([...remarks.values()].flat());
    fill($("remarks"), [...all].map((sentence) => el("p", {}, dated(sentence))));
  }

  function warn(key, error) {
    failed[error ? "add" : "delete"](key);
    remark(key, ...(error && !isTold?.(error) ? [error.message] : []));
  }

  /** Done when the tree, the changes and the top of the term's page are there. */
  function draw() {
    keepingFocus(() => (element.dataset.pane = view.pane));
    for (const tab of $("panes").children) tab.setAttribute("aria-pressed", tab.value === view.pane);
    header.draw();
    const drawing = parts.map((update) => update());
    return Promise.all([tree.update(), drawing[0], drawing.at(-1)]);
  }

  /** Opening a term, or another pane where only one fits, is a step for the Back button. */
  async function show(change, { playing = false } = {}) {
    const differs = (field) => field in change && change[field] !== view[field];
    const [opens, turns] = [differs("term"), differs("pane") && isNarrow()];
    if (!playing && (opens || "stop" in change || "from" in change)) header.pause();
    if (opens || differs("stop")) remark("address");
    if (opens || turns) trail.save();
    Object.assign(view, (opens || differs("stop")) && { documents: 0 }, change);
    if (!opens && !turns) {
      trail.saveSoon();
      return draw();
    }
    trail.push();
    if (opens) tree.unfold();
    const [own, drawing] = [++turn, draw()];
    if (turns) trail.scrollBack();
    if (opens) $("term-pane").scrollTop = 0;
    await drawing;
    if (own === turn && !signal.aborted && (opens || view.pane === "tree")) tree.reveal();
  }

  async function resolved(term, faults) {
    const pane = $("term-pane");
    pane.setAttribute("aria-busy", true);
    try {
      const found = (await source.term({ term })).term;
      if (found !== term) faults.push(`“${term}” is another name for “${found}”.`);
      return found;
    } catch (error) {
      if (![400, 404].includes(error.status)) return term;
      faults.push(error.status === 400 ? error.message : `There is no term “${term}”. Here is the root.`);
      return null;
    } finally {
      pane.removeAttribute("aria-busy");
    }
  }

  async function follow() {
    header.pause();
    const [own, { view: asked, faults }] = [++turn, viewAt(location.hash, page.stops)];
    // The workbench's other pages link to a term, and name no pane.
    if (options.live && asked.term && asked.pane === "tree" && !history.state) asked.pane = "term";
    if (asked.term && asked.term !== view.term) asked.term = await resolved(asked.term, faults);
    if (own !== turn || signal.aborted) return;
    const returning = trail.arrive();
    Object.assign(view, asked);
    remark("address", ...faults);
    tree.unfold();
    await draw();
    if (own !== turn || signal.aborted) return;
    trail.scrollBack();
    if (!returning) tree.reveal();
  }

  /** Takes in new revisions. The reader stays at the same date, or else at the latest. */
  async function refresh() {
    const faults = [];
    const [stops, asked] = [await stopsOf(source), view.term];
    const term = asked && (await resolved(asked, faults));
    if (signal.aborted) return;
    const now = viewAt(addressOf(view, page.stops, options), stops).view;
    page.stops = stops;
    Object.assign(view, now, view.term === asked && { term });
    if (faults.length) remark("address", ...faults);
    trail.saveSoon();
    await draw();
  }

  $("panes").addEventListener("click", ({ target }) => target.value && show({ pane: target.value }));
  function toSearch(event) {
    if (event.key !== "/" || event.target === $("search") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show({ pane: "tree" });
    $("search").select();
  }
  addEventListener("keydown", toSearch, { signal });
  addEventListener("hashchange", follow, { signal });
  Object.assign(view, viewAt(location.hash, page.stops).view, { term: null });
  await follow();
  return { refresh, moment, retry: () => failed.size && draw() };
}

/** The slider's positions. Of several revisions with one date, the last speaks for it. */
async function stopsOf(source) {
  const stops = new Map();
  for (let offset = 0, total = 1; offset < total; ) {
    const some = await source.revisions({ offset });
    for (const revision of some.items) stops.set(revision.as_of, revision);
    [offset, total] = [offset + some.items.length, some.total];
  }
  return [...stops.values()];
}
