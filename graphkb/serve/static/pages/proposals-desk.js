// The list of proposals beside the one in hand. The address holds that `proposal`.

import { WHOLE, el, fill, muted } from "/views/elements.js";
import { apiOf } from "/static/api.js";
import { addressOf, button, choice, field, termOffers, textBox } from "/static/forms.js";
import { keyBar } from "/static/keys.js";
import { answers, give, takeBack, unrecorded } from "./proposals-answers.js";
import { KINDS, evidence, hasParent, headword, kindOf, question } from "./proposals-card.js";

const ACTIONS = { a: "Accept", x: "Reject", p: "Parent…", s: "Skip", b: "Back", u: "Undo" };

const asked = () => new URLSearchParams(location.hash.slice(1)).get("proposal");

/** All the pages as one. */
export async function fetched(name, signal) {
  const items = [];
  for (;;) {
    const query = { offset: items.length, limit: 1000 };
    const page = await apiOf(name)("/proposals", { query, signal });
    if (items.push(...page.items) >= page.total) return { ...page, items };
  }
}

/** Each of the `items` has a `proposal`, and the `answer` that the server has recorded. */
export function desk(items, name, signal) {
  const given = []; // on this visit, for Undo
  let [current, held] = [null, new Map()];
  const answerOf = (item) => {
    const own = held.get(item.proposal.id);
    return own && !own.trouble ? own : item.answer;
  };
  const stateOf = (item) => {
    const answer = answerOf(item);
    if (held.get(item.proposal.id)?.trouble && !answer) return "not recorded";
    return answer ? (answer.accepted ? "accepted" : "rejected") : "";
  };

  const counts = Object.entries(KINDS).map(([kind, words]) => [
    kind,
    words,
    items.filter((item) => item.proposal.kind === kind).length,
  ]);
  const offered = counts
    .filter(([, , count]) => count)
    .map(([kind, words, count]) => [kind, `${words} (${WHOLE.format(count)})`]);
  const kinds = choice(
    { "aria-label": "Kind" },
    { "": "All kinds", ...Object.fromEntries(offered) },
  );
  const shown = () => items.filter(({ proposal }) => !kinds.value || proposal.kind === kinds.value);
  for (const item of items) {
    item.state = muted("span");
    const words = [kindOf(item.proposal), el("bdi", {}, headword(item.proposal)), item.state];
    item.row = button(words, () => choose(item), { tabindex: -1 });
  }

  const acts = {
    a: () => answer(true),
    x: () => answer(false),
    p: askParent,
    s: () => step(1),
    b: () => step(-1),
    u: undo,
  };
  const keys = keyBar(ACTIONS, (key) => can(key) && acts[key](), signal);
  keys.bar.firstChild.className = "primary";
  const parent = textBox({ required: "" });
  const correcting = el(
    "form",
    { class: "actions", hidden: "" },
    field("Parent", parent),
    termOffers(parent, apiOf(name)),
    el("button", {}, "Accept below it"),
    button("Cancel", closeParent),
  );
  const [list, tally, title, body] = [
    el("ul", {}),
    muted("span"),
    el("h2", { tabindex: -1 }),
    el("div", {}),
  ];
  const [said, verdict] = [
    el("p", { class: "unseen", role: "status" }),
    el("p", { class: "verdict" }),
  ];
  const fault = el("p", { class: "fault", role: "alert" });

  function draw() {
    held = new Map(
      unrecorded()
        .filter((each) => each.name === name)
        .map((each) => [each.proposal.id, each]),
    );
    for (const item of items) {
      if (item.state.textContent !== stateOf(item))
        fill(item.state, (item.row.dataset.state = stateOf(item)));
    }
    const open = items.filter((item) => !answerOf(item)).length;
    const saving = [...held.values()].filter((each) => !each.trouble).length;
    fill(
      tally,
      open ? `${WHOLE.format(open)} of ${WHOLE.format(items.length)} open` : "All are answered",
      saving > 0 && `, recording ${saving}`,
    );
    if (!current) return;
    const own = answerOf(current);
    const moved = own && own.proposal.parent !== current.proposal.parent;
    fill(
      verdict,
      own &&
        `${own.accepted ? "Accepted" : "Rejected"}${moved ? `, below ${own.proposal.parent}` : ""}.`,
    ).dataset.state = stateOf(current);
    keys.enable(can);
  }

  function can(key) {
    const [isOpen, place] = [!answerOf(current), shown().indexOf(current)];
    const others = {
      p: isOpen && hasParent(current.proposal),
      s: place < shown().length - 1,
      b: place > 0,
      u: !isOpen || given.length > 0,
    };
    return others[key] ?? isOpen;
  }

  function choose(item, news = "") {
    const inList = list.contains(document.activeElement);
    const losesFocus = [title, body, correcting].some((part) =>
      part.contains(document.activeElement),
    );
    current?.row.removeAttribute("aria-current");
    current?.row.setAttribute("tabindex", -1);
    (current = item).row.setAttribute("aria-current", true);
    item.row.tabIndex = 0;
    list.scrollTop = item.row.offsetTop - list.clientHeight / 2;
    history.replaceState(
      history.state,
      "",
      addressOf({ taxonomy: name, page: "proposals", proposal: item.proposal.id }),
    );
    fill(title, question(item.proposal, name));
    fill(body, evidence(item.proposal));
    fill(said, news, title.textContent);
    fill(fault);
    correcting.hidden = true;
    if (inList || losesFocus) (inList ? item.row : title).focus({ preventScroll: true });
    draw();
  }

  function step(by) {
    const next = shown()[shown().indexOf(current) + by];
    if (next) choose(next);
  }

  function answer(accepted, changes = {}) {
    if (!can("a")) return;
    try {
      give(name, { ...current.proposal, ...changes, quotes: [] }, accepted);
    } catch (error) {
      return fill(fault, `The browser could not keep the answer: ${error.message}`);
    }
    given.push(current);
    const [all, place] = [shown(), shown().indexOf(current)];
    const next = [...all.slice(place), ...all].find((item) => !answerOf(item));
    choose(next ?? current, `${accepted ? "Accepted" : "Rejected"}. `);
  }

  async function undo() {
    const item = answerOf(current) ? current : given.at(-1);
    if (!shown().includes(item)) ((kinds.value = ""), drawList());
    choose(item);
    if (item.isUndoing) return;
    item.isUndoing = true;
    try {
      await takeBack(name, item.proposal.id);
    } catch (error) {
      return fill(fault, `It was not undone. ${error.message}`);
    } finally {
      item.isUndoing = false;
    }
    item.answer = null;
    if (given.includes(item)) given.splice(given.indexOf(item), 1);
    fill(said, "Undone.");
    draw();
  }

  function askParent() {
    correcting.hidden = false;
    parent.value = current.proposal.parent;
    parent.focus();
    parent.select();
  }

  function closeParent() {
    correcting.hidden = true;
    keys.bar.querySelector("[data-key=p]").focus();
  }

  correcting.onkeydown = ({ key }) => void (key === "Escape" && closeParent());
  list.onkeydown = (event) => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(by);
  };

  const drawList = () =>
    fill(
      list,
      shown().map(({ row }) => el("li", {}, row)),
    );
  const firstOpen = () => shown().find((item) => !answerOf(item)) ?? shown()[0];
  function follow() {
    const item = items.find(({ proposal }) => proposal.id === asked());
    if (item && !shown().includes(item)) ((kinds.value = ""), drawList());
    if (item || !current) choose(item ?? firstOpen());
  }
  kinds.onchange = () => (drawList(), choose(firstOpen()));
  correcting.onsubmit = (event) => (
    event.preventDefault(),
    answer(true, { parent: parent.value.trim() })
  );
  const recorded = ({ detail }) => {
    const item =
      detail.name === name && items.find(({ proposal }) => proposal.id === detail.proposal.id);
    if (item) item.answer = detail;
  };
  const changed = () => {
    draw();
    if ([...held.values()].some((each) => each.trouble)) catchUp();
  };
  /** Another tab may have answered, or undone an answer. */
  async function catchUp() {
    const before = items.map((item) => item.answer);
    const now = await fetched(name, signal).catch(() => null);
    const theirs = new Map(now?.items.map(({ proposal, answer }) => [proposal.id, answer]));
    for (const [n, item] of items.entries()) {
      if (theirs.has(item.proposal.id) && item.answer === before[n])
        item.answer = theirs.get(item.proposal.id);
    }
    draw();
  }
  addEventListener("focus", catchUp, { signal });
  answers.addEventListener("sent", recorded, { signal });
  answers.addEventListener("change", changed, { signal });
  addEventListener("hashchange", follow, { signal });

  const card = el(
    "article",
    {},
    title,
    keys.bar,
    correcting,
    fault,
    verdict,
    body,
    keys.toggle,
    said,
  );
  const side = el(
    "nav",
    { "aria-label": "Proposals" },
    el("div", { class: "actions" }, kinds, tally),
    list,
  );
  drawList();
  draw();
  return { element: el("div", { class: "desk" }, card, side), start: follow };
}
