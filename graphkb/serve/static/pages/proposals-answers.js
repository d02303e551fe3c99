// Keeps each answer to a proposal in this browser until the server has recorded it.
//
// An answer has the taxonomy's `name`, the whole `proposal`, whether it is `accepted`, and any
// `trouble` for which the server refused it. Each is an item of its own: all tabs share the store.

import { counted, el } from "/views/elements.js";
import { apiOf, notice } from "/static/api.js";
import { addressOf, button } from "/static/forms.js";

const PREFIX = "answer:";
const RETRY = 3000; // milliseconds

/** Tells of each `change`. Its detail is the answer that was just recorded, if one was. */
export const answers = new EventTarget();
let obstacle, timer, told;

const keyOf = (name, id) => `${PREFIX}${name}:${id}`;
const keep = (each) =>
  localStorage.setItem(keyOf(each.name, each.proposal.id), JSON.stringify(each));

export function unrecorded() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const found = keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
  return found.sort((a, b) => a.place - b.place);
}

function changed(detail) {
  const all = unrecorded();
  const waiting = all.filter((each) => !each.trouble).length;
  const kept = `Kept in this browser until it can be recorded: ${counted(waiting, "answer")} to proposals.`;
  notice(
    "answers",
    ...(waiting && obstacle
      ? [kept + (obstacle.passes && obstacle.status !== 423 ? "" : ` ${obstacle.message}`)]
      : []),
  );
  const refused = all
    .filter((each) => each.trouble)
    .map(({ name, proposal, trouble }) => {
      const href = addressOf({ taxonomy: name, page: "proposals", proposal: proposal.id });
      const link = el("a", { href }, proposal.term);
      return el(
        "p",
        {},
        "Not recorded: ",
        link,
        `. ${trouble} `,
        button("Discard", () => discard(name, proposal.id)),
      );
    });
  // Drawn anew, its buttons would lose the focus.
  const words = refused.map((each) => each.textContent).join();
  if (words !== told) notice("refused answers", ...refused);
  told = words;
  answers.dispatchEvent(new CustomEvent("change", { detail }));
}

async function send(each) {
  const { name, proposal, accepted } = each;
  try {
    await apiOf(name)("/proposals/answers", { method: "POST", body: { proposal, accepted } });
  } catch (error) {
    if (error.passes || !(error.status < 500)) throw error;
    // The first line of a misfit speaks of several proposals, and the last gives the cause.
    return keep({ ...each, trouble: error.message.split("\n").at(-1).trim() });
  }
  localStorage.removeItem(keyOf(name, proposal.id));
  return each;
}

/** One tab sends at a time. */
const alone = (work) => navigator.locks.request(PREFIX, work);

const flush = () =>
  alone(async () => {
    clearTimeout(timer);
    try {
      for (let next; (next = unrecorded().find((each) => !each.trouble));) {
        const recorded = await send(next);
        obstacle = null;
        changed(recorded);
      }
    } catch (error) {
      obstacle = error;
      timer = setTimeout(flush, RETRY);
    }
    changed();
  });

/** Throws if the browser's store is full. */
export function give(name, proposal, accepted) {
  const place = Math.max(Date.now(), (unrecorded().at(-1)?.place ?? 0) + 1);
  keep({ name, proposal, accepted, place });
  changed();
  flush();
}

function discard(name, id) {
  localStorage.removeItem(keyOf(name, id));
  changed();
}

/** One that seems to wait may have been recorded, with only the reply lost. */
export const takeBack = (name, id) =>
  alone(async () => {
    const held = JSON.parse(localStorage.getItem(keyOf(name, id)));
    const undoing = apiOf(name)(`/proposals/answers/${encodeURIComponent(id)}`, {
      method: "DELETE",
    });
    await undoing.catch((error) => (held && error.status === 404) || Promise.reject(error));
    discard(name, id);
  });

addEventListener("storage", ({ key }) => (key === "token" || key?.startsWith(PREFIX)) && flush());
flush();
