// One revision's tree, as `store/outline.py` arranges it.

import { changeOf, root, standing, terms } from "./history.js";

export const GROUP = { name: "" }; // holds the unplaced terms

export class Outline {
  constructor(revision, since) {
    Object.assign(this, { revision, since, children: new Map(), below: new Map() });
    this.now = terms.map((term) => standing(term, revision));
    this.changes = terms.map((term) => changeOf(term, since, this.now[term.id]));
    this.shown = terms.filter((term) => term !== root && this.has(term)).sort(this.order);
    for (const term of this.shown) {
      if (!this.children.has(this.holder(term))) this.children.set(this.holder(term), []);
      this.children.get(this.holder(term)).push(term);
    }
    const downward = [root, GROUP];
    for (const term of downward) for (const child of this.children.get(term) ?? []) downward.push(child);
    for (const term of downward.slice(2).reverse()) {
      const own = (this.below.get(term) ?? 0) + Boolean(this.changes[term.id]);
      this.below.set(this.holder(term), (this.below.get(this.holder(term)) ?? 0) + own);
    }
  }

  order = (a, b) => this.now[b.id].weight - this.now[a.id].weight || a.id - b.id;
  has = (term) => this.now[term.id].present || Boolean(this.changes[term.id]);
  isStirred = (term) => this.changes[term.id] || this.below.get(term);

  /** A term that has just left stays where it was. */
  holder(term) {
    if (term === root || term === GROUP) return GROUP;
    const { present, parent } = this.now[term.id];
    return (present ? parent : this.changes[term.id]?.was) ?? GROUP;
  }

  /** A term and all above it. */
  upward(term) {
    const way = [];
    for (let at = term; at !== GROUP && this.has(at); at = this.holder(at)) way.push(at);
    return way;
  }

  node = (term) => ({
    term: term.name,
    status: this.now[term.id]?.status ?? "unplaced",
    parent: this.holder(term).name || null,
    weight: this.now[term.id]?.weight ?? 0,
    children: this.children.get(term)?.length ?? 0,
    change: this.changes[term.id]?.change ?? null,
    changes_below: this.below.get(term) ?? 0,
  });
}
