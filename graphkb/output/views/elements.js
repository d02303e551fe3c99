// Builds elements and words. A string always becomes a text node, never markup.

export const $ = (id) => document.getElementById(id);

export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const muted = (tag, ...children) => el(tag, { class: "muted" }, children);
// Browsers would break a line at a date's hyphens.
export const dated = (text) =>
  text.split(/(\d{4}-\d\d-\d\d)/).map((part, n) => (n % 2 ? el("time", {}, part) : part));
export const badge = (kind, text = kind) => el("span", { class: `mark ${kind}` }, text);
export const joined = (items, joint) => items.filter(Boolean).map((item, n) => [n > 0 && joint, item]);

export const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
export const counted = (count, noun) => `${WHOLE.format(count)} ${noun}${count === 1 ? "" : "s"}`;
export const amount = (value) => (value >= 100 ? WHOLE.format(value) : value.toFixed(value >= 1 ? 1 : 2));

export function webLink(address, text) {
  let url;
  try {
    url = new URL(address);
  } catch {
    return text;
  }
  if (url.protocol !== "http:" && url.protocol !== "https:") return text;
  return el("a", { href: url.href, target: "_blank", rel: "noopener noreferrer" }, text);
}

// What the reader has unfolded stays so while the slider moves.
const unfolded = new Set();

/** `content` is called only once it is to be seen, since it may be thousands of lines. */
export function disclosure(key, summary, content) {
  const body = el("div", {}, unfolded.has(key) && content());
  const details = el("details", { open: unfolded.has(key) ? "" : null });
  details.addEventListener("toggle", () => {
    if (!details.open) return unfolded.delete(key);
    unfolded.add(key);
    if (!body.firstChild) fill(body, content());
  });
  return fill(details, el("summary", {}, summary), body);
}
