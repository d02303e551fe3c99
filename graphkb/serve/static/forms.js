// Labelled controls, and the address of a term.

import { el, muted } from "/views/elements.js";

let hints = 0;

export function field(label, control, hint) {
  const described = hint && Object.assign(muted("p", hint), { id: `hint-${++hints}` });
  if (described) control.setAttribute("aria-describedby", described.id);
  return el("div", { class: "field" }, el("label", {}, el("span", {}, label), control), described);
}

export const textBox = (attributes) =>
  el("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });

export const choice = (attributes, options) =>
  el(
    "select",
    attributes,
    Object.entries(options).map(([value, words]) => el("option", { value }, words)),
  );

export const button = (words, onclick, attributes = {}) =>
  Object.assign(el("button", { type: "button", ...attributes }, words), { onclick });

export const addressOf = (fields) =>
  `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;

export const termLink = (taxonomy, term, date) =>
  el("a", { href: addressOf({ taxonomy, page: "browse", term, date }) }, term);

/** Offers the terms that match what is typed into `input`. Gives the list, to be put on the page. */
export function termOffers(input, ask) {
  const list = el("datalist", { id: `terms-${++hints}` });
  input.setAttribute("list", list.id);
  let asking;
  input.addEventListener("input", async () => {
    asking?.abort();
    const [q, { signal }] = [input.value.trim(), (asking = new AbortController())];
    const found = q && (await ask("/search", { query: { q, limit: 8 }, signal }).catch(() => null));
    if (found)
      list.replaceChildren(...found.terms.map(({ term }) => el("option", { value: term })));
  });
  return list;
}
