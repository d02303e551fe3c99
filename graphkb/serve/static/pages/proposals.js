// Finds what the documents propose for a taxonomy, and then takes the answers.

import { dated, el, fill, muted } from "/views/elements.js";
import { api, apiOf, notice } from "/static/api.js";
import { addressOf, button } from "/static/forms.js";
import { isRunning, watch } from "/static/jobs.js";
import { desk, fetched } from "./proposals-desk.js";

const ABOUT =
  "For a taxonomy that you keep yourself, graphkb reads all its documents and proposes new terms, " +
  "other names, moves, and terms that have gone quiet. Nothing changes until you accept.";

export async function open(element, { name, signal: leaving }) {
  const [ask, sheet] = [apiOf(name), element.appendChild(el("main", { class: "sheet" }))];
  const heading = () => el("h1", { tabindex: -1 }, "Proposals");
  let shown = new AbortController();

  function begin() {
    shown.abort();
    return AbortSignal.any([leaving, (shown = new AbortController()).signal]);
  }

  function show(...content) {
    const isFirst = !sheet.firstChild;
    fill(sheet, content);
    if (!isFirst) sheet.querySelector("h1").focus();
  }

  const failed = (error) => leaving.aborted || notice("page", error.message);
  const find = () =>
    ask("/proposals", { method: "POST" })
      .then(finding, ({ message }) => list(message))
      .catch(failed);

  async function finding(job) {
    const [signal, place] = [begin(), el("div", {})];
    show(heading(), muted("p", `Reading the documents of “${name}”.`), place);
    await list((await watch(place, job, signal)).error);
  }

  async function list(error) {
    const signal = begin();
    const { items, ...page } = await fetched(name, signal);
    const review = error?.includes("page Review") && [
      " ",
      el("a", { href: addressOf({ taxonomy: name, page: "review" }) }, "Go to Review"),
    ];
    const fault = el("p", { class: "fault", role: "alert" }, error, review);
    if (!page.as_of) {
      const start = el(
        "div",
        { class: "actions" },
        button("Find proposals", find, { class: "primary" }),
      );
      return show(heading(), el("p", {}, ABOUT), fault, start);
    }
    const age = muted("p", dated(`From the documents up to ${page.as_of}.`));
    const head = [
      el("div", { class: "head" }, heading(), age, button("Find again", find)),
      page.outdated &&
        el("p", { class: "advice" }, "The documents have changed since these were found."),
      fault,
    ];
    if (!items.length)
      return show(
        head,
        el("p", { class: "advice" }, `The documents suggest no change to “${name}”.`),
      );
    const { element: both, start } = desk(items, name, signal);
    show(head, both);
    start();
  }

  const jobs = await api("/jobs", { signal: leaving });
  const job = jobs.findLast(({ kind, taxonomy }) => kind === "proposals" && taxonomy === name);
  await (job && isRunning(job) ? finding(job) : list(job?.error));
}
