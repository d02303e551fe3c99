// Shows the page that the address names: #taxonomy=NAME&page=PAGE, and then the page's own fields.
//
// A page is a module and a style sheet in pages/. It exports `open(element, { name, signal })`,
// and follows its own fields until the signal aborts, when another page or taxonomy takes over.

import { $, el, fill } from "/views/elements.js";
import { api, notice } from "/static/api.js";
import { startOutbox } from "/static/outbox-notices.js";
import "/static/pages/proposals-answers.js"; // which sends the answers that wait

const PAGES = {
  browse: "Browse",
  review: "Review",
  proposals: "Proposals",
  trends: "Trends",
  start: "New taxonomy",
};

let shown = { leaving: new AbortController() };

const addressOf = (taxonomy, page) =>
  `#${new URLSearchParams({ ...(taxonomy && { taxonomy }), page })}`;

function styleOf(page) {
  const link = el("link", { rel: "stylesheet", href: `/static/pages/${page}.css` });
  const loaded = new Promise((resolve) => (link.onload = link.onerror = resolve));
  return { link: document.head.appendChild(link), loaded };
}

function drawBar(names, name, page) {
  fill($("taxonomy"), names.map((each) => el("option", { value: each }, each)));
  Object.assign($("taxonomy"), { value: name, hidden: !names.length });
  const link = ([key, label]) =>
    (name || key === "start") &&
    el("a", { href: addressOf(name, key), "aria-current": key === page ? "page" : null }, label);
  const focused = [...$("pages").children].indexOf(document.activeElement);
  fill($("pages"), Object.entries(PAGES).map(link)).children[focused]?.focus();
  document.title = [page !== "start" && name, PAGES[page], "graphkb"].filter(Boolean).join(" · ");
}

async function follow() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (shown.page && fields.get("taxonomy") === shown.name && fields.get("page") === shown.page) {
    return;
  }
  shown.leaving.abort();
  const { signal } = (shown = { leaving: new AbortController() }).leaving;
  try {
    const found = await api("/taxonomies", { signal });
    const names = found.filter((info) => info.revisions && !info.name.includes("~")).map((info) => info.name);
    const [asked, wanted] = [fields.get("taxonomy"), fields.get("page")];
    const name = names.includes(asked) ? asked : (names[0] ?? null);
    const page = !name ? "start" : Object.hasOwn(PAGES, wanted) ? wanted : "browse";
    notice("page", ...(asked && asked !== name ? [`There is no taxonomy named “${asked}”.`] : []));
    const own = asked && asked !== name ? new URLSearchParams() : fields;
    if (name) own.set("taxonomy", name);
    own.set("page", page);
    history.replaceState(history.state, "", `#${own}`);
    Object.assign(shown, { name, page });
    drawBar(names, name, page);
    const { link, loaded } = styleOf(page);
    signal.addEventListener("abort", () => link.remove());
    const [{ open }] = await Promise.all([import(`/static/pages/${page}.js`), loaded]);
    signal.throwIfAborted();
    await open(fill($("page"), el("div", { class: page })).firstChild, { name, signal });
  } catch (error) {
    if (signal.aborted) return;
    shown.page = null;
    if (error.passes) setTimeout(() => signal.aborted || follow(), 3000);
    else notice("page", error.message);
  }
}

$("taxonomy").addEventListener("change", ({ target }) => {
  location.hash = addressOf(target.value, shown.page === "start" ? "browse" : shown.page);
});
addEventListener("hashchange", follow);
startOutbox();
follow();
