// The empty panes.

import { el } from "./elements.js";

const part = (tag, id, ...children) => el(tag, { id }, children);
const quiet = (tag, id) => el(tag, { id, class: "muted" });
const chart = (id, label) => el("div", { id, role: "img", "aria-label": label });
const arrow = (id, label, sign) => el("button", { id, "aria-label": label, title: label }, sign);

function header(name) {
  const buttons = [arrow("earlier", "Earlier date", "‹"), part("button", "play", "Play"), arrow("later", "Later date", "›")];
  const track = [
    el("input", { id: "slider", type: "range", min: 0, step: 1, "aria-label": "Date" }),
    el("div", { class: "ends muted", "aria-hidden": true }, part("span", "first"), part("span", "last")),
  ];
  const tabs = ["Tree", "Term", "Changes"].map((tab) => el("button", { value: tab.toLowerCase() }, tab));
  return el(
    "header",
    {},
    el("div", { class: "title" }, el("h1", {}, name), quiet("p", "counts")),
    el(
      "div",
      { class: "clock" },
      part("time", "date"),
      el("div", { class: "buttons" }, buttons),
      el("div", { class: "track" }, track),
    ),
    el("nav", { id: "panes", "aria-label": "Panes" }, tabs),
  );
}

function treePane() {
  const label = { placeholder: "Search terms", "aria-label": "Search terms" };
  const search = el("input", { id: "search", type: "search", autocomplete: "off", spellcheck: false, ...label });
  const caption = [el("span", { id: "found", role: "status" }), el("span", {}, "Weight")];
  return el(
    "section",
    { id: "tree-pane", "aria-label": "Tree" },
    el("div", { class: "tools" }, search, el("p", { class: "caption muted" }, caption)),
    el("div", { id: "tree", role: "tree", "aria-label": "Terms, heaviest first" }),
    part("div", "elsewhen"),
  );
}

function termPane() {
  const titled = (id, title, ...content) => part("div", id, el("h3", {}, title), content);
  return el(
    "section",
    { id: "term-pane", "aria-labelledby": "term-name" },
    part(
      "div",
      "standing",
      quiet("p", "path"),
      el("div", { class: "heading" }, el("h2", { id: "term-name", tabindex: -1 }), part("p", "actions")),
      quiet("div", "aliases"),
      part("p", "verdict"),
      part("ul", "decisions"),
      titled("weight-part", ["Weight ", quiet("span", "reading")], chart("weight-chart", "Weight through time")),
      titled("parents-part", "Parents", chart("parents-chart", "Parents through time, as listed below"), part("div", "parents")),
      part("div", "rivals"),
    ),
    titled("ranks-part", "Leading children, by rank", chart("ranks-chart", "Children’s ranks through time"), part("ul", "ranks")),
    part("div", "evidence"),
    part("div", "documents"),
  );
}

function changesPane() {
  const choice = (id, label) => el("label", {}, `${label} `, part("select", id));
  return el(
    "section",
    { id: "changes-pane", "aria-labelledby": "changes-title" },
    part("h2", "changes-title", "What changed"),
    el("div", { class: "range" }, choice("from", "From"), choice("to", "To")),
    part("div", "changes"),
  );
}

export const layout = (name) => [
  header(name),
  el("div", { id: "remarks", role: "status" }),
  el("main", {}, treePane(), termPane(), changesPane()),
];
