// Takes files and choices, and starts a build or an update. A reload keeps both.

import { counted, fill } from "/views/elements.js";
import { api, apiOf } from "/static/api.js";
import { button } from "/static/forms.js";
import { progressBar } from "/static/jobs.js";
import { chosen, dropped, send, sizeOf } from "./start-files.js";
import { LISTS, layout } from "./start-layout.js";
import { refusalList } from "./start-result.js";
import { showRoots } from "./start-roots.js";

const NOTHING = { id: null, files: 0, bytes: 0, names: [] };

/** What this tab has chosen so far. */
export const draft = {
  read: () => JSON.parse(sessionStorage.getItem("start")) ?? {},
  change: (fields) =>
    sessionStorage.setItem("start", JSON.stringify({ ...draft.read(), ...fields })),
  clear: () => sessionStorage.removeItem("start"),
};

function freeName(root, taken) {
  const stem = root
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase()
    .slice(0, 58);
  let name = stem;
  for (let n = 2; taken.includes(name); n++) name = `${stem}-${n}`;
  return name;
}

/** `started` is called with the job. Files may be dropped anywhere on the `page`. */
export async function startForm({ page, name, infos, fault, started, signal }) {
  const limits = await api("/uploads/limits", { signal });
  const ready = infos.filter((info) => info.state === "ready" && !info.name.includes("~"));
  const [names, saved] = [ready.map((info) => info.name), draft.read()];
  const form = layout(names, limits);
  const [part, fields] = [(id) => form.querySelector(`#${id}`), form.elements];
  const gone = (error) => (error.status === 404 ? NOTHING : Promise.reject(error));
  let held = saved.upload ? await api(`/uploads/${saved.upload}`, { signal }).catch(gone) : NOTHING;
  let [turn, looking] = [Promise.resolve(), new AbortController()];
  const unsent = new Map();
  const value = (key) => fields[key].value.trim() || null;
  const isNew = () => value("mode") !== "add";

  /** One thing at a time, so that Build waits for the files that are on their way. */
  const inTurn = (work) => {
    fill(part("fault"));
    turn = turn
      .then(() => signal.aborted || work())
      .catch((error) => {
        fill(part("fault"), error.message).scrollIntoView({ block: "nearest" });
      });
  };

  function draw() {
    if (signal.aborted) return;
    if (!draft.read().named)
      fields.title.value = freeName(
        value("root") ?? "",
        infos.map((info) => info.name),
      );
    const some = held.names.slice(0, 4).join(", ") + (held.names.length > 4 ? ", …" : "");
    const words = held.files
      ? `${counted(held.files, "file")}, ${sizeOf(held.bytes)}: ${some}`
      : "";
    if (part("held-documents").textContent !== words) fill(part("held-documents"), words);
    part("remove-documents").hidden = !held.files;
    for (const role in LISTS) {
      fill(part(`held-${role}`), held[role]);
      part(`remove-${role}`).hidden = !held[role];
    }
    for (const each of part("roots").querySelectorAll("button")) {
      each.setAttribute("aria-pressed", each.value === value("root"));
    }
    part("discover").hidden = !(held.files && (held.terms || held.taxonomy));
    part("fresh").hidden = part("fading").hidden = !isNew();
    fill(part("go"), isNew() ? "Build" : "Add the documents");
    draft.change({ upload: held.id, fields: Object.fromEntries(new FormData(form)) });
  }

  function howToRead() {
    const named = Object.entries({ text: value("text_column"), date: value("date_column") });
    const columns = Object.fromEntries(named.filter(([, header]) => header));
    const [date, date_order, source] = ["date", "date_order", "source"].map(value);
    return {
      upload: held.id,
      date,
      date_order,
      source,
      columns,
      corrections: fields.corrections.checked,
    };
  }

  function takeRoot(root) {
    fields.root.value = root;
    draw();
  }

  async function look(known) {
    looking.abort();
    looking = new AbortController();
    for (const id of ["roots", "unread"]) fill(part(id));
    if (!held.files) return;
    const job = known ?? (await api("/roots", { method: "POST", body: howToRead() }));
    draft.change({ roots: job.id });
    const own = AbortSignal.any([signal, looking.signal]);
    const places = { roots: part("roots"), unread: part("unread") };
    showRoots(job, { ...places, take: takeRoot, signal: own }).then(() => own.aborted || draw());
  }

  async function take(files, role) {
    held = held.id ? await api(`/uploads/${held.id}`).catch(gone) : held;
    if (!held.id) held = await api("/uploads", { method: "POST" });
    draw();
    const [bar, stopping] = [progressBar(), new AbortController()];
    fill(
      part("sending"),
      bar.element,
      button("Stop", () => stopping.abort()),
    );
    // A reload would lose the files that are still to be sent.
    addEventListener("beforeunload", (event) => event.preventDefault(), {
      signal: stopping.signal,
    });
    try {
      const given = await files;
      const refusals = await send(given, role, {
        held,
        limits,
        show: bar.show,
        signal: stopping.signal,
      });
      for (const each of given) unsent.delete(each.name);
      for (const each of refusals) unsent.set(each.file, each);
      fill(
        part("unsent"),
        refusalList("Left out", [...unsent.values()].slice(0, 500), unsent.size),
      );
    } finally {
      stopping.abort();
      fill(part("sending"));
    }
    await refresh(role);
  }

  async function refresh(role) {
    held = await api(`/uploads/${held.id}`, { signal });
    draw();
    if (role === "documents" || !part("roots").querySelector("ul")) await look();
  }

  function lacking() {
    if (!held.files && !(isNew() && (held.terms || held.taxonomy))) {
      return [part("choose-files").nextSibling, "Add some documents first."];
    }
    if (fields.date.validity.badInput) return [fields.date, "Complete the date, or clear it."];
    if (isNew() && !value("root")) return [fields.root, "Choose or type a root."];
    return isNew() && !value("title") && [fields.title, "Give it a name."];
  }

  async function submit() {
    const [control, words] = lacking() || [];
    control?.focus();
    if (words) throw new Error(words);
    const how = { method: "POST", body: howToRead() };
    if (!isNew()) return started(await apiOf(fields.target.value)("/updates", how));
    const own = { name: value("title"), root: value("root"), discover: fields.discover.checked };
    Object.assign(how.body, own, { half_life: value("half_life") ?? undefined });
    draft.change({ named: true }); // so that another try takes up what a failed one left
    started(await api("/taxonomies", how));
  }

  for (const [key, kept] of Object.entries({ target: name, ...saved.fields })) {
    const isStale =
      (key === "target" && !names.includes(kept)) || (key === "mode" && !names.length);
    if (fields[key] && !isStale)
      fields[key][fields[key].type === "checkbox" ? "checked" : "value"] = kept;
  }
  for (const role of ["files", "folder", ...Object.keys(LISTS)]) {
    part(`choose-${role}`).onchange = ({ target }) => {
      const files = chosen(target.files);
      target.value = "";
      if (files.length) inTurn(() => take(files, role in LISTS ? role : "documents"));
    };
  }
  for (const role of ["documents", ...Object.keys(LISTS)]) {
    part(`remove-${role}`).onclick = () =>
      inTurn(async () => {
        await api(`/uploads/${held.id}/${role}`, { method: "DELETE" });
        part(`choose-${role in LISTS ? role : "files"}`).nextSibling.focus();
        if (role === "documents") (unsent.clear(), fill(part("unsent")));
        await refresh(role);
      });
  }
  form.addEventListener("input", ({ target }) => {
    if (target === fields.title) draft.change({ named: true });
    if (target === fields.target) fields.mode.value = "add";
    draw();
  });
  let typing; // a date changes with each digit of its year
  form.addEventListener("change", ({ target }) => {
    if (!/^date|_column$/.test(target.name)) return;
    clearTimeout(typing);
    typing = setTimeout(() => signal.aborted || inTurn(look), 700);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(typing);
    inTurn(submit);
  });
  for (const kind of ["dragover", "dragleave", "drop"]) {
    const handle = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      part("drop").classList.toggle("over", kind === "dragover");
      const files = kind === "drop" && dropped(event.dataTransfer);
      if (files) inTurn(() => take(files, "documents"));
    };
    page.addEventListener(kind, handle, { signal });
  }

  draw();
  const earlier =
    held.files && saved.roots && (await api(`/jobs/${saved.roots}`, { signal }).catch(() => null));
  inTurn(() => look(earlier && earlier.state !== "cancelled" ? earlier : null));
  fill(part("fault"), fault);
  return form;
}
