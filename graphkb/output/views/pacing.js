// Keeps a part of the page in step with the view, however slowly its data comes.

import { $ } from "./elements.js";

/**
 * `wanted` gives, as plain data, all that the part depends on. `load` fetches for that, and gives
 * a function that paints. One load runs at a time, so an old answer never replaces a newer one,
 * and a fast slider skips stops where it would pile up requests.
 */
export function paced({ signal, warn }, element, wanted, load) {
  let [drawn, running] = [null, null];
  const key = () => JSON.stringify(wanted());

  async function catchUp() {
    while (!signal.aborted && drawn !== key()) {
      const [next, asked] = [key(), wanted()];
      try {
        const paint = await load(asked);
        if (signal.aborted) return;
        const fits = asked.term === wanted().term;
        if (fits) keepingFocus(paint);
        drawn = fits ? next : null;
        warn(element.id);
      } catch (error) {
        if (signal.aborted || next !== key()) continue;
        drawn = null;
        return warn(element.id, error);
      }
    }
  }

  return function update() {
    if (running || drawn === key()) return running;
    element.setAttribute("aria-busy", true);
    return (running = catchUp().finally(() => {
      running = null;
      element.removeAttribute("aria-busy");
    }));
  };
}

/** Focus goes from what is painted over to its successor, or else to the term's name. */
export function keepingFocus(paint) {
  const focused = document.activeElement;
  paint();
  const lost = document.activeElement === document.body || !document.activeElement.offsetParent;
  if (focused === document.body || !lost) return;
  const successor = focused.id && $(focused.id);
  (successor?.offsetParent ? successor : $("term-name")).focus({ preventScroll: true });
}
