
// The table of students, the keyboard shortcuts, and the code that draws the page.

const idColumn = {title: "ID", value: (student) => student.id};
const stepColumn = (step, i) => numberColumn(step.title, (student) => student.steps[i].score);

const roll = new Table([
  studentColumn(),
  ...(students.some((student) => student.id !== student.name) ? [idColumn] : []),
  ...lab.steps.map(stepColumn),
  numberColumn("Total", (student) => student.total, (total) => make("b", points(total))),
  {title: "Notes", value: (student) => student.notes[0]?.[0], show: noteTags},
], students, 50);

const search = byId("search");
const filter = byId("filter");
let chosen = students;

function refill() {
  const words = folded(search.value).split(/\s+/);
  roll.fill(chosen.filter((student) => words.every((word) => matches(student, word))));
}

function showOnly(label, members) {
  chosen = members;
  search.value = "";
  filter.textContent = `${label} ✕`;
  filter.hidden = members === students;
  refill();
  byId("students").scrollIntoView();
  search.focus();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inSearch = {Enter: () => roll.rows.length && openStudent(roll.rows[0], roll.rows)};
  const inDialog = {j: () => browse(1), k: () => browse(-1)};
  const elsewhere = {"/": () => search.focus()};
  const keys = dialog.open ? inDialog : event.target === search ? inSearch : elsewhere;
  const action = keys[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

search.oninput = refill;
filter.onclick = () => showOnly("", students);
document.addEventListener("keydown", onKey);

document.title = byId("title").textContent = `${lab.name}: class report`;
drawFigures();
drawFindings();
drawHistograms();
drawChecks();
byId("students").append(roll.element);
drawOmissions();
