// Calendar periods, as { start, end } in ISO dates.

const DAY = 86400e3;
const MONTHS = { month: 1, quarter: 3, year: 12 };

const iso = (time) => new Date(time).toISOString().slice(0, 10);
const daysOn = (day, days) => iso(Date.parse(day) + days * DAY);

/** The week, month, quarter or year that holds a day. */
export function around(day, unit) {
  if (unit === "week") {
    const start = daysOn(day, -((new Date(day).getUTCDay() + 6) % 7));
    return { start, end: daysOn(start, 6) };
  }
  const [year, month] = day.split("-").map(Number);
  const first = month - 1 - ((month - 1) % MONTHS[unit]);
  return { start: iso(Date.UTC(year, first)), end: iso(Date.UTC(year, first + MONTHS[unit], 0)) };
}

/** The unit that a period is exactly one of, if any. */
export function unitOf({ start, end }) {
  const fits = (other) => other.start === start && other.end === end;
  return ["week", ...Object.keys(MONTHS)].find((unit) => fits(around(start, unit)));
}

/** The period just after, or with a `step` of -1 just before. */
export function beside({ start, end }, step) {
  const unit = unitOf({ start, end });
  if (unit) return around(daysOn(step < 0 ? start : end, step), unit);
  const days = step * ((Date.parse(end) - Date.parse(start)) / DAY + 1);
  return { start: daysOn(start, days), end: daysOn(end, days) };
}
