// A sentence of a document, with where it comes from.

import { badge, dated, el, joined, muted, webLink } from "./elements.js";

const untitled = (file, id) => (file ? `${file}, ${id}` : id); // a report names no file

const BEARINGS = {
  parent: (names) => `named with ${names}`,
  cue: (names) => `with the word “${names}”`,
  sibling: (names) => `listed with ${names}`,
  member: (names) => `about its member ${names}`,
  mention: () => "only names it",
};

/** A week belongs to the year of its Thursday. */
function weekOf(day) {
  const thursday = new Date(day);
  thursday.setUTCDate(thursday.getUTCDate() + 3 - ((thursday.getUTCDay() + 6) % 7));
  const year = thursday.getUTCFullYear();
  const week = Math.floor((thursday - Date.UTC(year, 0)) / (7 * 86400e3)) + 1;
  return `${year}-W${String(week).padStart(2, "0")}`;
}

/** A date, written no more exactly than it is known, as by `temporal.periods.label`. */
export function periodOf(day, precision) {
  if (!day) return "undated";
  const [year, month] = day.split("-").map(Number);
  const season = ["winter", "spring", "summer", "autumn"][Math.floor(month / 3) % 4];
  const century = year - (year % 100);
  const labels = {
    week: weekOf(day),
    month: day.slice(0, 7),
    quarter: `${year} Q${Math.ceil(month / 3)}`,
    season: `${season} ${month < 3 ? year - 1 : year}`,
    year: `${year}`,
    decade: `${year - (year % 10)}s`,
    century: `${century}–${century + 99}`,
  };
  return labels[precision] ?? day;
}

function figure(look, content, mark, cited) {
  return el(
    "figure",
    { class: look },
    content ? el("blockquote", { dir: "auto" }, content) : muted("p", "This quote was purged."),
    muted("figcaption", mark, joined(cited, " · ")),
  );
}

/** For a `Quote` or a `Passage`. */
export function quoteFigure(quote) {
  const { stance, bearing, text, title, document, source, published, url, outside, file } = quote;
  const when = periodOf(bearing ? published : quote.date, quote.precision);
  const verb = when === "undated" ? "retrieved" : "published";
  const issued = !bearing && published && published !== when && dated(`${verb} ${published}`);
  const origin = outside && `outside evidence: ${outside}`;
  const mark = bearing
    ? badge("bearing", BEARINGS[bearing](quote.names.join(", ")))
    : stance !== "asserted" && badge("moved", stance);
  const cited = [dated(when), webLink(url, title || untitled(file, document)), source, issued, origin];
  return figure(bearing ? "quote related" : "quote", text, mark, cited);
}

/** The offsets count code points, of which a string's own indices may take two for one. */
function marked(sentence, spans) {
  const letters = [...sentence];
  const parts = [];
  let done = 0;
  for (const { start, end, term } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= done) continue;
    const words = letters.slice(Math.max(start, done), end).join("");
    parts.push(letters.slice(done, start).join(""), el("mark", { title: term }, words));
    done = end;
  }
  return [...parts, letters.slice(done).join("")];
}

/** For a `Hit`, with the words marked that name its terms. */
export function hitFigure({ id, source, published, precision, title, url, terms, sentence, spans, file }) {
  const cited = [dated(periodOf(published, precision)), webLink(url, title || untitled(file, id)), source];
  return figure("quote", sentence ? marked(sentence, spans) : `Mentions ${terms.join(", ")}.`, null, cited);
}
