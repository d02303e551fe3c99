// Keeps items in this browser until the server has taken them, and sends them in order.
//
// One that the server refused has a `trouble`, and waits for the person. Each is stored under a
// key of its own, since all tabs share the store.

const RETRY = 2000; // milliseconds

/** Whether the server has turned a request down for good. */
export const isRefusal = (error) => !error.passes && error.status < 500;

/** Tells of each `change`, and of each item that was `sent`. */
export class Queue extends EventTarget {
  /** Why the items cannot be sent just now. */
  obstacle = null;
  #prefix;
  #ways;
  #timer;

  /**
   * `send` gives an item's trouble if it was refused, and throws if it may pass later.
   * An item that `follows` an earlier one is held up for as long as that is.
   */
  constructor(prefix, { idOf, send, follows = () => false }) {
    super();
    this.#prefix = prefix;
    this.#ways = { idOf, send, follows };
    addEventListener("storage", ({ key }) => (key === "token" || key?.startsWith(prefix)) && this.flush());
  }

  items() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    const found = keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
    return found.sort((a, b) => a.place - b.place);
  }

  has(item) {
    return localStorage.getItem(this.#keyOf(item)) !== null;
  }

  /** At the end, unless it has its `place` already. Throws if the store is full. */
  put(item) {
    const placed = { place: Math.max(Date.now(), (this.items().at(-1)?.place ?? 0) + 1), ...item };
    this.#keep(placed);
    this.flush();
    return placed;
  }

  remove(...items) {
    for (const item of items) localStorage.removeItem(this.#keyOf(item));
    this.flush();
  }

  /** One tab works at a time. */
  alone(work) {
    return navigator.locks.request(this.#prefix, work);
  }

  flush() {
    this.#tell("change");
    return this.alone(async () => {
      clearTimeout(this.#timer);
      try {
        for (let item; (item = this.#next()); this.#tell("change")) await this.#send(item);
        this.obstacle = null;
      } catch (error) {
        this.obstacle = error;
        this.#timer = setTimeout(() => this.flush(), RETRY);
      }
      this.#tell("change");
    });
  }

  #next() {
    const stuck = [];
    for (const item of this.items()) {
      if (!item.trouble && !stuck.some((earlier) => this.#ways.follows(item, earlier))) return item;
      stuck.push(item);
    }
  }

  async #send(item) {
    const trouble = await this.#ways.send(item);
    this.obstacle = null;
    if (trouble) return this.#keep({ ...item, trouble });
    localStorage.removeItem(this.#keyOf(item));
    this.#tell("sent", item);
  }

  #keyOf(item) {
    return this.#prefix + this.#ways.idOf(item);
  }

  #keep(item) {
    localStorage.setItem(this.#keyOf(item), JSON.stringify(item));
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
