// The terms of each trend, with their charts and quotes.

import { WHOLE, counted, dated, el, muted } from "/views/elements.js";
import { hitFigure } from "/views/quotes.js";
import { button, termLink } from "/static/forms.js";

const TRENDS = {
  rising: ["Rising", "in more documents than expected"],
  new: ["New", "mentioned for the first time"],
  falling: ["Falling", "in fewer documents than expected"],
  gone: ["Gone", "in no document, though some were expected"],
};

function chart(course) {
  const most = Math.max(1, ...course);
  const bars = course.map((count) => {
    const bar = el("span", { title: counted(count, "document") });
    bar.style.height = `${(100 * count) / most}%`;
    return bar;
  });
  const label = `Documents in the earlier periods: ${course.slice(0, -1).join(", ")}. In this one: ${course.at(-1)}.`;
  return el("div", { class: "course", role: "img", "aria-label": label }, bars);
}

function amountOf({ trend, documents, expected, course }) {
  const own = documents ? counted(documents, "document") : "no document";
  if (trend === "new") return own;
  if (!course.slice(0, -1).some(Boolean)) return `back with ${own}`;
  return `${own}, ${expected < 10 ? expected.toFixed(1) : WHOLE.format(expected)} expected`;
}

export function grounds({
  start,
  end,
  documents,
  past_start: since,
  past_documents: past,
  tree_as_of: tree,
}) {
  const against = past
    ? `against ${WHOLE.format(past)} earlier ones since ${since}`
    : "and none in the time before to compare them with";
  const stale = tree
    ? tree < start && ` The tree is that of ${tree}.`
    : " No tree had been recorded by then, so only listed terms count.";
  return dated(`${start} to ${end}: ${counted(documents, "document")}, ${against}.${stale || ""}`);
}

/** `more` is called to show those that the limit cut. */
export function lists(found, name, more) {
  const item = (shift) =>
    el(
      "li",
      {},
      el(
        "div",
        { class: "shift" },
        el(
          "div",
          {},
          el("h3", {}, termLink(name, shift.term, found.tree_as_of)),
          muted(
            "p",
            shift.parent && ["under ", el("bdi", {}, shift.parent), " · "],
            amountOf(shift),
          ),
        ),
        chart(shift.course),
      ),
      shift.quote && hitFigure(shift.quote),
    );
  const shiftsOf = (trend) => found[trend].filter((shift) => shift.trend === trend);
  const trends = Object.keys(TRENDS);
  if (!trends.some((trend) => shiftsOf(trend).length)) {
    const why = found.documents
      ? "Nothing is new, and nothing rose or fell by more than chance."
      : "No document is dated in this period.";
    return el("p", { class: "advice" }, `${why} Try a longer period.`);
  }
  const section = (trend) => {
    const [[title, meaning], shifts, left] = [
      TRENDS[trend],
      shiftsOf(trend),
      found.left_out[trend] ?? 0,
    ];
    return el(
      "section",
      { id: `trend-${trend}`, class: shifts.length ? null : "none", "aria-label": title },
      el(
        "h2",
        { tabindex: -1 },
        `${title} `,
        muted(
          "span",
          shifts.length ? `${counted(shifts.length + left, "term")}, ${meaning}` : "none",
        ),
      ),
      el("ul", {}, shifts.map(item)),
      left > 0 &&
        more &&
        button(`Show weaker ones (${WHOLE.format(left)})`, () => more(trend, shifts.length)),
    );
  };
  return trends.map(section);
}
