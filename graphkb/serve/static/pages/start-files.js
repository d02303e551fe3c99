// Gathers dropped or chosen files with the names of their folders, and sends them.

import { WHOLE } from "/views/elements.js";
import { ApiError, authorization } from "/static/api.js";

const AT_ONCE = 4;

export const sizeOf = (bytes) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;

const isHidden = (name) => /(^|\/)(\.|~\$)/.test(name);

export const chosen = (files) =>
  [...files].map((file) => ({ file, name: file.webkitRelativePath || file.name }));

/** The browser empties `transfer` once its event is over, so all is taken from it at once. */
export async function dropped(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const taken = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const lists = taken.map(([entry, file]) => (entry ? within(entry) : chosen([file])));
  return (await Promise.all(lists)).flat();
}

async function within(entry) {
  const name = entry.fullPath.slice(1);
  if (isHidden(name)) return [];
  try {
    if (entry.isFile) return [{ name, file: await new Promise((...ends) => entry.file(...ends)) }];
    const [reader, entries] = [entry.createReader(), []];
    // It gives a hundred at a time.
    for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length;) {
      entries.push(...some);
    }
    return (await Promise.all(entries.map(within))).flat();
  } catch {
    return [{ name, file: null }];
  }
}

function objection({ file, name }, role, limits) {
  if (!file) return "The browser could not open it.";
  const plain = name.toLowerCase().replace(/\.gz$/, "");
  if (role === "documents" && !limits.suffixes.some((suffix) => plain.endsWith(suffix))) {
    return plain.endsWith(".zip")
      ? "Unpack the archive, and drop its folder."
      : "This type of file is not read. Save it as PDF, Word, text or a table.";
  }
  const most = limits.megabytes_per_file;
  return file.size > most * 1e6 && `It is larger than ${WHOLE.format(most)} MB. Split it.`;
}

async function put(upload, role, { file, name }, signal) {
  const address = `/api/uploads/${upload}/${role}?${new URLSearchParams({ name })}`;
  const options = {
    method: "PUT",
    headers: { Authorization: authorization() },
    body: file,
    signal,
  };
  const reply = await fetch(address, options).catch(() => null);
  if (reply?.ok) return;
  const said = await reply?.json().catch(() => null);
  throw new ApiError(reply?.status ?? 0, said?.detail ?? "It did not arrive. Choose it again.");
}

/** Gives a refusal for each file that was not taken. `held` is what the upload has already. */
export async function send(files, role, { held, limits, show, signal }) {
  const [refusals, waiting] = [[], []];
  for (const each of files.filter(({ name }) => role !== "documents" || !isHidden(name))) {
    const cause = objection(each, role, limits);
    if (cause) refusals.push({ file: each.name, cause });
    else waiting.push(each);
  }
  const total = waiting.length;
  const bytes = waiting.reduce((sum, { file }) => sum + file.size, held.bytes);
  if (held.files + total > limits.files || bytes > limits.megabytes * 1e6) {
    const most = `${WHOLE.format(limits.files)} files and ${WHOLE.format(limits.megabytes)} MB`;
    throw new Error(`One upload takes up to ${most}. Build from a part, then add the rest.`);
  }
  let done = 0;
  async function sendAll() {
    for (let each; (each = waiting.shift()); done++) {
      show({ step: "Sending files", done, total });
      const cause = signal.aborted ? "You stopped before it was sent." : null;
      if (cause) refusals.push({ file: each.name, cause });
      else
        await put(held.id, role, each, signal).catch(({ message }) =>
          refusals.push({ file: each.name, cause: message }),
        );
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, sendAll));
  return refusals;
}
