// Shows what the documents could be a taxonomy of, and which of them could not be read.

import { counted, el, fill, muted } from "/views/elements.js";
import { button } from "/static/forms.js";
import { follow, progressBar } from "/static/jobs.js";
import { refusalList } from "./start-result.js";

const INVITATION = "Possible roots, from these documents. Choose one, or type your own.";

function suggestion({ root, examples, members }, take) {
  const words = [
    el("strong", {}, root),
    muted("span", ` ${counted(members, "kind")}`),
    muted("p", examples.join(", ")),
  ];
  return el(
    "li",
    {},
    button(words, () => take(root), { value: root }),
  );
}

/** Fills the elements `roots` and `unread` as the job goes on. `take` gets a chosen root. */
export async function showRoots(job, { roots, unread, take, signal }) {
  const bar = progressBar();
  function show(now) {
    bar.show(now);
    if (!unread.firstChild)
      fill(unread, refusalList("Would not be read", now.refusals, now.refused));
  }
  fill(roots, bar.element);
  job = await follow(job, show, signal).catch(() => null);
  if (!job) return;
  show(job);
  const list = el(
    "ul",
    { "aria-label": "Suggested roots" },
    job.roots.map((each) => suggestion(each, take)),
  );
  const isSaidAbove = job.refused > 0 && job.error?.startsWith("No document");
  fill(
    roots,
    job.roots.length > 0 && [el("p", { role: "status" }, INVITATION), list],
    !isSaidAbove && el("p", { class: "advice" }, job.error),
  );
}
