
// The table of students. Its search or filter, its order and its page are all in the address.

const idColumn = {title: "ID", value: (student) => student.id};
const stepColumn = (step, i) => numberColumn(step.title, (student) => student.steps[i].score);

const roll = new Table([
  studentColumn(),
  ...(students.some((student) => student.id !== student.name) ? [minor(idColumn)] : []),
  numberColumn("Total", (student) => student.total, (total) => make("b", points(total))),
  ...lab.steps.map(stepColumn).map(minor),
  {title: "Notes", value: (student) => notesOf(student)[0]?.[0], show: noteTags},
], students, 50);

const search = byId("search");
const filters = new Map();
let filterLabel = "";

function rollAddress(settings) {
  const query = new URLSearchParams(Object.entries(settings).filter(([, value]) => value));
  return `#students${String(query) && "?"}${query}`;
}

// Returns the address that lists MEMBERS(). Add each filter once, before the page is first shown.
function addFilter(label, members) {
  if (filters.has(label)) return addFilter(`${label}′`, members);
  filters.set(label, members);
  return rollAddress({only: label});
}

function drawRoll(query) {
  filterLabel = query.get("only") ?? "";
  search.value = query.get("q") ?? "";
  byId("filter").textContent = `${filterLabel} ✕`;
  byId("filter").hidden = !filterLabel;
  const rows = filterLabel ? filters.get(filterLabel)?.() ?? [] : studentsMatching(search.value);
  roll.fill(rows, parseInt(query.get("sort")) || 0, parseInt(query.get("page")) || 1);
}

function keepRollAddress() {
  const {sort, page} = roll;
  const address = rollAddress({q: search.value, only: filterLabel, sort, page: page > 1 && page});
  history.replaceState(history.state, "", address);
}

roll.onchange = keepRollAddress;

// A search is of the whole class, closest first, whatever was filtered or sorted before.
search.oninput = () => {
  filterLabel = "";
  byId("filter").hidden = true;
  roll.fill(studentsMatching(search.value));
  keepRollAddress();
};

search.onkeydown = (event) => {
  if (event.key !== "Enter" || !roll.rows.length) return;
  event.preventDefault();
  openStudent(roll.rows[0], roll.rows);
};
