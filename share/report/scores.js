
// The headline figures, the histograms and the table of checks.

function statistics(scores) {
  const sorted = [...scores].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  if (!sorted.length) return {};
  return {
    mean: Math.round(100 * sorted.reduce((sum, score) => sum + score) / sorted.length) / 100,
    median: (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2,
  };
}

function drawFigures() {
  const totals = students.map((student) => student.total).filter((total) => total != null);
  const {mean, median} = statistics(totals);
  const outOf = (score) => [points(score), make("span.hint", ` / ${points(lab.points)}`)];
  const ungraded = students.length - totals.length;
  const figures = [
    ["Submissions", String(students.length)],
    ["Mean", outOf(mean)],
    ["Median", outOf(median)],
    ["Full marks", String(totals.filter((total) => total >= lab.points).length)],
    ["Without a total", make(ungraded ? "span.bad" : "span", String(ungraded))],
  ];
  byId("figures").append(...figures.map(([name, value]) =>
    make("div", make("dt", name), make("dd", value))));
}

// Bins have a round width. The last holds only full marks and above.
function binsFor(most) {
  const power = 10 ** Math.floor(Math.log10(most / 10));
  const round = [1, 2, 5, 10].map((n) => n * power).find((width) => most / width <= 10);
  const width = most > 1 ? Math.max(1, round) : 0.25;
  const bins = [];
  for (let from = 0; from < most; from = exact(from + width)) {
    bins.push({from, range: `${from} to under ${Math.min(most, exact(from + width))}`});
  }
  return [...bins, {from: most, range: `${most} or more`}].map((bin) => ({...bin, members: []}));
}

function binView({from, range, members}, title, tallest) {
  const column = make("span.column");
  column.style.height = `${members.length && Math.max(0.1, 6 * members.length / tallest)}rem`;
  const tick = make("span.tick", points(from));
  if (!members.length) return make("div.bin", tick);
  const label = `${title}: ${range}`;
  const described = `${label}, ${counted(members.length, "submission")}`;
  const onclick = () => showOnly(label, members);
  return make("button.bin", {title: described, ariaLabel: described, onclick},
    make("span", String(members.length)), column, tick);
}

function histogram(title, most, scoreOf, remark) {
  const scored = students.filter((student) => scoreOf(student) != null);
  const bins = binsFor(most);
  for (const student of scored) {
    (bins.findLast((bin) => scoreOf(student) >= bin.from) ?? bins[0]).members.push(student);
  }
  const tallest = Math.max(...bins.map((bin) => bin.members.length));
  const {mean, median} = statistics(scored.map(scoreOf));
  const facts = [`mean ${points(mean)} · median ${points(median)}`, remark.join(" · ")];
  return make("figure.histogram",
    make("figcaption", make("b", title), facts.map((line) => make("div.hint", line))),
    make("div.bins", bins.map((bin) => binView(bin, title, tallest))));
}

function stepHistogram(step, i) {
  const idle = students.filter((student) => student.steps[i].status === "not_started").length;
  const remark = [
    idle && `${idle} not started`,
    step.secret && "hidden",
    students.some((student) => student.steps[i].selfReported) && "self-reported",
    students.some((student) => student.steps[i].trustedReport) && "trusted report",
  ];
  return histogram(step.title, step.points, (one) => one.steps[i].score, remark.filter(Boolean));
}

function drawHistograms() {
  byId("histograms").append(histogram("Total", lab.points, (student) => student.total, []),
    ...lab.steps.flatMap((step, i) => (step.points > 0 ? stepHistogram(step, i) : [])));
}

function meter(share) {
  const filled = make("span");
  filled.style.width = `${100 * share}%`;
  return [percent(share), make("span.meter", filled)];
}

function missedLink(check) {
  const count = check.students - check.passed;
  const members = () => students.filter((student) => missed(student, check.number));
  return count ? link(String(count), () => showOnly(`Missed: ${check.name}`, members())) : "0";
}

function discrimination(value) {
  if (value == null) return "—";
  const rounded = Math.round(100 * value) / 100;
  return make(rounded < 0 ? "b.bad" : "span", rounded.toFixed(2));
}

function drawChecks() {
  const checks = lab.steps.flatMap(({name, title}) => lab.checks
    .map((check, number) => ({...check, number, title})).filter((check) => check.step === name));
  byId("checks").append(new Table([
    {title: "Step", value: (check) => check.title},
    {title: "Check", value: (check) => check.name},
    numberColumn("Ran for", (check) => check.students),
    {...numberColumn("Missed by", (check) => check.students - check.passed), show: missedLink},
    numberColumn("Pass rate", (check) => check.passed / check.students, meter),
    numberColumn("Mean credit", (check) => check.mean, percent),
    numberColumn("Discrimination", (check) => check.discrimination, discrimination),
  ], checks, 25).element);
}
