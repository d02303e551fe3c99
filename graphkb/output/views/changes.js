// The pane that compares two dates.

import { $, WHOLE, badge, counted, dated, el, fill, muted } from "./elements.js";
import { paced } from "./pacing.js";

const KINDS = { moved: "Moved", new: "New", revived: "Revived", ended: "Ended" };
const [FIRST, PAGE] = [8, 100];

function whereabouts({ change, old_parent: was, new_parent: is, reason }) {
  if (change === "moved") return `${was} → ${is} (${reason})`;
  if (change === "ended") return `${reason}, was ${was ? `under ${was}` : "unplaced"}`;
  return is ? `under ${is}` : "unplaced";
}

export function changesPane(page) {
  const { view, source, show } = page;
  const extended = {}; // how many more the reader asked for, by kind
  let listed;

  async function group({ change: kind, total, changes }, at, more = 0) {
    while (changes.length < Math.min(total, FIRST + more)) {
      const { groups } = await source.changes({ ...at, kind, offset: changes.length, limit: PAGE });
      changes = [...changes, ...groups[0].changes];
    }
    const item = (change) => el("li", {}, page.link(change.term), muted("p", whereabouts(change)));
    const rest = total - changes.length;
    const button = el("button", { id: `more-${kind}`, class: "more" }, `${WHOLE.format(rest)} more`);
    button.addEventListener("click", async () => {
      extended[kind] = more + PAGE;
      await redraw();
      $("changes").querySelectorAll(`[data-kind=${kind}] a`)[changes.length]?.focus();
    });
    return el(
      "div",
      { "data-kind": kind },
      el("h3", {}, badge(kind, KINDS[kind]), muted("span", ` ${WHOLE.format(total)}`)),
      el("ul", {}, changes.map(item)),
      rest && button,
    );
  }

  async function load({ as_of, since, date, start, later, more }) {
    if (later) {
      const words = `To is before From. Choose a To date after ${later}, or an earlier From date.`;
      return () => fill($("changes"), el("p", { role: "status" }, dated(words)));
    }
    const { groups } = await source.changes({ as_of, since, limit: FIRST });
    const lists = await Promise.all(groups.map((each) => group(each, { as_of, since }, more[each.change])));
    const total = groups.reduce((sum, each) => sum + each.total, 0);
    const words = `${total ? counted(total, "change") : "No change"} from ${start ?? "the start"} to ${date}.`;
    return () => fill($("changes"), muted("p", dated(words)), lists);
  }

  const later = () => view.from > view.stop && page.stops[view.from].as_of;
  const redraw = paced(page, $("changes"), () => ({ ...page.moment(), later: later(), more: { ...extended } }), load);

  $("from").addEventListener("change", ({ target: { value } }) => show({ from: value ? Number(value) : null }));
  $("to").addEventListener("change", ({ target }) => show({ stop: Number(target.value) }));

  return () => {
    if (listed !== page.stops) {
      const options = () => page.stops.map(({ as_of }, stop) => new Option(as_of, stop));
      fill($("from"), new Option("Previous date", ""), new Option("The start", -1), options());
      fill($("to"), options());
      listed = page.stops;
    }
    $("from").value = view.from ?? "";
    $("to").value = view.stop;
    return redraw();
  };
}
