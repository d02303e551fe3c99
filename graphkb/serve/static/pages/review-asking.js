// Asks for a term, with search as you type, or for a new name.

import { el, fill, muted } from "/views/elements.js";

/** `prepare` gets the input and a way to answer. Gives null if the person leaves by Escape. */
function ask(within, label, signal, prepare) {
  const input = el("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  const cancel = el("button", { type: "button" }, "Cancel");
  const dialog = el("dialog", { "aria-label": label }, el("label", {}, label, input));
  return new Promise((resolve) => {
    const answer = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    const { content, confirm } = prepare(input, answer);
    const done = el("button", { type: "button", class: "main" }, "Decide");
    dialog.append(...content, el("p", {}, cancel, done));
    done.addEventListener("click", confirm);
    cancel.addEventListener("click", () => answer(null));
    dialog.addEventListener("cancel", () => answer(null));
    signal.addEventListener("abort", () => answer(null));
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      confirm();
    });
    within.appendChild(dialog).showModal();
    input.select();
  });
}

export const askName = (within, label, old, signal) =>
  ask(within, label, signal, (input, answer) => {
    input.value = old;
    const confirm = () => answer(input.value.trim() === old ? null : input.value.trim() || null);
    return { content: [], confirm };
  });

export const askTerm = (within, label, search, signal) =>
  ask(within, label, signal, (input, answer) => {
    const list = el("ul", { id: "review-found", role: "listbox", "aria-label": "Terms" });
    const status = el("p", { class: "muted", role: "status" });
    let [found, chosen, searching] = [[], 0, Promise.resolve()];
    input.setAttribute("role", "combobox");
    input.setAttribute("aria-controls", list.id);
    input.setAttribute("aria-autocomplete", "list");

    function draw() {
      const option = ({ term, hint }, n) => {
        const state = { id: `review-found-${n}`, role: "option", "aria-selected": `${n === chosen}` };
        const row = el("li", state, term, " ", hint && muted("span", hint));
        row.addEventListener("click", () => answer(term));
        return row;
      };
      fill(list, found.map(option)).children[chosen]?.scrollIntoView({ block: "nearest" });
      input.setAttribute("aria-expanded", `${found.length > 0}`);
      input.setAttribute("aria-activedescendant", found.length ? `review-found-${chosen}` : "");
    }

    async function look() {
      const typed = input.value.trim();
      let [result, note] = [[], ""];
      try {
        result = typed ? await search(typed) : [];
        if (typed && !result.length) note = "No other term answers to that.";
      } catch (error) {
        result = [{ term: typed, hint: "as typed" }];
        note = `The search failed. ${error.message}`;
      }
      if (typed !== input.value.trim()) return;
      [found, chosen, status.textContent] = [result, 0, note];
      draw();
    }

    input.addEventListener("input", () => (searching = look()));
    input.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step || !found.length) return;
      event.preventDefault();
      chosen = (chosen + step + found.length) % found.length;
      draw();
    });
    draw();
    // Enter may come before the answer to the last letter.
    const confirm = () => searching.then(() => found[chosen] && answer(found[chosen].term));
    return { content: [list, status], confirm };
  });
