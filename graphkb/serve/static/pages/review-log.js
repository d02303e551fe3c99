// The latest decisions, how far each has come, and what the last one did to the tree.

import { counted, el, fill, muted } from "/views/elements.js";
import { notice } from "/static/api.js";
import { letters, outbox } from "/static/outbox.js";
import { worded } from "/static/outbox-notices.js";

const SHOWN = 12;
const CHANGES = 5;
const [BUSY, IDLE] = [300, 4000]; // milliseconds between looks

function changeInWords({ change, term, old_parent: from, new_parent: to }) {
  if (change === "moved") return `${term} moved from ${from} to ${to}`;
  return to ? `${term} is now below ${to}` : `${term} is no longer below ${from}`;
}

function obstacle({ held, fault, pending }) {
  const stored = `${counted(pending.length, "decision")} ${pending.length === 1 ? "is" : "are"} stored`;
  if (held) return [`An update holds this taxonomy. ${stored}, and will take effect after it.`];
  return fault ? [`${stored}, but the tree could not be revised yet. ${fault}`] : [];
}

/** Calls `revised` after each new revision, and `undo` for a decision whose button is pressed. */
export function latest({ name, call, signal, revised, undo }) {
  const [list, status] = [el("ul", { class: "log" }), el("p", { class: "muted progress" })];
  const effect = el("div", { class: "effect", role: "status" });
  let [state, log, lastSent, timer, turn, drawn] = [null, { total: 0, items: [] }, null, 0, 0, ""];

  function row({ decision, fate }, all) {
    const { id, action, other } = decision;
    const words = worded(decision, all.find((each) => each.decision.id === other)?.decision);
    const isUndone = all.some(({ decision: later }) => later.action === "undo" && later.other === id);
    const note = isUndone ? "undone" : fate !== "in force" && fate;
    const canUndo = action !== "undo" && !isUndone && fate !== "not stored";
    const button = el("button", { type: "button", "aria-label": `Undo: ${words}`, "data-id": id }, "Undo");
    button.addEventListener("click", () => undo(decision, log.total));
    const look = isUndone || fate === "replaced" ? "void" : action;
    return el("li", { class: look }, el("span", {}, words, " ", note && muted("span", note)), canUndo && button);
  }

  function draw() {
    const logged = new Set(log.items.map(({ decision }) => decision.id));
    const unsent = letters().filter((each) => each.name === name && !logged.has(each.decision.id));
    const pending = new Set(state?.pending.map(({ id }) => id));
    const all = [
      ...unsent.reverse().map(({ decision, trouble }) => ({ decision, fate: trouble ? "not stored" : "saving" })),
      ...log.items.map((each) => (pending.has(each.decision.id) ? { ...each, fate: "stored" } : each)),
    ];
    const counts = [[unsent.length, "not stored yet"], [pending.size, "on the way into the tree"]];
    const open = counts.filter(([count]) => count).map((parts) => parts.join(" "));
    const calm = log.total ? `${counted(log.total, "decision")}, all in the tree` : "None yet";
    status.textContent = state || open.length ? open.join(", ") || calm : "";
    if (drawn === (drawn = JSON.stringify(all))) return;
    const focused = list.contains(document.activeElement) && document.activeElement.dataset.id;
    const shown = all.filter(({ decision }) => decision.action !== "undo").slice(0, SHOWN);
    fill(list, shown.map((each) => row(each, all)));
    if (focused) [...list.querySelectorAll("button")].find((b) => b.dataset.id === focused)?.focus();
  }

  async function showEffect(id) {
    const { diff } = await call(`/decisions/${id}`, { signal });
    if (!diff || id !== lastSent) return;
    lastSent = null;
    const lines = diff.changes.slice(0, CHANGES).map(changeInWords);
    if (diff.changes.length > CHANGES) lines.push(`and ${diff.changes.length - CHANGES} more`);
    const shown = lines.length ? lines : ["No term moved"];
    fill(effect, el("h2", {}, "Last effect on the tree"), el("ul", {}, shown.map((line) => el("li", {}, line))));
  }

  async function look() {
    clearTimeout(timer);
    const own = ++turn;
    try {
      const now = await call("/state", { signal });
      const isOld = now.decided !== log.total;
      const read = isOld ? await call("/decisions", { query: { limit: 3 * SHOWN }, signal }) : log;
      if (own !== turn) return;
      const isRevised = state && now.revision !== state.revision;
      [state, log] = [now, read];
      notice("review", ...obstacle(state));
      draw();
      if (isRevised) revised();
      if (lastSent && !state.pending.some(({ id }) => id === lastSent)) await showEffect(lastSent);
    } catch {
      // The notice of a server that does not answer is up already.
    }
    const isSoon = state?.pending.length && !state.fault;
    if (own === turn && !signal.aborted) timer = setTimeout(look, isSoon ? BUSY : IDLE);
  }

  function sent({ detail: { name: taxonomy, decision } }) {
    if (taxonomy !== name) return;
    lastSent = decision.id;
    log = { ...log, items: [{ decision, fate: "stored" }, ...log.items] };
    if (state) state = { ...state, pending: [...state.pending, decision] };
    look();
  }

  outbox.addEventListener("change", draw, { signal });
  outbox.addEventListener("sent", sent, { signal });
  signal.addEventListener("abort", () => (clearTimeout(timer), notice("review")));
  draw();
  look();
  return el("aside", { "aria-label": "Latest decisions" }, el("h2", {}, "Latest decisions"), status, list, effect);
}
