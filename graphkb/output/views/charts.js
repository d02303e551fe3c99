// The three uPlot charts. They share one time axis, and the slider moves only their marker.

import { $, amount, el, fill } from "./elements.js";

const MOST_RANKS = 8;
const MOST_LANES = 8;
const LANE_HEIGHT = 30;
const DAY = 86400;

export const isDense = (stops) => stops.length > 80;

function timesOf(stops) {
  const times = stops.map(({ as_of }) => Date.parse(as_of) / 1000);
  const [first, last] = [times[0], times.at(-1)];
  // The last date gets some width too, or an edge that began on it could not be seen.
  return { stops, times, end: last + Math.max((last - first) / 50, times.length > 1 ? DAY : 7 * DAY) };
}

const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const chartFont = (scale = 1) => `${12 * scale}px ${getComputedStyle(document.body).fontFamily}`;

function axis(options) {
  const grid = { stroke: colour("line"), width: 1 };
  return { stroke: colour("muted"), font: chartFont(), grid, ticks: { show: false }, ...options };
}

// uPlot counts its steps from the first year shown, which gives 2001, 2006, 2011.
const yearOf = (time) => new Date(time * 1000).getUTCFullYear();
const ROUND_YEARS = {
  space: 44,
  values: (_, ticks) => ticks.map(yearOf),
  splits(chart, index, first, last, step) {
    const every = Math.max(Math.round(step / (365 * DAY)), 1);
    return Array.from({ length: yearOf(last) - yearOf(first) }, (_, n) => yearOf(first) + n + 1)
      .filter((year) => year % every === 0)
      .map((year) => Date.UTC(year, 0) / 1000);
  },
};

function timeAxis({ times, end }) {
  const [month, year] = [28 * DAY, 365 * DAY];
  const incrs = [
    ...[1, 2, 7, 14].map((days) => days * DAY),
    ...[1, 3, 6].map((months) => months * 30 * DAY),
    ...[1, 2, 5, 10, 25, 50, 100].map((years) => years * year),
  ];
  const values = [[year, "{YYYY}"], [month, "{MMM} {YYYY}"], [DAY, "{YYYY}-{MM}-{DD}"]];
  const long = end - times[0] > 8 * year;
  return axis({ size: 24, gap: 6, space: 72, incrs, values, ...(long && ROUND_YEARS) });
}

function optionsFor(time, width, { height, series, scale, yAxis, hooks = {} }) {
  return {
    width,
    height,
    padding: [8, 16, 0, 0],
    tzDate: (seconds) => uPlot.tzDate(new Date(seconds * 1000), "Etc/UTC"),
    legend: { show: false },
    focus: { alpha: 0.12 },
    cursor: {
      y: false,
      // By default uPlot swallows a click that it takes for the end of a drag.
      drag: { x: false, click: () => {} },
      points: { show: false },
      focus: { prox: 12 },
    },
    scales: { x: { range: [time.times[0], time.end] }, y: scale },
    axes: [timeAxis(time), axis({ size: 44, ...yAxis })],
    series: [{}, ...series],
    hooks,
  };
}

/** Charts are costly, so one is drawn anew only for other values, width or colour scheme. */
export function chartIn(element, page) {
  let chart, drawn, kind, values, time;
  const marker = el("div", { class: "now" });

  function moveSlider(event) {
    const clicked = chart.posToVal(event.clientX - chart.over.getBoundingClientRect().left, "x");
    const distances = time.times.map((other) => Math.abs(other - clicked));
    page.show({ stop: distances.indexOf(Math.min(...distances)) });
  }

  function draw() {
    if (!kind || page.signal.aborted) return;
    const wanted = JSON.stringify([values, time.times, element.clientWidth, colour("ink")]);
    if (wanted !== drawn) {
      drawn = wanted;
      chart?.destroy();
      const plot = element.clientWidth && kind(values, time);
      chart = plot ? new uPlot(optionsFor(time, element.clientWidth, plot), plot.columns, element) : null;
      chart?.over.append(marker);
      chart?.over.addEventListener("click", moveSlider);
    }
    const { times, end } = time;
    marker.style.left = `${(100 * (times[page.view.stop] - times[0])) / (end - times[0])}%`;
  }

  // Drawing changes the height, which an observer may not do to what it observes.
  const observer = new ResizeObserver(() => requestAnimationFrame(draw));
  observer.observe(element);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw, { signal: page.signal });
  page.signal.addEventListener("abort", () => {
    observer.disconnect();
    chart?.destroy();
  });
  return {
    /** With one of the kinds below, and its values for each stop. */
    plot(...given) {
      [kind, values, time] = [...given, timesOf(page.stops)];
      draw();
    },
    /** Dims all lines but one. Null brings them back. */
    singleOut: (line) => chart?.setSeries(line, { focus: true }),
  };
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function weightPlot(weights, { stops, times }) {
  const stroke = colour("accent");
  const read = ({ cursor: { idx } }) =>
    fill($("reading"), idx != null && `${amount(weights[idx])} on ${stops[idx].as_of}`);
  return {
    height: 124,
    columns: [times, weights],
    series: [{ stroke, width: 2, fill: `${stroke}22`, points: { show: stops.length === 1 } }],
    scale: { range: [0, 1.05 * Math.max(...weights) || 1] },
    yAxis: { space: 26, values: (_, ticks) => ticks.map(COMPACT.format) },
    hooks: { setCursor: [read] },
  };
}

function labelLanes(chart, parents) {
  const { ctx, bbox } = chart;
  ctx.save();
  Object.assign(ctx, {
    font: chartFont(uPlot.pxRatio),
    fillStyle: colour("ink"),
    textAlign: "left",
    textBaseline: "bottom",
  });
  parents.forEach(({ name, since }, lane) => {
    const rightmost = bbox.left + bbox.width - ctx.measureText(name).width;
    const left = Math.max(Math.min(chart.valToPos(since, "x", true), rightmost), bbox.left);
    ctx.fillText(name, left, chart.valToPos(lane, "y", true) - 6 * uPlot.pxRatio);
  });
  ctx.restore();
}

/** One lane for each parent. Each stop has two points, so that a bar lasts until the next. */
export function parentsPlot(held, { times, end }) {
  const parents = [...new Set(held.filter(Boolean))].slice(-MOST_LANES);
  if (!parents.length) return null;
  const edges = times.flatMap((time, stop) => [time, (times[stop + 1] ?? end) - 1]);
  const lanes = parents.map((parent, lane) =>
    held.flatMap((other) => (other === parent ? [lane, lane] : [null, null])),
  );
  const labels = parents.map((name) => ({ name, since: times[held.indexOf(name)] }));
  return {
    height: 32 + LANE_HEIGHT * parents.length,
    columns: [edges, ...lanes],
    series: parents.map(() => ({ stroke: colour("accent"), width: 7, points: { show: false } })),
    scale: { dir: -1, range: [-0.75, parents.length - 0.75] },
    yAxis: { grid: { show: false }, splits: () => [] },
    hooks: { draw: [(chart) => labelLanes(chart, labels)] },
  };
}

export function ranksPlot(leaders, { stops, times }) {
  if (!leaders.length) return null;
  const [lowest, dense] = [Math.min(Math.max(...leaders.flat(), 1), MOST_RANKS), isDense(stops)];
  const series = leaders.map((_, n) => {
    const stroke = colour(`series-${n}`);
    const points = { show: true, size: dense ? 3 : 4.5, fill: stroke };
    return { stroke, width: dense ? 1.25 : 2, points };
  });
  // Lower ranks share the last line, so that a fall is not mistaken for an end.
  const drawn = leaders.map((ranks) => ranks.map((rank) => rank && Math.min(rank, lowest)));
  const ticks = Array.from({ length: lowest }, (_, n) => n + 1);
  const values = () => ticks.map((rank) => (rank === MOST_RANKS ? `${rank}+` : rank));
  return {
    height: 44 + 22 * lowest,
    columns: [times, ...drawn],
    series,
    scale: { dir: -1, range: [0.5, lowest + 0.5] },
    yAxis: { space: 10, splits: () => ticks, values },
  };
}
