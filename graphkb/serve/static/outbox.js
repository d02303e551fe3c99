// Keeps each decision in this browser until the server has stored it, and sends them in order.
//
// A letter has the taxonomy's `name`, the `decision`, the `terms` that it is about, and any
// `trouble` that waits for the person. Each is an item of its own, since all tabs share the store.

import { apiOf } from "/static/api.js";

const PREFIX = "outbox:";
const RETRY = 2000; // milliseconds
const PATIENCE = 15000;

/** Tells of each `change`, and of each letter that was `sent`. */
export const outbox = new EventTarget();
let obstacle = null;
let timer;

/** Why the letters cannot be sent just now. */
export const whyStuck = () => obstacle;

export function letters() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const found = keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
  return found.sort((a, b) => a.place - b.place);
}

const keyOf = (letter) => PREFIX + letter.decision.id;
const keep = (letter) => localStorage.setItem(keyOf(letter), JSON.stringify(letter));
const changed = () => outbox.dispatchEvent(new Event("change"));
const undoes = ({ decision }, earlier) =>
  decision.action === "undo" && decision.other === earlier.decision.id;

/** The id is made here, so that sending twice is harmless. Throws if the store is full. */
export function post(name, decision, terms) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(7))];
  const id = `d${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  const place = Math.max(Date.now(), (letters().at(-1)?.place ?? 0) + 1);
  const letter = { name, decision: { ...decision, id }, terms, place };
  keep(letter);
  flush();
  return letter;
}

/** For a letter in trouble, which the server has not stored. Its undo goes with it. */
export function discard(letter) {
  for (const each of [letter, ...letters().filter((later) => undoes(later, letter))]) {
    localStorage.removeItem(keyOf(each));
  }
  flush();
}

/** Sends a letter in trouble again, now in the knowledge of the decisions that overtook it. */
export function insist({ trouble, ...letter }) {
  const known = [...letter.decision.known, ...(trouble.theirs ?? []).map(({ id }) => id)];
  keep({ ...letter, decision: { ...letter.decision, known } });
  flush();
}

/** A letter in trouble holds up only the later ones that are about its terms. */
function next() {
  const stuck = [];
  for (const letter of letters()) {
    const follows = (earlier) =>
      earlier.name === letter.name &&
      (undoes(letter, earlier) || letter.terms.includes(earlier.terms[0]));
    if (!letter.trouble && !stuck.some(follows)) return letter;
    stuck.push(letter);
  }
}

async function send(letter) {
  const call = apiOf(letter.name);
  const signal = AbortSignal.timeout(PATIENCE);
  try {
    await call("/decisions", { method: "POST", body: { ...letter.decision, wait: 0 }, signal });
  } catch (error) {
    if (error.passes || !(error.status < 500)) throw error;
    const trouble = { reason: error.message };
    if (error.status === 409) {
      const { items } = await call("/decisions", { query: { limit: 1000 }, signal });
      const named = ({ id }) => error.message.includes(`${id} `);
      trouble.theirs = items.map(({ decision }) => decision).filter(named);
    }
    return keep({ ...letter, trouble });
  }
  localStorage.removeItem(keyOf(letter));
  outbox.dispatchEvent(new CustomEvent("sent", { detail: letter }));
}

/** One tab sends at a time. */
export function flush() {
  changed();
  return navigator.locks.request(PREFIX, async () => {
    clearTimeout(timer);
    try {
      for (let letter; (letter = next()); changed()) {
        await send(letter);
        obstacle = null;
      }
      obstacle = null;
    } catch (error) {
      obstacle = error;
      timer = setTimeout(flush, RETRY);
    }
    changed();
  });
}

addEventListener("storage", ({ key }) => (key === "token" || key?.startsWith(PREFIX)) && flush());
