
// One student's view: their feedback beside their files. What has the class "staff" is not printed.

let browsing = students; // those that Previous and Next go through

const studentAddress = (student) => addressOf("student", student.key);

function openStudent(student, among) {
  browsing = among;
  go(studentAddress(student));
}

const studentLink = (student, among) =>
  make("a", {href: studentAddress(student), onclick: () => (browsing = among())}, student.name);

const studentColumn = (pick = (row) => row) => ({
  title: "Student",
  value: (row) => pick(row).name,
  show: (row, table) => studentLink(pick(row), () => [...new Set(table.rows.map(pick))]),
});

function someStudents(shown, among) {
  const most = 12;
  return [
    shown.slice(0, most).map((one, i) => [i > 0 && " · ", studentLink(one, () => among)]),
    shown.length > most && ` and ${shown.length - most} more`,
  ];
}

function feedbackLines(holder, student) {
  const tone = (line) => ({"✓": ".good", "~": ".warn", "✗": ".bad", "!": ".bad"})[line[0]] ?? "";
  const lines = holder.content == null ? [] : contentOf(holder).split(/\n(?=[✓~✗!]|  \S)/);
  return [
    lines.length > 0 && make("pre", lines.map((line) => make(`div${tone(line)}`, line))),
    holder.cut && make("p.hint", `No room for all of it: see graded/${student.key}/results.json.`),
  ];
}

function stepView(step, student) {
  const heading = [
    step.title,
    make("span.score", `${points(step.score)} / ${points(step.points)}`),
    step.secret && tag("hidden", "hint"),
    (step.byHand || step.mark) && tag(step.byHand ? "by hand" : "overridden", "hint"),
    step.selfReported && tag("self-reported", "warn"),
    step.trustedReport && tag("trusted report", "warn.staff"),
    student.overclaims.includes(step) && tag(`claimed ${points(step.claimed)}`, "bad.staff"),
  ];
  const full = step.score != null && step.score >= step.points && step.points > 0;
  const open = Boolean(!full || step.byHand || step.mark || draftOf(student, step));
  return fold(open, heading, step.reason && make("p.bad.staff", step.reason), markView(step),
    make(step.secret || step.secretChecks ? "div.staff" : "div", feedbackLines(step, student)),
    step.cell && markedCells(step, student), markForm(student, step));
}

const policyView = ({title, score, text, secret}) =>
  fold(true, [title, make("span.score", signed(score))],
    text && make(secret ? "p.staff" : "p", text));

function timeFacts({submitted, due, late, lateBy}) {
  return dotted([
    submitted && `Submitted ${readableTime(submitted)}`,
    due && `due ${readableTime(due)}`,
    late && `${lateBy ? duration(lateBy) : "handed in"} late`,
  ]);
}

function studentFacts(student) {
  const who = new Set(student.people.flatMap((one) => [one.id, one.email]));
  who.delete(student.name);
  const others = (student.alike ?? []).filter((other) => other !== student);
  return [
    make("p", make("b.total", `Total ${points(student.total)} / ${points(lab.points)} `),
      make("span.staff", noteTags(student))),
    make("p.hint", dotted([lab.name, ...who]), make("span.staff", ` · graded/${student.key}/`)),
    make("p.hint", timeFacts(student)),
    student.status !== "unmarked" && student.reason && make("p.bad", student.reason),
    student.changes && make("p.staff", `Before this regrade: ${points(student.previous.total)}. `,
      student.changes.join("; ")),
    others.length > 0 && make("p.staff", "Identical to ", someStudents(others, student.alike)),
    pairsOf(student),
  ];
}

function feedbackView(student) {
  const message = feedbackLines(student.message, student).filter(Boolean);
  return [
    message.length > 0 && student.status !== "refused" && fold(true, "About the upload", message),
    // Hand steps come first, so that the name and the work stay in sight while they are marked.
    student.steps.toSorted((a, b) => b.byHand - a.byHand).map((step) => stepView(step, student)),
    student.policies.map(policyView),
  ];
}

const keyButton = (label, key, onclick, ariaDisabled = false) =>
  make("button", {onclick, ariaKeyShortcuts: key, ariaDisabled}, label, " ",
    make("kbd", key.slice(0, 3)));

views.set("student", (key) => {
  const student = studentByKey.get(key);
  if (!student) return null;
  if (!browsing.includes(student)) browsing = students;
  const at = browsing.indexOf(student);
  const browse = (by) => () => browsing[at + by] && openStudent(browsing[at + by], browsing);
  const body = [
    make("div.top", make("h2", {id: "student-name"}, student.name), make("div.controls",
      make("span.hint", {id: "student-place"}, `${at + 1} of ${browsing.length}`),
      keyButton("Previous", "k", browse(-1), at === 0),
      keyButton("Next", "j", browse(1), at === browsing.length - 1),
      make("button", {onclick: () => print()}, "Print"),
      keyButton("Close", "Escape", closeView))),
    studentFacts(student),
    make("div.beside",
      make("section", {id: "feedback"}, make("h3", "Feedback"), feedbackView(student)),
      make("section", {id: "files"}, make("h3", "Files"), filesView(student))),
  ];
  return {title: student.name, body, student, keys: {j: browse(1), k: browse(-1)}};
});
