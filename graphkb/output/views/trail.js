// Keeps the browser's history: the address of each view, and how far its panes were scrolled.

/** `address` gives that of the present view. */
export function keepTrail(panes, address, signal) {
  let [own, timer, scrolls] = [null, null, {}];

  function save() {
    clearTimeout(timer);
    if (location.hash !== own) return; // the reader has just gone elsewhere
    for (const pane of panes) if (pane.offsetParent) scrolls[pane.id] = pane.scrollTop;
    history.replaceState({ scrolls }, "", address());
    own = location.hash;
  }

  // Browsers refuse to rewrite the address as fast as a slider moves.
  function saveSoon() {
    clearTimeout(timer);
    timer = setTimeout(save, 150);
  }

  for (const pane of panes) pane.addEventListener("scroll", saveSoon);
  addEventListener("click", ({ target }) => target.closest?.("a") && save(), { capture: true, signal });
  signal.addEventListener("abort", () => clearTimeout(timer));

  return {
    save,
    saveSoon,
    push() {
      history.pushState({ scrolls }, "", address());
      own = location.hash;
    },
    /** Takes over the entry that the browser has come to. True if the reader was there before. */
    arrive() {
      own = location.hash;
      scrolls = { ...history.state?.scrolls };
      return Boolean(history.state?.scrolls);
    },
    scrollBack(some = panes) {
      for (const pane of some) pane.scrollTop = scrolls[pane.id] ?? 0;
    },
  };
}
