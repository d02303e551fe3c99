// Which rows the tree has. Only the children of what is unfolded are fetched, a page at a time.

export const UNPLACED = ""; // the name of the group of terms with no parent
export const PAGE = 100;
export const MOST_MATCHES = 100;
const AT_ONCE = 40; // terms whose children are asked for together

const holderOf = (node) => (node.status === "root" || node.term === UNPLACED ? null : (node.parent ?? UNPLACED));
const isStirred = (node) => node.change || node.changes_below;

/** Not by recursion, since a tree may be deeper than the stack. `below` gives an open row's. */
function flattened(tops, isOpen, below) {
  const placed = (nodes, depth, hidden, node) => {
    const size = nodes.length + Math.sign(hidden);
    const rows = nodes.map((each, n) => ({ key: `=${each.term}`, node: each, depth, position: n + 1, size }));
    if (hidden) rows.push({ key: `+${node.term}`, node, depth, hidden, position: size, size });
    return rows.reverse();
  };
  const [rows, waiting] = [[], placed(tops, 0, 0)];
  while (waiting.length) {
    const row = waiting.pop();
    rows.push(row);
    if (row.hidden || !(row.open = isOpen(row.node, row.depth))) continue;
    const { nodes, hidden } = below(row.node);
    for (const each of placed(nodes, row.depth + 1, hidden, row.node)) waiting.push(each);
  }
  return rows;
}

/** The matches, and the ways to them. */
export function foundRows(top, { terms, above }, opened) {
  const nodes = [...new Map([...above, ...terms].map((node) => [node.term, node])).values()];
  const children = new Map();
  for (const node of nodes.sort((a, b) => b.weight - a.weight)) {
    children.set(holderOf(node), [...(children.get(holderOf(node)) ?? []), node]);
  }
  const tops = [...(children.get(null) ?? []), ...(children.has(UNPLACED) ? [top.unplaced] : [])];
  const isOpen = ({ term }) => (children.has(term) ? (opened.get(term) ?? true) : null);
  return flattened(tops, isOpen, ({ term }) => ({ nodes: children.get(term), hidden: 0 }));
}

/** `opened` is the reader's own folding, and `extended` how many more children they asked for. */
export async function treeRows(source, at, top, { opened, extended, small }) {
  const next = new Map(top.way.map((node) => [holderOf(node), node]));
  const shown = new Map();
  const isOpen = ({ term, children }, depth) =>
    children ? (opened.get(term) ?? (small || next.has(term) || (depth < 2 && term !== UNPLACED))) : null;

  /** The heaviest, some that changed, and the way to the chosen term. */
  async function fewOf({ term, total, children, changed }, depth) {
    const most = (small ? PAGE : depth ? 4 : 12) + (extended.get(term) ?? 0);
    while (children.length < Math.min(total, most + 1)) {
      const [more] = (await source.children({ ...at, term: [term], offset: children.length, limit: PAGE })).branches;
      [children, changed] = [[...children, ...more.children], more.changed];
    }
    if (total <= most + 1) return { nodes: children, hidden: 0 };
    const marked = [...children.slice(most).filter(isStirred), ...changed].slice(0, depth ? 3 : 8);
    const few = [...children.slice(0, most), ...marked, next.get(term)].filter(Boolean);
    const nodes = [...new Map(few.map((node) => [node.term, node])).values()];
    return { nodes: nodes.sort((a, b) => b.weight - a.weight), hidden: total - nodes.length };
  }

  const tops = [top.root, top.unplaced].filter((node) => node === top.root || node.children);
  const first = top.way[0]?.status === "root" ? 0 : 1;
  let level = [...tops.map((node) => [node, 0]), ...top.way.map((node, n) => [node, first + n])];
  while (level.length) {
    const open = level.filter(([node, depth]) => isOpen(node, depth) && !shown.has(node.term));
    const depths = new Map(open.map(([node, depth]) => [node.term, depth]));
    const names = [...depths.keys()];
    level = [];
    while (names.length) {
      const asked = { ...at, term: names.splice(0, AT_ONCE), limit: small ? PAGE : 13 };
      for (const branch of (await source.children(asked)).branches) {
        const depth = depths.get(branch.term);
        shown.set(branch.term, await fewOf(branch, depth));
        for (const node of shown.get(branch.term).nodes) level.push([node, depth + 1]);
      }
    }
  }
  return flattened(tops, isOpen, ({ term }) => shown.get(term));
}
