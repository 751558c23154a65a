// The file that MARKS names, in the shape that regrade_marks gives it.
// A mark is {score, reason, upload}, all as text.

const slotOf = (key, step) => `${key} ${step}`;
const rowsOf = (file, student, step) =>
  (file.slots ??= Map.groupBy(file.rows, (row) => slotOf(row.key, row.step)))
    .get(slotOf(student.key, step.name)) ?? [];

// As sheet_add_text and sheet_text_in do it: an apostrophe before whatever could start a formula.
const guarded = (text) => text.replace(/((?:^|[,;\t\r\n])[ "]*)(?='*[=+@-])/g, "$1'");
const unguarded = (text) => text.replace(/((?:^|[,;\t\r\n])[ "]*)'(?='*[=+@-])/g, "$1");

// The people of a group may each have a row.
function markIn(file, student, step) {
  const column = (name) => [...new Set(rowsOf(file, student, step).map(({cells}) =>
    unguarded(cells[file.columns[name]]).replaceAll("\r\n", "\n").trim()))].filter(Boolean);
  const [score = ""] = column("score"), [upload = ""] = column("upload");
  return {score, reason: column("reason").join("\n"), upload};
}

const folded = (text) => text.trim().normalize().toLowerCase();

// Gives a function from a cell to the one student whom it names, if any. As in class/lookup.c, an
// id that is written out wins over one that has lost its zeros.
function studentFinder() {
  const finder = (spelled) => {
    const named = Map.groupBy(students.flatMap((student) =>
      [...new Set([student.key, ...student.people.flatMap(({id, email}) => [id, email])].map(spelled))]
        .filter(Boolean).map((handle) => ({handle, student}))), ({handle}) => handle);
    return (cell) => named.get(spelled(cell));
  };
  const exact = finder(folded), loose = finder((handle) => folded(handle).replace(/^'?0*(?=\d+$)/, ""));
  const only = (found) => (found?.length === 1 ? found[0].student : null);
  return (cell) => only(exact(cell) ?? loose(cell));
}

const isFilled = (cells) => cells.some((cell) => cell.trim());

// The rows that are not empty; null if a quote is out of place.
function csvRows(text, delimiter) {
  const cell = new RegExp(
    `(?: *"([^"]*(?:""[^"]*)*)" *|(?! *")([^${delimiter}\r\n]*))(${delimiter}|\r\n?|\n|$)`, "y");
  for (const rows = [[]]; ;) {
    const [whole, quoted, plain, end] = cell.exec(text) ?? [];
    if (whole == null) return null;
    rows.at(-1).push(plain ?? quoted.replaceAll('""', '"'));
    if (!end) return rows.filter(isFilled);
    if (end !== delimiter) rows.push([]);
  }
}

// Throws unless every cell can be written back as it is. The regrade checks what they say.
function readMarksheet(bytes) {
  const text = new TextDecoder("utf-8", {fatal: true}).decode(bytes).replace(/^sep=.[\r\n]/, "")
    .replace(/^\s*$/, "student,step,score");
  const readings = [...",;\t"].map((delimiter) => csvRows(text, delimiter));
  const [headings, ...lines] = readings.find((rows) =>
    ["student", "step", "score"].every((name) => rows?.[0]?.map(folded).includes(name)));
  if (lines.some((cells) => isFilled(cells.slice(headings.length)))) throw new RangeError();
  const columns = {}, studentOf = studentFinder();
  for (const name of Object.keys(lab.marks.columns)) {
    if (!headings.map(folded).includes(name)) headings.push(name);
    columns[name] = headings.map(folded).indexOf(name);
  }
  const stepOf = (cell) => lab.steps.find(({name}) => name === cell.trim()) ??
    lab.steps.find(({name}) => folded(name) === folded(cell));
  const rows = lines.map((line) => headings.map((heading, i) => line[i] ?? "")).map((cells) => ({
    cells, key: studentOf(unguarded(cells[columns.student]))?.key,
    step: stepOf(cells[columns.step])?.name,
  }));
  return {headings, columns, rows};
}

// FILE with each {student, step, mark} of CHANGES. Every row and column is kept, in its place.
function marksheetText(file, changes) {
  const cellsOf = new Map(file.rows.map((row) => [row, [...row.cells]]));
  const studentOf = studentFinder();
  const put = (row, values) => Object.entries(values)
    .forEach(([name, text]) => (cellsOf.get(row)[file.columns[name]] = guarded(text)));
  for (const {student, step, mark} of changes) {
    const rows = rowsOf(file, student, step), [{id, email}] = student.people;
    if (!rows.length) {
      cellsOf.set(mark, file.headings.map(() => ""));
      // An id or email outlasts a new name or group, but only a key tells two uploads apart.
      put(mark, {student: [id, email].find(studentOf) ?? student.key, step: step.name});
    }
    for (const row of rows.length ? rows : [mark]) put(row, mark);
  }
  const quoted = (cell) =>
    (/[",;\t\r\n]|^ | $/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = [file.headings, ...cellsOf.values()].map((cells) => cells.map(quoted).join(","));
  return `\uFEFF${lines.join("\r\n")}\r\n`; // Excel needs the first character to read UTF-8.
}
