// Elements, numbers and times. Text enters the page only as text nodes, never as markup.
"use strict";

const byId = (id) => document.getElementById(id);

// make("p.hint", {title: "..."}, child...). Children that are null or false are skipped.
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) element.append(child);
  }
  return element;
}

// Rounds to thousandths, since subtracting two scores leaves floating-point error.
const exact = (number) => Math.round(number * 1000) / 1000;
const points = (number) => (number == null ? "—" : String(exact(number)));
const signed = (number) => (number > 0 ? "+" : "") + points(number);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const tag = (text, tone) => make(`span.tag.${tone}`, text);
const link = (text, href) => make("a", {href}, text);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const dotted = (parts) => parts.filter(Boolean).join(" · ");
const fold = (open, heading, ...body) => make("details", {open}, make("summary", heading), body);

// Never rounds up to 100% or down to 0%.
function percent(share) {
  const rounded = Math.round(100 * share);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

// In the reader's own language and time zone, which it names.
const clock = new Intl.DateTimeFormat(undefined, {
  year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit",
  timeZoneName: "short",
});
const readableTime = (seconds) => (seconds == null ? "—" : clock.format(1000 * seconds));

// Rounds up to a minute, so that a second late does not read as on time.
function duration(seconds) {
  const minutes = Math.ceil(seconds / 60);
  return [[minutes / 1440, "d"], [minutes / 60 % 24, "h"], [minutes % 60, "min"]]
    .filter(([count]) => count >= 1).map(([count, unit]) => `${Math.floor(count)} ${unit}`)
    .join(" ");
}
