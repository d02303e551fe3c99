// A bar of actions, each a button and a single key.

import { el } from "/views/elements.js";

const OFF = "review-keys-off";
const TYPING = "dialog, select, textarea, input:not([type=checkbox])";

/** `actions` has each key's label. `act` also gets those of the `further` keys, which have none. */
export function keyBar(actions, act, signal, further = []) {
  const buttons = Object.entries(actions).map(([key, label]) => {
    const look = { type: "button", "data-key": key, "aria-keyshortcuts": key };
    const made = el("button", look, el("kbd", { "aria-hidden": "true" }, key), label);
    return Object.assign(made, { onclick: () => act(key) });
  });
  // Speech input would set off single keys.
  const toggle = el("input", { type: "checkbox", checked: localStorage.getItem(OFF) ? null : "" });
  toggle.onchange = () => localStorage.setItem(OFF, toggle.checked ? "" : "yes");

  function pressed(event) {
    const key = event.key?.toLowerCase();
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (!toggle.checked || event.target.closest?.(TYPING) || isChord || event.repeat) return;
    if (!Object.hasOwn(actions, key) && !further.includes(key)) return;
    event.preventDefault();
    act(key);
  }

  document.addEventListener("keydown", pressed, { signal });
  return {
    bar: el("div", { class: "actions", role: "group", "aria-label": "Decide" }, buttons),
    toggle: el("label", { class: "muted" }, toggle, " Single keys"),
    enable(can) {
      for (const each of buttons) each.setAttribute("aria-disabled", !can(each.dataset.key));
    },
  };
}
