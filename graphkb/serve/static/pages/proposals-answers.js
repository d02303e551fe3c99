// The answers to proposals that the server has yet to record.
//
// An answer has the taxonomy's `name`, the whole `proposal`, and whether it is `accepted`.

import { counted, el } from "/views/elements.js";
import { apiOf, notice } from "/static/api.js";
import { addressOf, button } from "/static/forms.js";
import { isRefusal, Queue } from "/static/queue.js";

async function send({ name, proposal, accepted }) {
  try {
    await apiOf(name)("/proposals/answers", { method: "POST", body: { proposal, accepted } });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    // The first line of a misfit speaks of several proposals, and the last gives the cause.
    return error.message.trim().split("\n").at(-1).trim() || "It was refused.";
  }
}

export const answers = new Queue("answer:", { idOf: ({ name, proposal }) => `${name}:${proposal.id}`, send });
export const unrecorded = () => answers.items();

/** Throws if the browser's store is full. */
export const give = (name, proposal, accepted) => answers.put({ name, proposal, accepted });

/** One that seems to wait may have been recorded, with only the reply lost. */
export const takeBack = (name, id) =>
  answers.alone(async () => {
    const answer = { name, proposal: { id } };
    const held = answers.has(answer);
    const undoing = apiOf(name)(`/proposals/answers/${encodeURIComponent(id)}`, {
      method: "DELETE",
    });
    await undoing.catch((error) => (held && error.status === 404) || Promise.reject(error));
    answers.remove(answer);
  });

let told;

function draw() {
  const [all, { obstacle }] = [unrecorded(), answers];
  const waiting = all.filter((each) => !each.trouble).length;
  const kept = `Kept in this browser until it can be recorded: ${counted(waiting, "answer")} to proposals.`;
  notice(
    "answers",
    ...(waiting && obstacle
      ? [kept + (obstacle.passes && obstacle.status !== 423 ? "" : ` ${obstacle.message}`)]
      : []),
  );
  const refused = all
    .filter((each) => each.trouble)
    .map(({ name, proposal, trouble }) => {
      const href = addressOf({ taxonomy: name, page: "proposals", proposal: proposal.id });
      const link = el("a", { href }, proposal.term);
      return el(
        "p",
        {},
        "Not recorded: ",
        link,
        `. ${trouble} `,
        button("Discard", () => answers.remove({ name, proposal })),
      );
    });
  // Drawn anew, its buttons would lose the focus.
  const words = refused.map((each) => each.textContent).join();
  if (words !== told) notice("refused answers", ...refused);
  told = words;
}

answers.addEventListener("change", draw);
answers.flush();
