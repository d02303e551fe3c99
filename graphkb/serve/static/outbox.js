// The decisions that the server has yet to store.
//
// A letter has the taxonomy's `name`, the `decision`, and the `terms` that it is about.

import { apiOf } from "/static/api.js";
import { isRefusal, Queue } from "/static/queue.js";

const PATIENCE = 15000; // milliseconds

const undoes = ({ decision }, earlier) =>
  decision.action === "undo" && decision.other === earlier.decision.id;

/** A letter in trouble holds up only the later ones that are about its terms. */
const follows = (letter, earlier) =>
  earlier.name === letter.name && (undoes(letter, earlier) || letter.terms.includes(earlier.terms[0]));

async function send(letter) {
  const call = apiOf(letter.name);
  const signal = AbortSignal.timeout(PATIENCE);
  try {
    await call("/decisions", { method: "POST", body: { ...letter.decision, wait: 0 }, signal });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const trouble = { reason: error.message };
    if (error.status === 409) {
      const { items } = await call("/decisions", { query: { limit: 1000 }, signal });
      const named = ({ id }) => error.message.includes(`${id} `);
      trouble.theirs = items.map(({ decision }) => decision).filter(named);
    }
    return trouble;
  }
}

export const outbox = new Queue("outbox:", { idOf: (letter) => letter.decision.id, send, follows });
export const letters = () => outbox.items();

/** The id is made here, so that sending twice is harmless. Throws if the store is full. */
export function post(name, decision, terms) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(7))];
  const id = `d${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  return outbox.put({ name, decision: { ...decision, id }, terms });
}

/** For a letter in trouble, which the server has not stored. Its undo goes with it. */
export function discard(letter) {
  outbox.remove(letter, ...letters().filter((later) => undoes(later, letter)));
}

/** Sends a letter in trouble again, now in the knowledge of the decisions that overtook it. */
export function insist({ trouble, ...letter }) {
  const known = [...letter.decision.known, ...(trouble.theirs ?? []).map(({ id }) => id)];
  outbox.put({ ...letter, decision: { ...letter.decision, known } });
}
