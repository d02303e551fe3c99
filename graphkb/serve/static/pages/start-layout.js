// The form's elements. What they do is in start-form.js.

import { WHOLE, el, muted } from "/views/elements.js";
import { button, choice, field, textBox } from "/static/forms.js";

const HALF_LIVES = {
  "": "4.6 years",
  "1y": "1 year",
  "3m": "3 months",
  "10y": "10 years",
  none: "Never",
};
const ORDERS = { "": "As the file shows", dmy: "3 April", mdy: "March 4" };
export const LISTS = {
  terms: ["Term list", "A term on each line, or a table with term and aliases."],
  taxonomy: ["Starting taxonomy", "A table of child and parent, or SKOS, OWL or OBO."],
};

const part = (id, attributes = {}) => el("div", { id, ...attributes });
const pair = (...fields) => el("div", { class: "pair" }, fields);
const tick = (name, words) =>
  el("label", { class: "tick" }, el("input", { type: "checkbox", name }), words);

function picker(id, words, attributes = {}) {
  const input = el("input", { id, type: "file", hidden: "", ...attributes });
  return [input, button(words, () => input.click())];
}

function list([role, [label, hint]]) {
  const remove = button("Remove", null, { id: `remove-${role}`, hidden: "" });
  const controls = [
    picker(`choose-${role}`, "Choose a file"),
    el("bdi", { id: `held-${role}` }),
    remove,
  ];
  return el(
    "div",
    { class: "field", role: "group", "aria-label": label },
    el("p", {}, el("strong", {}, label), muted("span", " optional")),
    el("div", { class: "actions" }, controls),
    muted("p", hint),
  );
}

function documents({ files, megabytes, megabytes_per_file: each }) {
  const [count, all, one] = [files, megabytes, each].map(WHOLE.format);
  const choosers = [
    picker("choose-files", "Choose files", { multiple: "" }),
    picker("choose-folder", "Choose a folder", { webkitdirectory: "" }),
  ];
  return el(
    "section",
    {},
    el("h2", {}, "Documents"),
    el(
      "div",
      { id: "drop" },
      el("p", {}, el("strong", {}, "Drop files or folders here")),
      el("div", { class: "actions" }, choosers),
      muted("p", "PDF, Word, text, web pages, mail, tables, JSON and reference exports."),
      muted(
        "p",
        `Up to ${count} files and ${all} MB, and ${one} MB each. They stay on this computer.`,
      ),
    ),
    part("sending"),
    el(
      "div",
      { id: "held" },
      el("p", { id: "held-documents", role: "status" }),
      button("Remove all", null, { id: "remove-documents", hidden: "" }),
    ),
    part("unsent", { role: "status" }),
    part("unread", { role: "status" }),
    pair(
      field(
        "Date for undated files",
        el("input", { type: "date", name: "date" }),
        "Used only where the text, the file's name and its folders give none.",
      ),
    ),
  );
}

function target(names) {
  const radio = (value, words) =>
    el(
      "label",
      { class: "tick" },
      el("input", { type: "radio", name: "mode", value, checked: value === "new" ? "" : null }),
      words,
    );
  const others = el(
    "select",
    { name: "target", "aria-label": "Taxonomy to add to" },
    names.map((name) => el("option", { value: name }, name)),
  );
  const modes = {
    class: "actions",
    role: "radiogroup",
    "aria-label": "Where they go",
    hidden: names.length ? null : "",
  };
  return el(
    "section",
    {},
    el("h2", {}, "Taxonomy"),
    el("div", modes, radio("new", "Build a new one"), radio("add", "Add to"), others),
    el(
      "div",
      { id: "fresh" },
      part("roots"),
      pair(
        field(
          "Root",
          textBox({ name: "root" }),
          "What all its terms are kinds of, such as “disease”.",
        ),
        field("Name", textBox({ name: "title", maxlength: 64 })),
      ),
      pair(Object.entries(LISTS).map(list)),
      Object.assign(tick("discover", "Find further terms in the documents too"), {
        id: "discover",
      }),
    ),
  );
}

function options() {
  return el(
    "details",
    {},
    el("summary", {}, "More options"),
    pair(
      field(
        "Column with the text",
        textBox({ name: "text_column" }),
        "For tables whose headers are not recognised.",
      ),
      field("Column with the date", textBox({ name: "date_column" })),
      field("03/04/2025 means", choice({ name: "date_order" }, ORDERS)),
      field(
        "Source",
        textBox({ name: "source" }),
        "Keeps these apart from others with the same ids.",
      ),
      Object.assign(
        field("Old mentions count half after", choice({ name: "half_life" }, HALF_LIVES)),
        { id: "fading" },
      ),
    ),
    tick("corrections", "These are corrections: they replace records with the same ids"),
  );
}

export const layout = (names, limits) =>
  el(
    "form",
    { novalidate: "" },
    documents(limits),
    target(names),
    options(),
    el("p", { id: "fault", class: "fault", role: "alert" }),
    el("div", { class: "actions" }, el("button", { id: "go", class: "primary" })),
  );
