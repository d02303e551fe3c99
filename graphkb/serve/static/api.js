// The one way to the server, and the notices at the top of the page.

import { $, el, fill } from "/views/elements.js";

// The token leaves the address, which can then be shared. A cookie would go to other ports too.
const given = new URLSearchParams(location.search).get("token");
if (given) {
  localStorage.setItem("token", given);
  history.replaceState(null, "", `/${location.hash}`);
}
export const authorization = () => `Bearer ${localStorage.getItem("token") ?? ""}`;

const notices = new Map();

/** Shows a message until another with its key replaces it. With no content, takes it away. */
export function notice(key, ...content) {
  notices.get(key)?.remove();
  notices.delete(key);
  if (!content.length) return;
  notices.set(key, $("notices").appendChild(fill(el("div", {}), content)));
}

/** `status` is 0 if the server did not answer. */
export class ApiError extends Error {
  constructor(status, detail) {
    super(Array.isArray(detail) ? detail.map((fault) => fault.msg).join(" ") : detail);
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
  const reply = await fetch(`/api${path}?${new URLSearchParams(fields)}`, options).catch((error) => {
    if (error.name === "AbortError") throw error;
  });
  const answer = await reply?.json().catch(() => null);
  signal?.throwIfAborted();
  if (reply?.ok) {
    notice("server");
    return answer;
  }
  const error = new ApiError(reply?.status ?? 0, answer?.detail ?? reply?.statusText ?? GONE);
  if (error.passes && error.status !== 423) notice("server", error.message);
  throw error;
}

/** The same, below one taxonomy. */
export const apiOf = (name) => (path, options) =>
  api(`/taxonomies/${encodeURIComponent(name)}${path}`, options);
