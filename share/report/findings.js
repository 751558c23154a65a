
// What an instructor should look at before releasing grades, and what the page leaves out.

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
  rows: students.filter((student) => student.total == null),
  columns: [
    studentColumn(),
    {title: "Cause", value: faultCause},
    numberColumn("Last good total", (student) => student.previous?.total),
    {title: "Log", value: (student) => `graded/${student.key}/make.log`},
  ],
});

const excess = ({step}) => exact(step.claimed - step.score);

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
    numberColumn("Re-run", (row) => row.step.score),
    numberColumn("Excess", excess, signed),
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
    {title: "Where", value: (student) => student.changes.join("; ") || "Policy, or a removed step"},
  ],
});

const identical = () => ({
  id: "identical", title: "Identical submissions", tone: "warn",
  hint: "Groups whose graded files are the same, line ends aside. Templates and blank files do " +
    "not count. Short right answers can match by chance.",
  rows: [...groups].sort((a, b) => b.length - a.length),
  columns: [
    {title: "Students", value: ([one]) => one.name, show: (group) => someStudents(group, group)},
    {
      ...numberColumn("Submissions", (group) => group.length),
      show: (group) => link(String(group.length), () => showOnly(`Like ${group[0].name}`, group)),
    },
    numberColumn("Total", ([one]) => one.total),
  ],
});

const refusals = () => ({
  id: "refusals", title: "Refused uploads", tone: "warn",
  hint: "Nothing in these could be graded, so they score 0.",
  rows: students.filter((student) => student.status === "refused"),
  columns: [studentColumn(), {title: "Reason", value: (student) => student.reason}],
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
  const all = [faults, claims, compared && changes, identical, refusals, remarks]
    .filter(Boolean).map((describe) => describe());
  const absent = all.filter(({rows}) => !rows.length).map(({title}) => title.toLowerCase());
  const titles = (mark) => lab.steps
    .filter((step, i) => students.some((one) => one.steps[i][mark])).map((s) => s.title).join(", ");
  const claimed = titles("selfReported"), trusted = titles("trustedReport");
  const lines = [
    absent.length && `None found: ${absent.join(", ")}.`,
    !compared && "There is no earlier regrade to compare with.",
    claimed && `Self-reported, so not re-run: ${claimed}.`,
    trusted && `Scored by a report that student code could have written: ${trusted}.`,
  ];
  byId("findings").append(...all.filter(({rows}) => rows.length).map(finding),
    make("p.hint", lines.filter(Boolean).join(" ")));
}

function omissions() {
  const {pageMiB, studentMiB, files, textKiB} = lab.bounds;
  const among = (test) => (student) => student.files.filter(test).length;
  return [
    ["file", `past the first ${textKiB} KiB`, among((file) => file.cut)],
    ...Object.entries(omissionReasons).map(([cause, words]) =>
      ["file", words, among((file) => file.omitted === cause)]),
    ["file", `past a student's first ${files}`, (student) => student.unlisted],
    ["feedback text", `shortened to fit ${pageMiB} MiB a page and ${studentMiB} MiB a student`,
      (student) => [student.message, ...student.steps].filter((holder) => holder.cut).length],
  ];
}

function drawOmissions() {
  const items = omissions().flatMap(([noun, words, countOf]) => {
    const members = students.filter(countOf);
    const count = members.reduce((sum, student) => sum + countOf(student), 0);
    const text = `${counted(count, noun)}, ${words}`;
    return count ? make("li", link(text, () => showOnly(text, members))) : [];
  });
  if (lab.moreChecks) items.push(make("li", `Checks past the first ${lab.bounds.checks} names`));
  byId("omissions").append(items.length
    ? make("div", make("ul", items), make("p.hint", "All of it is in the regrade's folder."))
    : make("p.hint", "Nothing."));
}
