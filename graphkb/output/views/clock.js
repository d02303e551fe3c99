// The header: the date, the slider and Play.

import { $, counted, fill } from "./elements.js";

export function clock(page) {
  const { view, show } = page;
  const last = () => page.stops.length - 1;
  let playing = null;

  function pause() {
    clearInterval(playing);
    playing = null;
    if (!page.signal.aborted) fill($("play"), "Play");
  }

  function advance() {
    if ($("tree").hasAttribute("aria-busy")) return;
    show({ stop: Math.min(view.stop + 1, last()) }, { playing: true });
    if (view.stop === last()) pause();
  }

  function play() {
    if (view.stop === last()) show({ stop: 0 });
    if (last() === 0) return;
    fill($("play"), "Pause");
    playing = setInterval(advance, Math.min(Math.max(30000 / page.stops.length, 250), 1000));
  }

  function draw() {
    const { as_of, documents, placed, unplaced } = page.stops[view.stop];
    fill($("date"), as_of);
    fill($("counts"), `${counted(placed + unplaced + 1, "term")} from ${counted(documents, "document")}`);
    fill($("first"), page.stops[0].as_of);
    fill($("last"), page.stops[last()].as_of);
    Object.assign($("slider"), { max: last(), value: view.stop }).setAttribute("aria-valuetext", as_of);
    // A button that is truly disabled would drop the keyboard's focus.
    $("earlier").setAttribute("aria-disabled", view.stop === 0);
    $("later").setAttribute("aria-disabled", view.stop === last());
    $("play").setAttribute("aria-disabled", last() === 0);
  }

  $("slider").addEventListener("input", ({ target }) => show({ stop: target.valueAsNumber }));
  $("earlier").addEventListener("click", () => show({ stop: Math.max(view.stop - 1, 0) }));
  $("later").addEventListener("click", () => show({ stop: Math.min(view.stop + 1, last()) }));
  $("play").addEventListener("click", () => (playing ? pause() : play()));
  page.signal.addEventListener("abort", pause);
  return { draw, pause };
}
