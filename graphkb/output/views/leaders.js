// The ranks of the chosen term's leading children.

import { chartIn, isDense, ranksPlot } from "./charts.js";
import { $, el, fill, muted } from "./elements.js";
import { paced } from "./pacing.js";
import { chosenPage } from "./term.js";

export function leadersPart(page) {
  const chart = chartIn($("ranks-chart"), page);
  let shown;

  function item({ term, ranks }, n) {
    const swatch = el("span", { class: "swatch" });
    swatch.style.background = `var(--series-${n})`;
    const [rank, link] = [ranks[page.view.stop], page.link(term)];
    const entry = el("li", {}, swatch, link, rank && muted("span", ` #${rank}`));
    entry.onpointerenter = link.onfocus = () => chart.singleOut(n + 1);
    entry.onpointerleave = link.onblur = () => chart.singleOut(null);
    return entry;
  }

  async function load(wanted) {
    const { term } = await chosenPage(page.source, wanted);
    // Over many dates, five lines would tangle.
    const leaders = (await page.source.leaders({ term })).leaders.slice(0, isDense(page.stops) ? 3 : 5);
    return () => {
      $("ranks-part").hidden = !leaders.length;
      chart.plot(ranksPlot, leaders.map(({ ranks }) => page.stops.map((_, stop) => ranks[stop] ?? null)));
      fill($("ranks"), leaders.map(item));
    };
  }

  const redraw = paced(page, $("ranks-part"), () => ({ ...page.moment(), term: page.view.term }), load);
  return () => {
    if (shown !== page.view.term) $("ranks-part").hidden = true;
    shown = page.view.term;
    return redraw();
  };
}
