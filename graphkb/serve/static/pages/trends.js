// What is new, rising, falling and gone. The address holds `start`, `end` and `under`.

import { el, fill, muted } from "/views/elements.js";
import { apiOf, authorization } from "/static/api.js";
import { addressOf, button, choice, field, termOffers, textBox } from "/static/forms.js";
import { grounds, lists } from "./trends-lists.js";
import { around, beside, unitOf } from "./trends-periods.js";

const UNITS = { "": "Other", week: "Week", month: "Month", quarter: "Quarter", year: "Year" };
const DIGESTS = { html: "Web page", markdown: "Markdown", csv: "CSV" };
const [FIRST, MOST] = [10, 1000]; // terms of each trend

const isDay = (text) => /^[1-9]\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

/** A link cannot carry the token. */
async function download(address) {
  const reply = await fetch(address, { headers: { Authorization: authorization() } });
  if (!reply.ok) throw new Error((await reply.json()).detail);
  const name = decodeURIComponent(reply.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await reply.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60e3);
}

export async function open(element, { name, signal: leaving }) {
  const ask = apiOf(name);
  const { as_of: last } = await ask("", { signal: leaving });
  const unit = choice({}, UNITS);
  unit.options[0].disabled = true;
  const [start, end] = [0, 1].map(() => el("input", { type: "date" }));
  const under = textBox({ placeholder: "The whole tree" });
  const [earlier, later] = [
    button("‹ Earlier", () => step(earlier, -1)),
    button("Later ›", () => step(later, 1)),
  ];
  const [summary, fault] = [
    el("p", { role: "status" }),
    el("p", { class: "fault", role: "alert" }),
  ];
  const results = el("div", { class: "results" });
  const saving = Object.entries(DIGESTS).map(([format, words]) =>
    button(words, () => save(format)),
  );
  const digest = el(
    "div",
    { class: "actions", role: "group", "aria-label": "Download the digest" },
    muted("span", "Download"),
    saving,
  );
  const controls = el(
    "div",
    { class: "controls" },
    field("Period", unit),
    field("From", start),
    field("To", end),
    el("div", { class: "steps" }, earlier, later),
    field("Branch", under),
    termOffers(under, ask),
  );
  const head = el("div", { class: "head" }, summary, digest);
  fill(
    element,
    el(
      "main",
      { class: "sheet" },
      el("h1", { class: "unseen" }, "Trends"),
      controls,
      fault,
      head,
      results,
    ),
  );

  let [asking, limit, period] = [new AbortController(), FIRST, null];

  function asked() {
    const fields = new URLSearchParams(location.hash.slice(1));
    return Object.fromEntries(
      ["start", "end", "under"].map((key) => [key, fields.get(key) || null]),
    );
  }

  function go(changes) {
    location.hash = addressOf({ taxonomy: name, page: "trends", ...asked(), ...changes });
  }

  function step(control, direction) {
    if (control.getAttribute("aria-disabled") === "true") return;
    go(setPeriod(beside(period, direction)));
  }

  function setPeriod(now) {
    period = now;
    [start.value, end.value, unit.value] = [
      now?.start ?? "",
      now?.end ?? "",
      (now && unitOf(now)) ?? "",
    ];
    earlier.setAttribute("aria-disabled", !now);
    later.setAttribute("aria-disabled", !now || now.end >= last);
    return now;
  }

  function save(format) {
    const given = Object.entries({ ...asked(), format, limit, quotes: format !== "csv" });
    const query = new URLSearchParams(given.filter(([, value]) => value));
    const address = `/api/taxonomies/${encodeURIComponent(name)}/trends/digest?${query}`;
    download(address).catch((error) => fill(fault, `The digest was not saved. ${error.message}`));
  }

  async function more(trend, shown) {
    limit = Math.min(MOST, limit * 4);
    await load();
    results.querySelectorAll(`#trend-${trend} h3 a`)[shown]?.focus();
  }

  async function load() {
    asking.abort();
    const signal = AbortSignal.any([leaving, (asking = new AbortController()).signal]);
    const query = asked();
    // As asked, since the answer ends with the taxonomy, which may be in the middle of a month.
    const own =
      isDay(query.start) && isDay(query.end) ? { start: query.start, end: query.end } : null;
    if (own?.start !== start.value || own?.end !== end.value) setPeriod(own);
    under.value = query.under ?? "";
    results.setAttribute("aria-busy", true);
    if (!summary.firstChild) fill(summary, "Counting…");
    try {
      const found = await ask("/trends", { query: { ...query, limit, quotes: true }, signal });
      if (!own) setPeriod({ start: found.start, end: found.end });
      earlier.setAttribute(
        "aria-disabled",
        !found.past_documents && found.past_start >= found.start,
      );
      fill(fault);
      fill(summary, grounds(found));
      fill(results, lists(found, name, limit < MOST && more));
    } catch (error) {
      if (signal.aborted) return;
      fill(fault, error.message, error.passes && [" ", button("Try again", load)]);
      for (const each of [summary, results]) fill(each);
    }
    digest.hidden = !results.firstChild;
    results.removeAttribute("aria-busy");
  }

  unit.onchange = () => go(around([period?.end ?? last, last].sort()[0], unit.value));
  under.onchange = () => go({ under: under.value.trim() });
  start.onchange = end.onchange = () => {
    if (!isDay(start.value) || !isDay(end.value)) return;
    period = { start: start.value, end: end.value };
    unit.value = unitOf(period) ?? "";
    later.setAttribute("aria-disabled", period.end >= last);
    go(period);
  };
  const follow = () => ((limit = FIRST), load());
  addEventListener("hashchange", follow, { signal: leaving });
  digest.hidden = true;
  await load();
}
