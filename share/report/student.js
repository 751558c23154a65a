
// One student's feedback, pictures and files, in a dialog.

const dialog = byId("student");
let browsing = {list: [], at: 0};

// AMONG gives the students that Previous and Next go through.
const studentLink = (student, among) => link(student.name, () => openStudent(student, among()));

const studentColumn = (pick = (row) => row) => ({
  title: "Student",
  value: (row) => pick(row).name,
  show: (row, table) => studentLink(pick(row), () => [...new Set(table.rows.map(pick))]),
});

function feedbackLines(holder, student) {
  const tone = (line) => ({"✓": ".good", "~": ".warn", "✗": ".bad", "!": ".bad"})[line[0]] ?? "";
  const lines = holder.content == null ? [] : contentOf(holder).split(/\n(?=[✓~✗!]|  \S)/);
  return [
    lines.length > 0 && make("pre", lines.map((line) => make(`div${tone(line)}`, line))),
    holder.cut && make("p.hint", `No room for all of it: see graded/${student.key}/results.json.`),
  ];
}

function stepFeedback(step, student) {
  const heading = [
    step.title,
    make("span", `${points(step.score)} / ${points(step.points)}`),
    step.secret && tag("hidden", "hint"),
    step.selfReported && tag("self-reported", "warn"),
    step.trustedReport && tag("trusted report", "warn"),
    step.claimed > step.score && tag(`claimed ${points(step.claimed)}`, "bad"),
  ];
  const full = step.score != null && step.score >= step.points && step.points > 0;
  return fold(!full, heading, step.reason && make("p.bad", step.reason),
    feedbackLines(step, student));
}

const pathOf = (file, student) =>
  `graded/${student.key}/${file.rerun ? "" : "eval/.upload/"}${file.name}`;

const omissionReasons = {
  room: "left out for lack of room",
  large: `left out as a picture over ${lab.bounds.pictureKiB} KiB`,
  binary: "left out as neither text nor a picture",
};

function listing(text) {
  const numbers = text.split("\n").map((line, i) => i + 1).join("\n");
  return make("div.listing", make("pre.numbers", {ariaHidden: true}, numbers), make("pre", text));
}

function fileView(file, student) {
  const heading = [file.name, make("span.hint", counted(file.size, "byte"))];
  const where = `See ${pathOf(file, student)}.`;
  if (file.omitted) {
    return fold(true, heading, make("p.hint", `It is ${omissionReasons[file.omitted]}. ${where}`));
  }
  const text = contentOf(file);
  return fold(!file.cut && text.split("\n").length <= 400, heading,
    file.cut && make("p.hint", `Only the first ${lab.bounds.textKiB} KiB are here. ${where}`),
    listing(text));
}

function pictureView(file) {
  const caption = make("figcaption", make("b", file.name), " ",
    make("span.hint", file.rerun ? "from the re-run" : "as uploaded"));
  const onerror = ({target}) => target.replaceWith(make("p.warn", "This is not a valid picture."));
  return make("figure", caption, make("img", {src: contentOf(file), alt: file.name, onerror}));
}

function studentFacts(student) {
  const who = student.people.flatMap((one) => [one.id, one.email]);
  const when = student.submitted && `submitted ${student.submitted}`;
  const others = (student.alike ?? []).filter((other) => other !== student);
  return [
    make("p", make("b", `Total ${points(student.total)} / ${points(lab.points)} `),
      noteTags(student)),
    make("p.hint", [...who, when, `graded/${student.key}/`].filter(Boolean).join(" · ")),
    student.status !== "graded" && make("p.bad", student.reason),
    student.changes && make("p", `Before this regrade: ${points(student.previous.total)}. `,
      student.changes.join("; ")),
    others.length > 0 && make("p", "Identical to ", someStudents(others, student.alike)),
  ];
}

function someStudents(shown, among) {
  const most = 12;
  return [
    shown.slice(0, most).map((one, i) => [i > 0 && " · ", studentLink(one, () => among)]),
    shown.length > most && ` and ${shown.length - most} more`,
  ];
}

function studentView(student) {
  const pictures = student.files.filter((file) => file.picture).map(pictureView);
  const others = student.files.filter((file) => !file.picture);
  const message = feedbackLines(student.message, student).filter(Boolean);
  return make("div", studentFacts(student),
    make("h3", "Feedback"),
    message.length > 0 && fold(true, "About the upload", message),
    student.steps.map((step) => stepFeedback(step, student)),
    pictures.length > 0 && [make("h3", "Pictures"), make("div.pictures", pictures)],
    others.length > 0 && [make("h3", "Files"), others.map((file) => fileView(file, student))],
    student.unlisted > 0 && make("p.hint", `Not listed: ${counted(student.unlisted, "file")}.`));
}

function openStudent(student, list) {
  const body = byId("student-body");
  browsing = {list, at: list.indexOf(student)};
  byId("student-name").textContent = student.name;
  byId("student-place").textContent = `${browsing.at + 1} of ${list.length}`;
  byId("previous").ariaDisabled = browsing.at === 0;
  byId("next").ariaDisabled = browsing.at === list.length - 1;
  body.replaceChildren(studentView(student));
  if (!dialog.open) dialog.showModal();
  if (!dialog.contains(document.activeElement)) body.focus();
  body.scrollTop = 0;
}

function browse(by) {
  const student = browsing.list[browsing.at + by];
  if (student) openStudent(student, browsing.list);
}

byId("previous").onclick = () => browse(-1);
byId("next").onclick = () => browse(1);
byId("close").onclick = () => dialog.close();
