// The shared views, with a source that asks the API. It follows new revisions.

import { browse } from "/views/browse.js";
import { counted, el } from "/views/elements.js";
import { apiOf, notice } from "/static/api.js";

const ROUTES = ["revisions", "top", "children", "search", "changes", "term", "grounds", "leaders", "documents"];
const MOST_ANSWERS = 300; // that are remembered
const [CALM, WAITING] = [3000, 700]; // milliseconds between two looks at the state

// uPlot is no module, and the page's policy wants a script's address vouched for.
const CHARTS = "/views/vendor/uPlot.iife.min.js";
const vouched = globalThis.trustedTypes?.createPolicy("charts", { createScriptURL: () => CHARTS });

function loadCharts() {
  return new Promise((resolve, reject) => {
    if (globalThis.uPlot) return resolve();
    const onerror = () => reject(new Error("The charts could not be loaded. Reload the page."));
    const src = vouched?.createScriptURL("") ?? CHARTS;
    document.head.append(Object.assign(el("script", {}), { src, onload: resolve, onerror }));
  });
}

const revision = (moment) => (Number.isInteger(moment) ? `r${moment}` : moment);

/** Remembers recent answers, which several parts of the page ask for, until told to `forget`. */
function sourceOf(ask, signal) {
  const answers = new Map();
  const route = (path) => (query) => {
    const key = JSON.stringify([path, query]);
    if (!answers.has(key)) {
      const moments = { as_of: revision(query?.as_of), since: revision(query?.since) };
      answers.set(key, ask(`/${path}`, { query: { ...query, ...moments }, signal }));
      answers.get(key).catch(() => answers.delete(key));
      if (answers.size > MOST_ANSWERS) answers.delete(answers.keys().next().value);
    }
    return answers.get(key);
  };
  return { ...Object.fromEntries(ROUTES.map((path) => [path, route(path)])), forget: () => answers.clear() };
}

let told = "";

/** A live region would speak again if it were given the same words. */
function tell(words) {
  if (words !== told) notice("pending", ...(words ? [words] : []));
  told = words;
}

function pendingWords({ pending, held, fault }) {
  const wait = held ? "An update holds the taxonomy. The tree will follow after it." : "The tree will follow in a moment.";
  return pending.length ? `${counted(pending.length, "decision")} recorded. ${fault ?? wait}` : "";
}

export async function open(element, { name, signal }) {
  const [ask, fixed] = [apiOf(name), { taxonomy: name, page: "browse" }];
  const source = sourceOf(ask, signal);
  const review = ({ term, status }) =>
    ["placed", "unplaced"].includes(status) &&
    el("a", { href: `#${new URLSearchParams({ ...fixed, page: "review", term })}` }, "Review this term");
  await loadCharts();
  const options = { name, signal, fixed, live: true, actions: review, isTold: (error) => error.passes };
  const views = await browse(element, source, options);
  let [timer, looking] = [null, false];

  async function look() {
    clearTimeout(timer);
    if (looking || document.hidden || signal.aborted) return;
    looking = true;
    let state;
    try {
      state = await ask("/state", { signal });
      source.forget(); // even with no new revision, since a rebuild may end on the same number
      if (state.revision === views.moment().latest) views.retry();
      else await views.refresh();
      if (!signal.aborted) tell(pendingWords(state));
    } catch (error) {
      if (!signal.aborted && !error.passes) tell(error.message);
    }
    looking = false;
    timer = setTimeout(look, state?.pending.length ? WAITING : CALM);
  }

  document.addEventListener("visibilitychange", look, { signal });
  addEventListener("focus", look, { signal });
  signal.addEventListener("abort", () => tell(""));
  look();
}
