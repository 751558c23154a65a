
// What an instructor should look at before releasing grades.

function finding({id, title, tone, hint, columns, rows}) {
  const heading = [title, tag(String(rows.length), tone)];
  const view = fold(tone === "bad" || rows.length <= 3, heading, make("p.hint", hint),
    new Table(columns, rows, 10).element);
  return Object.assign(view, {id});
}

function faultCause(student) {
  const causes = student.steps.filter((step) => step.reason);
  return causes.map((step) => `${step.title}: ${step.reason}`).join("; ") || student.reason;
}

const faults = () => ({
  id: "faults", title: "Faults", tone: "bad",
  hint: "The lab or the machine failed, so these have no total. Mend it and run the regrade again.",
  rows: students.filter(hasFault),
  columns: [
    studentColumn(),
    {title: "Cause", value: faultCause},
    numberColumn("Last good total", (student) => student.previous?.total),
    minor({title: "Log", value: (student) => `graded/${student.key}/make.log`}),
  ],
});

const excess = ({step}) => exact(step.claimed - rerunScore(step));

const claims = () => ({
  id: "claims", title: "Claims above the re-run", tone: "bad",
  hint: "The re-run's score counts. An edited results file does this, but so does a checker " +
    "that changed, or code that behaves differently here.",
  rows: students.flatMap((student) => student.overclaims.map((step) => ({student, step})))
    .sort((a, b) => excess(b) - excess(a)),
  columns: [
    studentColumn((row) => row.student),
    {title: "Step", value: (row) => row.step.title},
    numberColumn("Claimed", (row) => row.step.claimed),
    numberColumn("Re-run", (row) => rerunScore(row.step)),
    minor(numberColumn("Excess", excess, signed)),
  ],
});

const gain = (student) => exact(student.total - student.previous.total);

const changes = () => ({
  id: "changes", title: "Changed scores", tone: "warn",
  hint: "Against each student's last good score before this regrade. Losses come first.",
  rows: students.filter((student) => student.changes).sort((a, b) => gain(a) - gain(b)),
  columns: [
    studentColumn(),
    numberColumn("Before", (student) => student.previous.total),
    numberColumn("Now", (student) => student.total),
    numberColumn("Change", gain, (by) => make(by < 0 ? "span.bad" : "span.good", signed(by))),
    minor({title: "Where", value: (one) => one.changes.join("; ") || "Policy, or a removed step"}),
  ],
});

const identical = () => ({
  id: "identical", title: "Identical submissions", tone: "warn",
  hint: "Groups whose graded files are the same, line ends aside. Templates and blank files do " +
    "not count. Short right answers can match by chance.",
  rows: [...groups].sort((a, b) => b.length - a.length)
    .map((group) => ({group, address: addFilter(`Like ${group[0].name}`, () => group)})),
  columns: [
    {
      title: "Students",
      value: ({group}) => group[0].name,
      show: ({group}) => someStudents(group, group),
    },
    {
      ...numberColumn("Submissions", ({group}) => group.length),
      show: ({group, address}) => link(String(group.length), address),
    },
    numberColumn("Total", ({group}) => group[0].total),
  ],
});

const totalColumn = numberColumn("Total", (student) => student.total);

const late = () => ({
  id: "late", title: "Late work", tone: "warn",
  hint: "Against each student's own deadline. The cost is what LATE_PENALTY took.",
  rows: students.filter((student) => student.late).sort((a, b) => compare(a.lateBy, b.lateBy, -1)),
  columns: [
    studentColumn(),
    minor({title: "Submitted", value: (one) => one.submitted,
      show: (one) => readableTime(one.submitted)}),
    minor({title: "Due", value: (one) => one.due, show: (one) => readableTime(one.due)}),
    numberColumn("Late by", (student) => student.lateBy, (by) => (by ? duration(by) : "unknown")),
    numberColumn("Cost", (student) => student.lateCost),
    totalColumn,
  ],
});

const missingNames = ({incomplete}) => [...new Set(incomplete.flatMap((step) => step.missing))];

const missingFiles = () => ({
  id: "missing", title: "Missing files", tone: "warn",
  hint: "A checker gives 0 without them. For a hand step, open the student to see what came instead.",
  rows: students.filter((student) => student.incomplete.length),
  columns: [
    studentColumn(),
    {title: "Missing", value: (student) => missingNames(student).join(", ")},
    minor({title: "Steps", value: (one) => one.incomplete.map((step) => step.title).join(", ")}),
    totalColumn,
  ],
});

const refusals = () => ({
  id: "refusals", title: "Refused uploads", tone: "warn",
  hint: "Nothing in these could be graded, so they score 0. Open one to see its files.",
  rows: students.filter((student) => student.status === "refused"),
  columns: [studentColumn(), {title: "Reason", value: (student) => student.reason}],
});

const uploadNotes = () => ({
  id: "upload-notes", title: "Notes on uploads", tone: "warn",
  hint: "Files that were taken from another place or under another name, and the like.",
  rows: students.filter(({message, status, incomplete}) =>
    message.content != null && status !== "refused" && !incomplete.length),
  columns: [studentColumn(), {title: "Note", value: (student) => contentOf(student.message)}],
});

const remarks = () => ({
  id: "remarks", title: "Remarks on the download", tone: "warn",
  hint: "Files that fit nobody, and the like.",
  rows: lab.remarks,
  columns: [{title: "Remark", value: (remark) => remark}],
});

// A finding with no rows is still named, so that the reader knows that it was looked for.
function drawFindings() {
  const compared = students.some((student) => student.previous);
  const timed = students.some((student) => student.late || (student.due && student.submitted));
  const marked = stepsWhere((student, step) => step.mark || step.status === "by_hand").length;
  const all = [
    faults,
    stepsWhere(draftConflict).length && heldMarks,
    claims,
    marked && unmarked,
    marked && outdatedMarks,
    compared && changes,
    timed && late,
    missingFiles,
    refusals,
    identical,
    similarity.pairs && similarPairs,
    similarity.left_out?.length && notCompared,
    uploadNotes,
    remarks,
  ].filter(Boolean).map((describe) => describe());
  const absent = all.filter(({rows}) => !rows.length).map(({title}) => title.toLowerCase());
  const titles = (mark) => lab.steps
    .filter((step, i) => students.some((one) => one.steps[i][mark])).map((s) => s.title).join(", ");
  const claimed = titles("selfReported"), trusted = titles("trustedReport");
  const lines = [
    absent.length && `None found: ${absent.join(", ")}.`,
    !compared && "There is no earlier regrade to compare with.",
    !timed && "Late work is not known without DUE and the times of the uploads.",
    similarity.summary,
    claimed && `Self-reported, so not re-run: ${claimed}.`,
    trusted && `Scored by a report that student code could have written: ${trusted}.`,
  ];
  byId("findings").replaceChildren(make("h2", "Needs a look"),
    ...all.filter(({rows}) => rows.length).map(finding),
    make("p.hint", lines.filter(Boolean).join(" ")));
}
