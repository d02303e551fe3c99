// Says on every page which decisions have not been stored, and lets the person settle them.

import { counted, el, joined } from "/views/elements.js";
import { notice } from "/static/api.js";
import { discard, insist, letters, outbox } from "/static/outbox.js";

/** A decision in words. `undone` is the one that an undo takes back, if that is known. */
export function worded({ action, term, other }, undone) {
  if (action === "undo") return `Undo ${undone ? `“${worded(undone)}”` : "of an earlier decision"}`;
  const words = {
    pin: `${term} is a kind of ${other}`,
    reject: other ? `${term} is not a kind of ${other}` : `${term} is not a term`,
    merge: `${term} is merged into ${other}`,
    rename: `${term} is renamed ${other}`,
    add: `${term} is added`,
    dismiss: other.startsWith("same as ") ? `${term} is not the ${other}` : `${term}: “${other}” is turned down`,
  };
  return words[action];
}

function button(label, act) {
  const made = el("button", { type: "button" }, label);
  made.addEventListener("click", act);
  return [" ", made];
}

const strong = (text) => el("strong", {}, text);

function troubled(letter) {
  const { name, decision, terms, trouble } = letter;
  const yours = strong(decision.action === "undo" ? `Undo about ${terms[0]}` : worded(decision));
  if (!trouble.theirs?.length) {
    const address = `#${new URLSearchParams({ taxonomy: name, page: "review", term: terms[0] })}`;
    return [
      ["Not stored: ", yours, `. ${trouble.reason} `, el("a", { href: address }, `Review ${terms[0]}`)],
      button("Try again", () => insist(letter)),
      button("Discard", () => discard(letter)),
    ];
  }
  const theirs = trouble.theirs.map((each) => [strong(worded(each)), each.who && ` (${each.who})`]);
  return [
    ["You decided: ", yours, ". Meanwhile this was decided elsewhere: ", joined(theirs, "; "), "."],
    button("Keep that", () => discard(letter)),
    button("Use mine", () => insist(letter)),
  ];
}

function waiting(count, error) {
  const causes = {
    0: "the workbench answers again",
    401: "you open the workbench’s new address",
    503: "Neo4j answers again",
  };
  const until = causes[error.status] ?? "the workbench can store them";
  const reason = error.status >= 500 && !error.passes ? ` ${error.message}` : "";
  const kept = `${counted(count, "decision")} ${count === 1 ? "is" : "are"} kept in this browser`;
  return [`${kept} until ${until}.${reason}`, button("Try now", () => outbox.flush())];
}

let shown = new Map();

/** A notice is drawn again only when it changes, or its buttons would lose the focus. */
function draw() {
  const all = letters();
  const wanted = new Map();
  for (const letter of all.filter((each) => each.trouble)) {
    wanted.set(letter.decision.id, [JSON.stringify(letter), () => troubled(letter)]);
  }
  const [count, error] = [all.length - wanted.size, outbox.obstacle];
  if (count && error) wanted.set("outbox", [`${count} ${error}`, () => waiting(count, error)]);
  for (const key of shown.keys()) if (!wanted.has(key)) notice(key);
  for (const [key, [mark, content]] of wanted) {
    if (shown.get(key)?.[0] !== mark) notice(key, ...content());
  }
  shown = wanted;
}

export function startOutbox() {
  outbox.addEventListener("change", draw);
  outbox.flush();
}
