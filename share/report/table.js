
// The one kind of table.

const collator = new Intl.Collator(undefined, {numeric: true});

// Blanks go last in either direction.
function compare(a, b, direction) {
  if (a == null || b == null) return (a == null) - (b == null);
  return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
}

// Sortable, and drawn a page at a time, so that its cost does not grow with the class.
// A column is {title, value(row), show(row, table)?, number?, minor?}. A phone has no minor ones.
class Table {
  constructor(columns, rows, pageSize) {
    Object.assign(this, {columns, pageSize});
    this.heads = columns.map((column, i) => Table.cell("th", column, {scope: "col"},
      make("button", {onclick: () => this.sortBy(i + 1)}, column.title)));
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

  static cell(kind, {number, minor}, ...content) {
    return make(`${kind}${number ? ".number" : ""}${minor ? ".minor" : ""}`, ...content);
  }

  // SORT is a column's number from 1, negative to descend, or 0 for the order of ROWS.
  fill(rows, sort = 0, page = 1) {
    const value = this.columns[Math.abs(sort) - 1]?.value;
    this.rows = [...rows];
    if (value) this.rows.sort((a, b) => compare(value(a), value(b), Math.sign(sort)));
    this.sort = sort;
    this.page = Math.max(1, Math.min(page, Math.ceil(rows.length / this.pageSize)));
    this.draw();
  }

  sortBy(number) {
    this.fill(this.rows, this.sort === number ? -number : number);
    this.onchange?.();
  }

  turn(pages) {
    this.fill(this.rows, this.sort, this.page + pages);
    this.onchange?.();
  }

  drawRow(row) {
    return make("tr", this.columns.map((column) =>
      Table.cell("td", column, column.show ? column.show(row, this) : column.value(row))));
  }

  draw() {
    const count = this.rows.length, first = (this.page - 1) * this.pageSize;
    const end = Math.min(count, first + this.pageSize);
    const order = this.sort > 0 ? "ascending" : "descending";
    this.heads.forEach((head, i) => (head.ariaSort = Math.abs(this.sort) === i + 1 ? order : null));
    this.body.replaceChildren(...this.rows.slice(first, end).map((row) => this.drawRow(row)));
    if (!count) this.body.append(make("tr", make("td", {colSpan: this.columns.length}, "None.")));
    this.place.textContent = count ? `${first + 1}–${end} of ${count}` : "0 found";
    this.back.ariaDisabled = first === 0;
    this.forward.ariaDisabled = end === count;
  }
}

const numberColumn = (title, value, write = points) =>
  ({title, value, number: true, show: (row) => write(value(row))});
const minor = (column) => ({...column, minor: true});
