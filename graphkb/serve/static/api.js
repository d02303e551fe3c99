// The one way to the server, and the notices at the top of the page.

import { $, el, fill } from "/views/elements.js";

// The token leaves the address, which can then be shared. A cookie would go to other ports too.
const given = new URLSearchParams(location.search).get("token");
if (given) {
  history.replaceState(null, "", `/${location.hash}`);
  // An old link, or one from another site, must not replace a token that works.
  const isDoubtful = (localStorage.getItem("token") ?? given) !== given;
  const headers = { Authorization: `Bearer ${given}` };
  const reply = isDoubtful && (await fetch("/api/taxonomies", { headers }).catch(() => null));
  if (reply?.status !== 401) localStorage.setItem("token", given);
}
export const authorization = () => `Bearer ${localStorage.getItem("token") ?? ""}`;

const notices = new Map();

/** Shows a message until another with its key replaces it. With no content, takes it away. */
export function notice(key, ...content) {
  // A screen reader would say it again.
  if (content.length === 1 && notices.get(key)?.textContent === content[0]) return;
  notices.get(key)?.remove();
  notices.delete(key);
  if (!content.length) return;
  notices.set(key, $("notices").appendChild(fill(el("div", {}), content)));
}

/** `status` is 0 if the server did not answer. */
export class ApiError extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }

  /** Whether the same request may well succeed later. */
  get passes() {
    return [0, 401, 423, 503].includes(this.status);
  }
}

const GONE = "The workbench does not answer. Run graphkb serve again.";

/** `path` is below /api. A `query` value may be a list, and one that is null is left out. */
export async function api(path, { query = {}, method = "GET", body, signal } = {}) {
  const fields = Object.entries(query).flatMap(([key, value]) =>
    [value ?? []].flat().map((each) => [key, each]),
  );
  const headers = { Authorization: authorization(), "Content-Type": "application/json" };
  const options = { method, headers, signal, body: JSON.stringify(body) };
  const { status, answer } = await fetch(`/api${path}?${new URLSearchParams(fields)}`, options)
    .then(read)
    .catch(() => ({ status: 0, answer: { detail: GONE } }));
  signal?.throwIfAborted();
  const error = status < 200 || status > 299 ? new ApiError(status, answer?.detail) : null;
  notice("server", ...(error?.passes && status !== 423 ? [error.message] : []));
  if (error) throw error;
  return answer;
}

/** Fails if the answer breaks off, which must not pass for an empty one. */
async function read(reply) {
  const text = await reply.text();
  const isJson = text && reply.headers.get("Content-Type")?.includes("json");
  const other = reply.ok ? null : { detail: text || reply.statusText };
  return { status: reply.status, answer: isJson ? JSON.parse(text) : other };
}

/** The same, below one taxonomy. */
export const apiOf = (name) => (path, options) =>
  api(`/taxonomies/${encodeURIComponent(name)}${path}`, options);
