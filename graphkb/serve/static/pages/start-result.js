// What a build or an update came to, and which files it did not take.

import { WHOLE, counted, dated, el, muted } from "/views/elements.js";
import { addressOf, button } from "/static/forms.js";

const sentence = (words) =>
  words[0].toUpperCase() + words.slice(1) + (/[.?]$/.test(words) ? "" : ".");

/** Those with one cause stand together. `refusals` may be only the first of `count`. */
export function refusalList(heading, refusals, count = refusals.length) {
  if (!count) return null;
  const place = ({ file, line }) =>
    el("li", {}, el("bdi", {}, file), line != null && `, line ${line}`);
  const group = ([cause, some]) => [
    el("p", {}, sentence(cause)),
    el("ul", { class: "muted" }, some.map(place)),
  ];
  const more = count - refusals.length;
  const groups = [...Map.groupBy(refusals, ({ cause }) => cause)].map(group);
  const rest = more > 0 && muted("p", `And ${WHOLE.format(more)} more.`);
  const list = el("div", { tabindex: 0, role: "group", "aria-label": heading }, groups, rest);
  return el(
    "div",
    { class: "advice refusals" },
    el("strong", {}, `${heading}: ${WHOLE.format(count)}`),
    list,
  );
}

function tally({ new: fresh, unchanged, changed, waiting, placed, unplaced, as_of: day }) {
  const others = {
    "known already": unchanged,
    corrected: changed,
    "waiting for a later date": waiting,
  };
  const parts = Object.entries(others).filter(([, count]) => count);
  const read = [
    counted(fresh, "new document"),
    ...parts.map(([words, count]) => `${WHOLE.format(count)} ${words}`),
  ];
  const terms = `${counted(placed, "term")} placed, ${WHOLE.format(unplaced)} unplaced`;
  return [el("p", {}, `${read.join(", ")}.`), el("p", {}, dated(`As of ${day}: ${terms}.`))];
}

export function resultOf({ kind, taxonomy, summary, notes, refusals, refused }, { back, anew }) {
  const changes =
    summary.diff && el("p", {}, `${counted(summary.diff.changes.length, "change")} to the tree.`);
  const again =
    (refused > 0 && "Go back to mend these") || (summary.advice && "Go back and try again");
  return [
    el("h1", { tabindex: -1 }, `“${taxonomy}” is ${kind === "build" ? "built" : "up to date"}`),
    tally(summary),
    changes,
    summary.changed > 0 &&
      muted("p", `In place of earlier versions: ${summary.corrected.slice(0, 10).join(", ")}`),
    el("p", { class: "advice" }, summary.advice),
    refusalList("Not read", refusals, refused),
    el(
      "ul",
      { class: "notes muted" },
      notes.map((note) => el("li", {}, note)),
    ),
    el(
      "div",
      { class: "actions" },
      el("a", { class: "primary", href: addressOf({ taxonomy, page: "browse" }) }, "Browse it"),
      again && button(again, back),
      button("Start another", anew),
    ),
  ];
}
