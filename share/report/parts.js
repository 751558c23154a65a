// Elements, numbers and the one table. Text enters the page only as text nodes, never as markup.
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
const link = (text, onclick) => make("button.link", {onclick}, text);
const fold = (open, heading, ...body) => make("details", {open}, make("summary", heading), body);

// Never rounds up to 100% or down to 0%.
function percent(share) {
  const rounded = Math.round(100 * share);
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

const collator = new Intl.Collator(undefined, {numeric: true});

// Blanks go last in either direction.
function compare(a, b, direction) {
  if (a == null || b == null) return (a == null) - (b == null);
  return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
}

// Sortable, and drawn a page at a time, so that its cost does not grow with the class.
// A column is {title, value(row), show(row, table)?, number?}.
class Table {
  constructor(columns, rows, pageSize) {
    Object.assign(this, {columns, pageSize, sorted: null, direction: 1});
    this.heads = columns.map((column) => make(column.number ? "th.number" : "th", {scope: "col"},
      make("button", {onclick: () => this.sort(column)}, column.title)));
    this.body = make("tbody");
    this.place = make("span.hint", {role: "status"});
    this.back = make("button", {onclick: () => this.turn(-1)}, "Previous");
    this.forward = make("button", {onclick: () => this.turn(1)}, "Next");
    this.pager = make("div.controls", this.back, this.forward, this.place);
    const table = make("table", make("thead", make("tr", this.heads)), this.body);
    this.element = make("div", make("div.sheet", table), this.pager);
    this.fill(rows);
    if (rows.length <= pageSize) this.pager.remove();
  }

  fill(rows) {
    this.rows = [...rows];
    const value = this.sorted?.value;
    if (value) this.rows.sort((a, b) => compare(value(a), value(b), this.direction));
    this.first = 0;
    this.draw();
  }

  sort(column) {
    this.direction = this.sorted === column ? -this.direction : 1;
    this.sorted = column;
    const order = this.direction > 0 ? "ascending" : "descending";
    this.heads.forEach((head, i) => (head.ariaSort = this.columns[i] === column ? order : null));
    this.fill(this.rows);
  }

  turn(pages) {
    const first = this.first + pages * this.pageSize;
    if (first < 0 || first >= this.rows.length) return;
    this.first = first;
    this.draw();
  }

  drawRow(row) {
    return make("tr", this.columns.map(({number, show, value}) =>
      make(number ? "td.number" : "td", show ? show(row, this) : value(row))));
  }

  draw() {
    const count = this.rows.length;
    const end = Math.min(count, this.first + this.pageSize);
    this.body.replaceChildren(...this.rows.slice(this.first, end).map((row) => this.drawRow(row)));
    if (!count) this.body.append(make("tr", make("td", {colSpan: this.columns.length}, "None.")));
    this.place.textContent = count ? `${this.first + 1}–${end} of ${count}` : "0 found";
    this.back.ariaDisabled = this.first === 0;
    this.forward.ariaDisabled = end === count;
  }
}

const numberColumn = (title, value, write = points) =>
  ({title, value, number: true, show: (row) => write(value(row))});
