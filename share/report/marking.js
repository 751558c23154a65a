
// Typing marks beside a student's work, and saving them.

const marksPath = sheet?.path || "hidden/marks.csv";
const markText = ({score, reason}) => dotted([String(score) || "no score", reason]);

// The mark that the regrade counted.
const markView = ({mark}) => mark && make("p.mark",
  make("b", "Marked by hand", mark.replaced != null && `, in place of ${points(mark.replaced)}`),
  mark.reason && `: ${mark.reason}`);

function markState(student, step, settle) {
  const draft = draftOf(student, step), conflict = draftConflict(student, step);
  const problem = draft && markProblem(draft, step);
  const choice = (label, action) => make("button", {onclick: () => settle(action)}, label);
  const discard = choice("Discard", () => dropDraft(student, step));
  const take = (label, mark) => choice(label, () => typeMark(student, step, mark));
  if (conflict) {
    return [make("span.warn", `Typed here, but ${conflict} since: ${markText(draft)}`),
      take("Use it", draft), discard];
  }
  if (problem) return [make("span.bad", problem), discard];
  if (draft) {
    const fate = plainScore(draft) ? "It counts once saved and regraded."
      : "Without a score, it is no mark.";
    return [make("span.hint", fate), discard];
  }
  if (!step.mark?.outdated) return [];
  return [make("span.warn", "Made for an earlier upload."),
    take("It still stands", markInFile(student, step))];
}

function markForm(student, step) {
  if (!sheet || isSuperseded()) return null;
  const score = make("input", {inputMode: "decimal", autocomplete: "off", name: step.name});
  const reason = make("textarea", {rows: 2, placeholder: "The student will read this"});
  const state = make("div.controls", {role: "status"});
  const draw = () => state.replaceChildren(...markState(student, step, settle));
  const fill = () => ({score: score.value, reason: reason.value} = markOf(student, step));
  function settle(action) {
    action();
    fill();
    draw();
    drawMarking();
  }
  function oninput() {
    typeMark(student, step, {score: score.value, reason: reason.value});
    draw();
    drawMarking();
  }
  function onkeydown(event) {
    if (event.key === "Escape") return byId("view").focus({preventScroll: true});
    const next = event.ctrlKey || event.metaKey;
    if (event.key !== "Enter" || !(next || event.target === score)) return;
    event.preventDefault();
    return next ? nextUnmarked(student) : reason.focus();
  }
  fill();
  draw();
  const form = make("div.marking.staff",
    make("label", {oninput, onkeydown}, `Mark, of ${points(step.points)}`, score),
    make("label", {oninput, onkeydown}, "Reason", reason), state);
  if (step.score == null || step.byHand || step.mark || draftOf(student, step)) return form;
  function reveal({target}) {
    target.parentElement.replaceWith(form);
    score.focus();
  }
  return make("div.controls", make("button", {onclick: reveal}, "Override"));
}

// From the student after AFTER, going round the class.
function nextUnmarked(after) {
  const waiting = stepsWhere(needsMark), place = new Map(students.map((one, i) => [one, i]));
  const next = waiting.find(({student}) => place.get(student) > place.get(after)) ?? waiting[0];
  if (!next) return byId("save").focus();
  openStudent(next.student, students);
  byId("view").querySelector(`input[name="${CSS.escape(next.step.name)}"]`)?.focus();
}

const badDrafts = () => stepsWhere(liveDraft)
  .filter(({student, step}) => markProblem(draftOf(student, step), step));

function saveMarks() {
  const [bad] = badDrafts();
  if (bad) return openStudent(bad.student, students);
  const href = URL.createObjectURL(new Blob([saveDrafts()], {type: "text/csv"}));
  drawMarking();
  return make("a", {href, download: typedName(sheet.typed)}).click();
}

function markingAdvice(typed) {
  const unsaved = typed.filter(({student, step}) => !draftOf(student, step).saved).length;
  const [bad] = badDrafts();
  if (bad) return make("span.bad", `Mend the mark for ${bad.student.name} before saving.`);
  if (unsaved) {
    return [`${counted(unsaved, "mark")} to save. `,
      kept.failed && make("b.bad", "This browser cannot keep them: save before you leave.")];
  }
  return typed.length > 0 && [
    `Put the saved file beside ${marksPath}`, !sheet.path && `, set MARKS = ${marksPath},`,
    " and regrade, which adds it.",
  ];
}

// The bar at the foot of the window, which is there while there is marking to do.
function drawMarking() {
  const waiting = stepsWhere(needsMark).length, typed = stepsWhere(liveDraft);
  const held = stepsWhere(draftConflict).length;
  const status = isSuperseded()
    ? make("span.warn", "There is a newer report of this regrade. Open that one to mark.")
    : [waiting > 0 && `${waiting} unmarked. `, held > 0 && make("span.warn", `${held} held back. `),
      markingAdvice(typed)];
  byId("marking-status").replaceChildren(make("span", status));
  byId("marking").hidden = !(waiting || held || typed.length || isSuperseded());
  byId("next-unmarked").hidden = !waiting || isSuperseded();
  byId("save").hidden = !typed.length || isSuperseded();
}

const markColumns = (title, describe) => [
  studentColumn((row) => row.student),
  minor({title: "Step", value: (row) => row.step.title}),
  {title, value: ({student, step}) => describe(student, step)},
];

const unmarked = () => ({
  id: "unmarked", title: "Unmarked", tone: "warn",
  hint: "These have no total until a regrade has read their marks.",
  rows: students.filter((student) => student.status === "unmarked"),
  columns: [studentColumn(), {title: "Steps", value: ({steps}) =>
    steps.filter((step) => step.status === "by_hand").map((step) => step.title).join(", ")}],
});

const outdatedMarks = () => ({
  id: "outdated", title: "Marks for an earlier upload", tone: "warn",
  hint: "They still count. Open each student to confirm or change the mark.",
  rows: stepsWhere((student, step) => step.mark?.outdated),
  columns: markColumns("Mark", (student, step) => markText(step.mark)),
});

const heldMarks = () => ({
  id: "held", title: "Typed marks held back", tone: "bad",
  hint: "The file's mark or the upload has changed since. None is saved until you choose it again.",
  rows: stepsWhere(draftConflict),
  columns: [
    ...markColumns("Typed", (student, step) => markText(draftOf(student, step) ?? {score: ""})),
    {title: "In the file", value: ({student, step}) => markText(markInFile(student, step))},
  ],
});

byId("save").onclick = saveMarks;
byId("next-unmarked").onclick = () => nextUnmarked(shownView?.student);

// Another tab has typed a mark, or is newer.
addEventListener("storage", ({key}) => {
  if (key && !key.startsWith(kept.prefix)) return;
  kept.load();
  showAddress();
  drawMarking();
});
