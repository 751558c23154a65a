
// Reads the JSON blocks that grade-report wrote, and derives the rest of the data from them.

const blocks = (kind) => document.querySelectorAll(`script[data-kind=${kind}]`);
const parse = (block) => JSON.parse(block.textContent);

const lab = parse(blocks("lab")[0]);
const students = Array.from(blocks("student"), parse);

// Parsed only when a student is opened.
const contents = blocks("content");
const contentOf = (holder) => parse(contents[holder.content]);

function identicalGroups() {
  const groups = new Map();
  for (const student of students.filter((each) => each.digest)) {
    if (!groups.has(student.digest)) groups.set(student.digest, []);
    student.alike = groups.get(student.digest);
    student.alike.push(student);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

function changesOf({previous, total, steps}) {
  if (!previous || total == null) return null;
  const before = new Map(Object.entries(previous.steps));
  const moved = steps.filter((step) => (before.get(step.name) ?? 0) !== step.score)
    .map((step) => `${step.title}: ${points(before.get(step.name))} → ${points(step.score)}`);
  return moved.length || previous.total !== total ? moved : null;
}

// The cost is the policy's own. Work may be late at no cost, as within LATE_GRACE.
function addLateness(student) {
  const {submitted, due, policies} = student;
  student.penalties = policies.filter(({title}) => title.startsWith("Late penalty"));
  student.lateCost = exact(sum(student.penalties.map(({score}) => score)));
  student.lateBy = submitted > due ? submitted - due : null;
  student.late ||= student.lateBy > 0 || student.penalties.length > 0;
}

const hasFault = ({status}) => status === "fault" || status === "pending";

function notesOf(student) {
  const {status, adjustment, lateCost, total, steps} = student;
  const otherPolicies = total == null ? 0 : exact(adjustment - lateCost);
  return [
    status !== "graded" && [status, hasFault(student) ? "bad" : "warn"],
    student.overclaims.length && ["claimed more", "bad"],
    steps.some((step) => step.mark?.outdated) && ["outdated mark", "warn"],
    steps.some((step) => step.mark && !step.byHand) && ["overridden", "hint"],
    student.incomplete.length && ["missing file", "warn"],
    student.late && [lateCost ? `late ${signed(lateCost)}` : "late", "warn"],
    student.alike?.length > 1 && ["identical", "warn"],
    student.changes && ["changed", "warn"],
    steps.some((step) => step.cutShort) && ["cut short", "warn"],
    otherPolicies && [`policy ${signed(otherPolicies)}`, "hint"],
    steps.length && steps.every((step) => step.status === "not_started") && ["not started", "hint"],
  ].filter(Boolean);
}

const rerunScore = ({mark, score}) => mark?.replaced ?? score;

function complete(student) {
  student.name = student.people.map((one) => one.name || one.id || student.key).join(", ");
  student.id = student.people.map((one) => one.id || one.email).filter(Boolean).join(", ");
  student.steps.forEach((step, i) => Object.assign(step, lab.steps[i]));
  student.overclaims = student.steps.filter((step) => step.claimed > rerunScore(step));
  student.incomplete = student.steps.filter((step) => step.missing && !step.mark);
  student.changes = changesOf(student);
  addLateness(student);
}

const groups = identicalGroups();
students.forEach(complete);
students.sort((a, b) => collator.compare(a.name, b.name));
const studentByKey = new Map(students.map((student) => [student.key, student]));

const missed = (student, check) => parseInt(student.missed[check >> 2] ?? 0, 16) >> (check & 3) & 1;
const noteTags = (student) => notesOf(student).map(([text, tone]) => tag(text, tone));
