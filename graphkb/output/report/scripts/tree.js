// The tree pane: an ARIA tree of only those rows that are unfolded.

const UNPLACED = { id: "unplaced", name: "Unplaced" };
const SMALL = terms.length <= 40;
const MOST_MATCHES = 100;
const PAGE = 100;

const opened = new Map(); // the reader's own folding, by term
const extended = new Map(); // how many more children the reader asked for, by term
let rows = [];
let focusKey = null;
let scene;

/** A term that has just left stays, struck out, where it was. */
function holderOf(term) {
  if (term === root || term === UNPLACED) return undefined;
  const { present, parent } = scene.now[term.id];
  return (present ? parent : scene.changes.get(term)?.was) ?? UNPLACED;
}

const lineage = (term) => upward(term, holderOf);

const isShown = (term) => scene.now[term.id].present || scene.changes.has(term);

function arrange(now, changes) {
  scene = { now, changes, children: new Map(), inside: new Map() };
  const shown = terms.filter(isShown).sort(heaviestIn(now));
  for (const term of shown) {
    const holder = holderOf(term);
    if (!scene.children.has(holder)) scene.children.set(holder, []);
    scene.children.get(holder).push(term);
  }
  for (const term of changes.keys()) {
    for (const above of lineage(term).slice(1)) {
      scene.inside.set(above, (scene.inside.get(above) ?? 0) + 1);
    }
  }
  scene.heaviest = now[(shown.find((term) => term !== root) ?? root).id].weight;
  scene.path = new Set(isShown(view.term) ? lineage(view.term) : []);
}

/** Exact spellings first, then the heaviest. */
function search() {
  const query = folded(view.query.trim());
  if (!query) return null;
  const exact = (term) => term.spellings.includes(query);
  return terms
    .filter((term) => term.spellings.some((spelling) => spelling.includes(query)))
    .sort((a, b) => exact(b) - exact(a) || heaviestIn(scene.now)(a, b));
}

function isOpen(term, depth) {
  if (scene.kept) return opened.get(term) ?? true;
  const aboveChosen = scene.path.has(term) && term !== view.term;
  return opened.get(term) ?? (SMALL || aboveChosen || (depth < 2 && term !== UNPLACED));
}

/** The heaviest, some that changed, and the way to the chosen term. */
function fewOf(children, term, depth) {
  if (scene.kept || SMALL) return children;
  const most = (depth ? 4 : 12) + (extended.get(term) ?? 0);
  if (children.length <= most + 1) return children;
  const stirred = (child) => scene.changes.has(child) || scene.inside.has(child);
  const marked = new Set(children.slice(most).filter(stirred).slice(0, depth ? 3 : 8));
  return children.filter((child, n) => n < most || marked.has(child) || scene.path.has(child));
}

const isKept = (term) => !scene.kept || scene.kept.has(term);

function rowsBelow({ term, depth }, children) {
  const few = fewOf(children, term, depth);
  const hidden = children.length - few.length;
  const size = few.length + Math.sign(hidden);
  const below = few.map((child, n) => ({ term: child, depth: depth + 1, position: n + 1, size }));
  if (hidden) below.push({ key: `${term.id}+`, term, depth: depth + 1, hidden, position: size, size });
  return below;
}

function* branch(top, position, size) {
  const waiting = [{ term: top, depth: 0, position, size }];
  while (waiting.length) {
    const row = waiting.pop();
    if (row.hidden) {
      yield row;
      continue;
    }
    const children = (scene.children.get(row.term) ?? []).filter(isKept);
    const open = children.length ? isOpen(row.term, row.depth) : null;
    yield { ...row, key: `${row.term.id}`, open };
    if (open) for (const below of rowsBelow(row, children).reverse()) waiting.push(below);
  }
}

function weightCells({ weight }) {
  const bar = el("span", { class: "bar" });
  bar.style.setProperty("--share", `${100 * Math.min(weight / scene.heaviest || 0, 1)}%`);
  return [el("span", { class: "weight" }, amount(weight)), bar];
}

function rowContent({ term, open, hidden }) {
  const name = (text) => el("span", { class: "name", title: text }, text);
  if (hidden) return ["more", name(`${WHOLE.format(hidden)} more`)];
  const inside = open === false && scene.inside.get(term);
  const note = inside && el("span", { class: "inside" }, counted(inside, "change"));
  if (term === UNPLACED) {
    return ["group", name(`${term.name} (${scene.children.get(term).length})`), note];
  }
  const [now, change] = [scene.now[term.id], scene.changes.get(term)];
  const look = !now.present ? "ghost" : scene.matches?.includes(term) ? "match" : "";
  return [look, name(term.name), change && badge(change.kind), note, now.present && weightCells(now)];
}

function rowElement(row) {
  const [look, ...content] = rowContent(row);
  const attributes = {
    role: "treeitem",
    class: `row ${look}`,
    tabindex: -1,
    "aria-level": row.depth + 1,
    "aria-posinset": row.position,
    "aria-setsize": row.size,
    "aria-expanded": row.open,
    "aria-selected": !row.hidden && row.term === view.term,
  };
  const element = el("div", attributes, el("span", { class: "twisty" }), content);
  element.style.setProperty("--depth", row.depth);
  return element;
}

function drawRows() {
  const hadFocus = $("tree").contains(document.activeElement);
  const tops = [root, UNPLACED].filter((t) => (t === root || scene.children.has(t)) && isKept(t));
  rows = tops.flatMap((top, n) => [...branch(top, n + 1, tops.length)]);
  fill($("tree"), rows.map(rowElement));
  const at = rows.findIndex((row) => row.key === (focusKey ?? `${view.term.id}`));
  const element = $("tree").children[Math.max(at, 0)];
  if (element) element.tabIndex = 0;
  if (hadFocus) element?.focus({ preventScroll: true });
}

function lastSeen(term) {
  return stops.findLastIndex((_, stop) => standing(term, stop).present);
}

function drawElsewhen(absent) {
  const items = absent.slice(0, 20).map((term) => {
    const stop = lastSeen(term);
    return stop >= 0 && el("li", {}, termLink(term, stop), muted("span", ` ${stops[stop].date}`));
  });
  fill($("elsewhen"), absent.length && [el("h3", {}, "On other dates"), el("ul", {}, items)]);
}

function caption(matches) {
  if (!matches) return `Changes since ${stops[comparedStop()]?.date ?? "the start"}`;
  const capped = matches.length > MOST_MATCHES ? `, the first ${MOST_MATCHES} shown` : "";
  return `${matches.length ? counted(matches.length, "term") : "No term"} on this date${capped}`;
}

function drawTree(now, changes) {
  arrange(now, changes);
  scene.found = search();
  scene.matches = scene.found?.filter(isShown);
  scene.kept = scene.matches && new Set(scene.matches.slice(0, MOST_MATCHES).flatMap(lineage));
  // A live region that spoke at every step of the slider would drown the date.
  $("found").setAttribute("aria-live", scene.found ? "polite" : "off");
  fill($("found"), caption(scene.matches));
  drawRows();
  drawElsewhen(scene.found?.filter((term) => !isShown(term)) ?? []);
}

function revealChosen() {
  for (const above of [...scene.path].slice(1)) opened.delete(above);
  focusKey = null;
  drawRows();
  $("tree").querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
}

function focusRow(at) {
  if (!rows[at]) return;
  focusKey = rows[at].key;
  $("tree").querySelector('[tabindex="0"]').tabIndex = -1;
  $("tree").children[at].tabIndex = 0;
  $("tree").children[at].focus();
}

function toggle(row) {
  opened.set(row.term, !row.open);
  drawRows();
}

function activate(at) {
  const row = rows[at];
  if (row.hidden) {
    extended.set(row.term, (extended.get(row.term) ?? 0) + PAGE);
    drawRows();
    focusRow(at);
  } else if (row.term === UNPLACED) toggle(row);
  else show({ term: row.term, pane: "term" });
}

const rowIndex = (event) => [...$("tree").children].indexOf(event.target.closest(".row"));

$("tree").addEventListener("click", (event) => {
  const at = rowIndex(event);
  if (at < 0) return;
  focusRow(at);
  if (event.target.matches("[aria-expanded] > .twisty")) toggle(rows[at]);
  else activate(at);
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
    Enter: () => activate(at),
    " ": () => activate(at),
  }[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});

$("search").addEventListener("input", (event) => {
  opened.clear();
  show({ query: event.target.value });
});

$("search").addEventListener("keydown", (event) => {
  const best = scene.matches?.[0] ?? scene.found?.[0];
  if (event.key === "Enter" && best) show({ term: best, pane: "term" });
  if (event.key === "ArrowDown") {
    event.preventDefault();
    focusRow(Math.max(rows.findIndex((row) => row.term === best), 0));
  }
});
