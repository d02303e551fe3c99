// What the reader has chosen, and its spelling in the address.
//
// A link outlives an update, so it holds dates and names, not positions. In a view, `from` is null
// while the comparison follows the slider, one stop behind, and -1 for the start. `term` is null
// for the root, and `documents` counts those of its documents that are skipped.

const PANES = ["tree", "term", "changes"];

/** `fixed` are the fields of the page around. If it is `live`, no date means the latest. */
export function addressOf({ stop, from, term, query, pane, documents }, stops, { fixed, live }) {
  const fields = new URLSearchParams(fixed);
  if (!live || stop < stops.length - 1) fields.set("date", stops[stop].as_of);
  if (from !== null) fields.set("from", stops[from]?.as_of ?? "start");
  if (term !== null) fields.set("term", term);
  if (query) fields.set("q", query);
  if (pane !== "tree") fields.set("pane", pane);
  if (documents) fields.set("documents", documents);
  return `#${fields}`;
}

function isDate(text) {
  const day = `${text}-01-01`.slice(0, 10);
  return /^\d{4}(-\d\d){0,2}$/.test(text) && new Date(day).toJSON()?.startsWith(day);
}

/** The view, and a sentence for each part of the address that could not be followed. */
export function viewAt(hash, stops) {
  const [fields, faults] = [new URLSearchParams(hash.slice(1)), []];
  function stopBy(name) {
    const day = fields.get(name);
    if (!day) return null;
    if (name === "from" && day === "start") return -1;
    // As in the commands, "2020" and "2020-06" stand for their last day.
    if (isDate(day)) return stops.findLastIndex(({ as_of }) => as_of.slice(0, day.length) <= day);
    faults.push(`“${day}” in the link is not a date like 2024-03-31, so it was left out.`);
    return null;
  }
  const [stop, pane, term] = [stopBy("date"), fields.get("pane"), fields.get("term") || null];
  if (stop === -1) {
    faults.push(`The link asks for ${fields.get("date")}, but the taxonomy begins on ${stops[0].as_of}.`);
  }
  const view = {
    stop: Math.max(stop ?? stops.length - 1, 0),
    from: stopBy("from"),
    term,
    query: fields.get("q") ?? "",
    pane: PANES.includes(pane) ? pane : "tree",
    documents: /^\d{1,8}$/.test(fields.get("documents")) ? Number(fields.get("documents")) : 0,
  };
  return { view, faults };
}
