// The tree pane: the search, and an ARIA tree of only those rows that are unfolded.

import { $, WHOLE, amount, badge, counted, el, fill, muted } from "./elements.js";
import { paced } from "./pacing.js";
import { MOST_MATCHES, PAGE, UNPLACED, foundRows, treeRows } from "./rows.js";

const SMALL = 40; // terms, up to which a tree is shown whole

function weightCells(weight, heaviest) {
  const bar = el("span", { class: "bar" });
  bar.style.setProperty("--share", `${100 * Math.min(weight / heaviest || 0, 1)}%`);
  return [el("span", { class: "weight" }, amount(weight)), bar];
}

function rowContent({ node, open, hidden }, { heaviest, matches }) {
  const name = (text) => el("span", { class: "name", title: text }, text);
  if (hidden) return ["more", name(`${WHOLE.format(hidden)} more`)];
  const inside = open === false && node.changes_below;
  const note = inside && el("span", { class: "inside" }, counted(inside, "change"));
  if (node.term === UNPLACED) return ["group", name(`Unplaced (${WHOLE.format(node.children)})`), note];
  const present = node.status !== "absent";
  const look = !present ? "ghost" : matches.has(node.term) ? "match" : "";
  const mark = node.change && badge(node.change);
  return [look, name(node.term), mark, note, present && weightCells(node.weight, heaviest)];
}

function rowElement(row, scene) {
  const [look, ...content] = rowContent(row, scene);
  const attributes = {
    role: "treeitem",
    class: `row ${look}`,
    tabindex: -1,
    "aria-level": row.depth + 1,
    "aria-posinset": row.position,
    "aria-setsize": row.size,
    "aria-expanded": row.open,
    "aria-selected": row.key === scene.chosen,
  };
  const element = el("div", attributes, el("span", { class: "twisty" }), content);
  element.style.setProperty("--depth", row.depth);
  return element;
}

function caption(found, start) {
  if (!found) return `Changes since ${start ?? "the start"}`;
  const capped = found.total > MOST_MATCHES ? `, the first ${MOST_MATCHES} shown` : "";
  return `${found.total ? counted(found.total, "term") : "No term"} on this date${capped}`;
}

export function treePane(page) {
  const { view, source, show } = page;
  const [opened, extended] = [new Map(), new Map()];
  let [rows, focusKey, best, folds, unfolding] = [[], null, null, 0, false];

  function absentItem({ term, last_seen }) {
    const stop = page.stops.findIndex(({ as_of }) => as_of === last_seen);
    const when = muted("span", ` ${last_seen ?? "never in the tree"}`);
    return el("li", {}, page.link(term, stop < 0 ? undefined : stop), when);
  }

  function paintRows(next, scene) {
    const hadFocus = $("tree").contains(document.activeElement);
    const before = rows.findIndex((row) => row.key === focusKey);
    const wasMore = rows[before]?.hidden && hadFocus;
    rows = next;
    fill($("tree"), rows.map((row) => rowElement(row, scene)));
    const at = wasMore ? before : rows.findIndex((row) => row.key === (focusKey ?? scene.chosen));
    if (wasMore) focusKey = rows[at]?.key;
    const element = $("tree").children[at] ?? $("tree").firstChild;
    if (element) element.tabIndex = 0;
    if (hadFocus) element?.focus({ preventScroll: true });
  }

  async function load({ term, q, as_of, since, start }) {
    const at = { as_of, since };
    const [top, found] = await Promise.all([
      source.top({ ...at, term }),
      q && source.search({ ...at, q, limit: MOST_MATCHES }),
    ]);
    if (unfolding && term === view.term) {
      for (const node of top.way) opened.delete(node.status === "root" ? null : (node.parent ?? UNPLACED));
      unfolding = false;
    }
    const small = page.stops.every(({ placed, unplaced }) => placed + unplaced < SMALL);
    const folding = { opened: new Map(opened), extended: new Map(extended), small };
    const next = found ? foundRows(top, found, opened) : await treeRows(source, at, top, folding);
    return () => {
      const matches = new Set(found ? found.terms.map((node) => node.term) : []);
      const chosen = `=${term === null ? top.root.term : (top.way.at(-1)?.term ?? term)}`;
      paintRows(next, { heaviest: top.heaviest, matches, chosen });
      best = found && (found.terms[0] ?? found.absent[0])?.term;
      // A live region that spoke at every step of the slider would drown the date.
      $("found").setAttribute("aria-live", found ? "polite" : "off");
      fill($("found"), caption(found, start));
      const absent = found ? found.absent.map(absentItem) : [];
      fill($("elsewhen"), absent.length && [el("h3", {}, "Not on this date"), el("ul", {}, absent)]);
    };
  }

  const wanted = () => ({ ...page.moment(), term: view.term, q: view.query.trim(), folds });
  const redraw = paced(page, $("tree"), wanted, load);

  function focusRow(at) {
    if (!rows[at]) return;
    focusKey = rows[at].key;
    $("tree").querySelector('[tabindex="0"]').tabIndex = -1;
    $("tree").children[at].tabIndex = 0;
    $("tree").children[at].focus();
  }

  function refold(map, term, value) {
    map.set(term, value);
    folds += 1;
    redraw();
  }

  const toggle = (row) => refold(opened, row.node.term, (row.open = !row.open));

  function activate(row) {
    const { term, status } = row.node;
    if (row.hidden) refold(extended, term, (extended.get(term) ?? 0) + PAGE);
    else if (term === UNPLACED) toggle(row);
    else show({ term: status === "root" ? null : term, pane: "term" });
  }

  const rowIndex = (event) => [...$("tree").children].indexOf(event.target.closest(".row"));

  $("tree").addEventListener("click", (event) => {
    const at = rowIndex(event);
    if (at < 0) return;
    focusRow(at);
    (event.target.matches("[aria-expanded] > .twisty") ? toggle : activate)(rows[at]);
  });

  $("tree").addEventListener("keydown", (event) => {
    const at = rowIndex(event);
    const row = rows[at];
    const above = () => rows.findLastIndex((other, n) => n < at && other.depth < row.depth);
    const action = {
      ArrowDown: () => focusRow(at + 1),
      ArrowUp: () => focusRow(at - 1),
      ArrowRight: () => (row.open === false ? toggle(row) : row.open && focusRow(at + 1)),
      ArrowLeft: () => (row.open ? toggle(row) : focusRow(above())),
      Home: () => focusRow(0),
      End: () => focusRow(rows.length - 1),
      Enter: () => activate(row),
      " ": () => activate(row),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    focusKey = row.key;
    action();
  });

  $("search").addEventListener("input", ({ target }) => {
    opened.clear();
    show({ query: target.value });
  });

  $("search").addEventListener("keydown", async (event) => {
    if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    await redraw(); // the answer to the last letter may still be on its way
    if (event.key === "ArrowDown") focusRow(Math.max(rows.findIndex((row) => row.key === `=${best}`), 0));
    else if (best) show({ term: best, pane: "term" });
  });

  return {
    update() {
      if ($("search").value !== view.query) $("search").value = view.query;
      return redraw();
    },
    /** The next drawing opens the way to the chosen term. */
    unfold() {
      [unfolding, focusKey] = [true, null];
    },
    reveal: () => $("tree").querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" }),
  };
}
