// Offers the demo, or builds from files. It shows the form, then the progress, then the result.

import { el, fill, muted } from "/views/elements.js";
import { api, notice } from "/static/api.js";
import { addressOf, button } from "/static/forms.js";
import { isRunning, watch } from "/static/jobs.js";
import { draft, startForm } from "./start-form.js";
import { resultOf } from "./start-result.js";

const DOING = { demo: "Building", build: "Building", update: "Adding documents to" };
const CANCELLED = {
  build: "The build was cancelled, and nothing of it was kept.",
  update:
    "The update was cancelled. What it had recorded stays, and adding the same files finishes it.",
};

export async function open(element, { name, signal: leaving }) {
  const sheet = element.appendChild(el("main", { class: "sheet" }));
  let shown = new AbortController();

  /** Ends what the last view was doing. */
  function go(view, ...given) {
    if (leaving.aborted) return;
    shown.abort();
    const signal = AbortSignal.any([leaving, (shown = new AbortController()).signal]);
    return view(signal, ...given).catch((error) => signal.aborted || notice("page", error.message));
  }

  function show(...content) {
    const isFirst = !sheet.firstChild;
    fill(sheet, content);
    if (!isFirst) sheet.querySelector("h1").focus();
  }

  async function form(signal, fault) {
    draft.change({ job: null });
    const infos = await api("/taxonomies", { signal });
    const started = (job) => go(progress, job);
    const fields = await startForm({ page: element, name, infos, fault, started, signal });
    signal.throwIfAborted();
    const demo = () =>
      api("/demo", { method: "POST" }).then(started, (error) => notice("page", error.message));
    show(
      el("h1", { tabindex: -1 }, "New taxonomy"),
      muted(
        "p",
        "graphkb reads dated documents, finds what is a kind of what, and follows that through time.",
      ),
      !infos.some((info) => info.name === "demo" && info.state === "ready") &&
        el(
          "aside",
          {},
          el(
            "p",
            {},
            "No documents at hand? The demo builds from a few made-up security bulletins.",
          ),
          button("Try the demo", demo),
        ),
      fields,
    );
    if (fault) fields.querySelector("#fault").scrollIntoView({ block: "center" });
  }

  async function progress(signal, job) {
    draft.change({ job: job.id });
    const place = el("div", {});
    show(el("h1", { tabindex: -1 }, `${DOING[job.kind]} “${job.taxonomy}”`), place);
    job = await watch(place, job, signal);
    if (job.state !== "done") return go(form, job.error ?? CANCELLED[job.kind] ?? CANCELLED.build);
    if (job.kind !== "demo") return result(job);
    draft.change({ job: null });
    location.hash = addressOf({ taxonomy: job.taxonomy, page: "browse" });
  }

  function result(job) {
    function finish() {
      api(`/uploads/${job.upload}`, { method: "DELETE" }).catch(() => {}); // it may be gone already
      draft.clear();
    }
    function back() {
      const mode = job.refused ? { mode: "add", target: job.taxonomy } : {};
      draft.change({
        upload: job.upload,
        named: false,
        fields: { ...draft.read().fields, ...mode },
      });
      go(form);
    }
    const isKept = job.refused > 0 || job.summary.advice;
    const end = () => (isKept ? finish() : draft.clear());
    show(resultOf(job, { back, anew: () => (end(), go(form)) }));
    const { signal } = shown;
    leaving.addEventListener("abort", end, { signal });
  }

  const jobs = (await api("/jobs", { signal: leaving })).filter(({ kind }) => kind in DOING);
  const { job: own, upload } = draft.read();
  const job = jobs.find(({ id }) => id === own) ?? (!upload && jobs.findLast(isRunning));
  await (job ? go(progress, job) : go(form));
}
