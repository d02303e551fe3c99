// The questions in order, each with its case, of which the next few are fetched ahead.

const PAGE = 500;
const AHEAD = 3;

const keyOf = ({ kind, term, other }) => JSON.stringify([kind === "duplicate", term, other]);

export class Queue {
  items = [];
  at = 0;
  unfetched = 0;
  #keys = new Set();

  /** `isMoot` tells a question that the person's own decisions have answered. */
  constructor(call, signal, { term, everything, isMoot }) {
    Object.assign(this, { call, signal, term, everything, isMoot });
    if (term) this.items.push({ kind: "term", term, other: "" });
  }

  get total() {
    return this.items.length + this.unfetched;
  }

  /** The server's list shrinks with each decision, so it is read from the top for what is new. */
  async #extend() {
    for (let offset = 0; ; offset += PAGE) {
      const query = { everything: this.everything, offset, limit: PAGE };
      const { total, items } = await this.call("/review", { query, signal: this.signal });
      const fresh = items.filter((item) => !this.#keys.has(keyOf(item)) && !this.isMoot(item));
      for (const item of fresh) this.#keys.add(keyOf(item));
      this.items.push(...fresh);
      this.unfetched = Math.max(0, total - offset - PAGE);
      if (fresh.length || !this.unfetched) return;
    }
  }

  #fetch(item) {
    const asked = this.call("/review/case", { query: { term: item.term }, signal: this.signal });
    asked.catch(() => item.asked === asked && (item.asked = null));
    return (item.asked = asked);
  }

  /** The first question from `at` on that is still open, with its `case`. Null at the end. */
  async find(at, step = 1) {
    for (; ; at += step) {
      if (at < 0) [at, step] = [0, 1];
      if (at >= this.items.length && !this.term) await this.#extend();
      const item = this.items[at];
      if (!item) return { at: this.items.length, item: null };
      if (!this.term && step > 0 && this.isMoot(item)) continue;
      try {
        item.case = await (item.asked ?? this.#fetch(item));
      } catch (error) {
        if (error.status === 404 && !this.term) continue;
        throw error;
      }
      if (this.term || item.case.why.status !== "absent") return { at, item };
    }
  }

  /** One at a time, so that a decision never waits behind several. */
  async fetchAhead() {
    for (const item of this.items.slice(this.at + 1, this.at + 1 + AHEAD)) {
      await (item.asked ?? this.#fetch(item)).catch(() => null);
    }
  }

  /** After a revision. A case is replaced only once its successor has come. */
  async refreshNext() {
    const item = this.items[this.at + 1];
    if (!item?.asked) return;
    const query = { term: item.term };
    const found = await this.call("/review/case", { query, signal: this.signal }).catch(() => null);
    if (found) item.asked = Promise.resolve(found);
  }
}
