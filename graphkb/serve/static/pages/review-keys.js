// The bar of actions, each a button and a key.

import { el } from "/views/elements.js";

const ACTIONS = {
  a: "Accept",
  x: "Reject",
  p: "Parent…",
  m: "Merge…",
  r: "Rename…",
  d: "Drop",
  s: "Skip",
  b: "Back",
  u: "Undo",
};
const HINTS = { d: "Take the term out of the vocabulary" };
const OFF = "review-keys-off";

/** `act` gets a key, a digit too. `enable` takes a test of which keys mean something now. */
export function actionBar(act, signal) {
  const buttons = Object.entries(ACTIONS).map(([key, label]) => {
    const look = { type: "button", "data-key": key, "aria-keyshortcuts": key, title: HINTS[key] };
    const button = el("button", look, el("kbd", { "aria-hidden": "true" }, key), label);
    button.addEventListener("click", () => act(key));
    return button;
  });
  // Speech input would set off single keys.
  const toggle = el("input", { type: "checkbox", checked: localStorage.getItem(OFF) ? null : "" });
  toggle.addEventListener("change", () => localStorage.setItem(OFF, toggle.checked ? "" : "yes"));

  function pressed(event) {
    const key = event.key?.toLowerCase();
    const isTyping = event.target.closest?.("dialog, select, textarea, input:not([type=checkbox])");
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (!toggle.checked || isTyping || isChord || event.repeat) return;
    if (!Object.hasOwn(ACTIONS, key) && !/^[1-9]$/.test(key)) return;
    event.preventDefault();
    act(key);
  }

  document.addEventListener("keydown", pressed, { signal });
  return {
    bar: el("div", { class: "actions", role: "group", "aria-label": "Decide" }, buttons),
    toggle: el("label", { class: "muted" }, toggle, " Single keys"),
    enable(can) {
      for (const button of buttons) button.setAttribute("aria-disabled", `${!can(button.dataset.key)}`);
    },
  };
}
