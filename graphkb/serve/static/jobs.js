// Follows long work on the server, and shows how far it is.

import { WHOLE, el, fill, muted } from "/views/elements.js";
import { api } from "/static/api.js";

export const isRunning = ({ state }) => state === "running" || state === "cancelling";

/** Tells `show` of each step, and gives the job as it ended. It sits out a silent server. */
export async function follow(job, show, signal) {
  while (isRunning(job)) {
    show(job);
    try {
      job = await api(`/jobs/${job.id}`, { query: { wait: 0.5 }, signal });
    } catch (error) {
      signal.throwIfAborted();
      if (!error.passes) return { ...job, state: "failed", error: error.message };
      await new Promise((resolve) => setTimeout(resolve, 3000));
    }
  }
  return job;
}

/** Only a new step is announced, and not each count. */
export function progressBar() {
  const [step, count] = [el("span", { role: "status" }), muted("span")];
  const bar = el("progress", { "aria-label": "Progress" });
  const element = el("div", { class: "progress" }, el("p", {}, step, count), bar);
  function show({ step: words, done, total }) {
    if (step.textContent !== words) fill(step, words);
    fill(count, done > 0 && WHOLE.format(done), done > 0 && total && ` of ${WHOLE.format(total)}`);
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  }
  return { element, show };
}

/** Fills `place` with a job's progress and a way to cancel it, and gives the job as it ended. */
export function watch(place, job, signal) {
  const [bar, fault] = [progressBar(), el("p", { class: "fault", role: "alert" })];
  const cancel = el("button", { type: "button" }, "Cancel");
  cancel.onclick = () =>
    api(`/jobs/${job.id}/cancel`, { method: "POST" }).catch((error) => fill(fault, error.message));
  const leave = muted("p", "You may leave or reload this page meanwhile.");
  fill(place, bar.element, el("div", { class: "actions" }, cancel, leave), fault);
  const show = (now) => bar.show(now.state === "cancelling" ? { step: "Cancelling" } : now);
  return follow(job, show, signal);
}
