// The marks that the regrade read, and the file of typed ones that class/typed.c adds to them.
// A mark is {score, reason}, both as text.

const sheet = lab.marks; // null for a folder from before there were any

const slotOf = (key, step) => `${key} ${step}`;
const rowsBySlot = Map.groupBy(sheet?.rows ?? [], (row) => slotOf(row.key, row.step));

// The people of a group may each have a row.
const rowsOf = (student, step) => (rowsBySlot.get(slotOf(student.key, step.name)) ?? [])
  .map(({score, reason}) => ({score, reason}));

function markInFile(student, step) {
  const column = (name) => [...new Set(rowsOf(student, step).map((row) => row[name]))].filter(Boolean);
  return {score: column("score")[0] ?? "", reason: column("reason").join("\n")};
}

const folded = (text) => text.trim().normalize().toLowerCase();
const handlesOf = ({people}) => people.flatMap(({id, email}) => [id, email]).filter(Boolean);
const bearers = Map.groupBy(students.flatMap((student) =>
  [...new Set(handlesOf(student).map(folded))]), (handle) => handle);

// An id or email outlasts a new name or group, but only a key tells two uploads apart.
const handleOf = (student) =>
  handlesOf(student).find((handle) => bearers.get(folded(handle)).length === 1) ?? student.key;

// As sheet_add_text does it: an apostrophe before whatever could start a formula.
const guarded = (text) => text.replace(/((?:^|[,;\t\r\n])[ "]*)(?='*[=+@-])/g, "$1'");

// Each of TYPED is {student, step, score, reason, upload, id, over}.
function typedText(typed) {
  const rows = typed.map(({student, step, score, reason, upload, id, over}) =>
    [handleOf(student), step.name, score, reason, upload, JSON.stringify({lab: lab.name, id, over})]
      .map((cell) => `"${guarded(cell).replaceAll('"', '""')}"`).join(","));
  // Excel needs the first character to read UTF-8.
  return ["\uFEFFstudent,step,score,reason,upload,from the report", ...rows, ""].join("\r\n");
}

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

// No two saves share a name, and one marker's sort in the order that they were made.
const typedName = (prefix) => `${prefix}${new Date().toISOString().replace(/\D/g, "")}-${newId()}.csv`;
