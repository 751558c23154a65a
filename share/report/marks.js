
// Hand marks as data: those in MARKS, those typed in this page, and the file that holds both.
// A mark is {score, reason, upload}, all as text.

const sheet = lab.marks; // as regrade_marks gives it; null for a folder from before there were any
const slotOf = (key, step) => `${key} ${step}`;

// As sheet_add_text and sheet_text_in do it: an apostrophe before whatever could start a formula.
const guarded = (text) => text.replace(/((?:^|[,;\t\r\n])[ "]*)(?='*[=+@-])/g, "$1'");
const unguarded = (text) => text.replace(/((?:^|[,;\t\r\n])[ "]*)'(?='*[=+@-])/g, "$1");

const sheetRows = Map.groupBy(sheet?.rows ?? [], (row) => slotOf(row.key, row.step));

// The people of a group may each have a row.
function markInFile(student, step) {
  const rows = sheetRows.get(slotOf(student.key, step.name)) ?? [];
  const column = (name) => [...new Set(rows.map(({cells}) =>
    unguarded(cells[sheet.columns[name]]).replaceAll("\r\n", "\n").trim()))].filter(Boolean);
  const [score = ""] = column("score"), [upload = ""] = column("upload");
  return {score, reason: column("reason").join("\n"), upload};
}

const plainScore = ({score}) => score.trim().replace(",", ".");
const scoreValue = (mark) => plainScore(mark) && Number(plainScore(mark));
const sameWords = (a, b) => scoreValue(a) === scoreValue(b) && a.reason.trim() === b.reason.trim();

// What the regrade would object to; or null.
function markProblem(mark, step) {
  const score = plainScore(mark), most = exact(step.points + step.extra);
  const fits = /^(\d+\.?\d{0,3}|\.\d{1,3})$/.test(score) && Number(score) <= most;
  return !score || fits ? null : `Give a number from 0 to ${most}, with at most three decimals.`;
}

// The browser keeps what is typed. All local pages may share its storage, so each name starts with
// this regrade's identity. Each mark is its own item, so that two tabs cannot undo each other.
const kept = {
  prefix: `makegrade ${lab.identity} `,
  items: new Map(),
  failed: false,

  attempt(action) {
    try {
      action();
    } catch {
      this.failed = true;
    }
  },
  load() {
    this.attempt(() => (this.items = new Map(Object.entries(localStorage)
      .filter(([name]) => name.startsWith(this.prefix))
      .map(([name, json]) => [name.slice(this.prefix.length), JSON.parse(json)]))));
  },
  set(name, value) {
    this.items.set(name, value);
    this.attempt(() => localStorage.setItem(this.prefix + name, JSON.stringify(value)));
  },
  remove(name) {
    this.items.delete(name);
    this.attempt(() => localStorage.removeItem(this.prefix + name));
  },
};

// A draft is a typed mark. It also has the mark that it was typed "over", and may be "saved".
const draftOf = (student, step) => kept.items.get(slotOf(student.key, step.name));
const dropDraft = (student, step) => kept.remove(slotOf(student.key, step.name));

// Why a draft must wait for someone to choose it again; or null.
function draftConflict(student, step) {
  const draft = draftOf(student, step);
  if (draft && !sameWords(draft.over, markInFile(student, step))) return "the file has changed";
  return draft && draft.upload !== student.upload ? "there is a new upload" : null;
}

const liveDraft = (student, step) => (draftConflict(student, step) ? null : draftOf(student, step));
const markOf = (student, step) => liveDraft(student, step) ?? markInFile(student, step);

// The same mark again says that an outdated one is right for this upload.
const addsNothing = (draft, student, step) => sameWords(draft, markInFile(student, step)) &&
  !(step.mark?.outdated && draft.upload === student.upload);

function typeMark(student, step, {score, reason}) {
  const over = markInFile(student, step), draft = {score, reason, upload: student.upload, over};
  if (addsNothing(draft, student, step)) dropDraft(student, step);
  else kept.set(slotOf(student.key, step.name), draft);
}

const stepsWhere = (test) => students.flatMap((student) =>
  student.steps.filter((step) => test(student, step)).map((step) => ({student, step})));

function needsMark(student, step) {
  if (!step.byHand && step.status !== "by_hand") return false;
  const draft = liveDraft(student, step);
  return draft ? !plainScore(draft) || markProblem(draft, step) : step.status === "by_hand";
}

// An older page would save a file without the marks that have been counted since.
const isSuperseded = () => kept.items.get("latest") > lab.date;

function loadDrafts() {
  kept.load();
  if (!sheet || isSuperseded()) return;
  kept.set("latest", lab.date);
  for (const {student, step} of stepsWhere(draftOf)) {
    if (addsNothing(draftOf(student, step), student, step)) dropDraft(student, step);
  }
}

// An id or email outlasts a new name or group, but only a key tells one person's uploads apart.
function studentCells() {
  const loose = (handle) => handle.trim().toLowerCase().replace(/^0+/, "");
  const uses = Map.groupBy(students.flatMap(({people}) =>
    people.flatMap(({id, email}) => [...new Set([id, email].map(loose))])), (handle) => handle);
  return ({people: [{id, email}], key}) =>
    [id, email].find((handle) => loose(handle) && uses.get(loose(handle)).length === 1) ?? key;
}

// Every row and column that the regrade read is kept, in its place.
function marksFile() {
  const cellsOf = new Map(sheet.rows.map((row) => [row, [...row.cells]]));
  const studentCell = studentCells();
  const put = (cells, values) => Object.entries(values)
    .forEach(([name, text]) => (cells[sheet.columns[name]] = guarded(text)));
  for (const {student, step} of stepsWhere(liveDraft)) {
    const draft = draftOf(student, step), rows = sheetRows.get(slotOf(student.key, step.name));
    if (!rows) {
      cellsOf.set(draft, sheet.headings.map(() => ""));
      put(cellsOf.get(draft), {student: studentCell(student), step: step.name});
    }
    for (const row of rows ?? [draft]) {
      put(cellsOf.get(row),
        {score: plainScore(draft), reason: draft.reason.trim(), upload: draft.upload});
    }
  }
  const quoted = (cell) =>
    (/[",;\t\r\n]|^ | $/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = [sheet.headings, ...cellsOf.values()].map((cells) => cells.map(quoted).join(","));
  return `\uFEFF${lines.join("\r\n")}\r\n`; // Excel needs the first character to read UTF-8.
}

loadDrafts();
