
// The headline figures, the histograms and the table of checks.

const hundredths = (number) => Math.round(100 * number) / 100;

function statistics(scores) {
  if (!scores.length) return {};
  const sorted = [...scores].sort((a, b) => a - b);
  const mean = sum(scores) / scores.length;
  const variance = sum(scores.map((score) => (score - mean) ** 2)) / scores.length;
  const quantile = (share) => {
    const at = share * (sorted.length - 1), below = sorted[Math.floor(at)];
    return below + (sorted[Math.ceil(at)] - below) * (at % 1);
  };
  return {
    mean: hundredths(mean),
    deviation: hundredths(Math.sqrt(variance)),
    median: quantile(0.5),
    middleHalf: [0.25, 0.75].map(quantile).map(hundredths).join(" to "),
    range: [sorted[0], sorted.at(-1)].map(hundredths).join(" to "),
  };
}

// Someone in two submissions is one student.
const headCount = () => new Set(students.flatMap(({people, key}) =>
  people.map((one) => one.id || one.email || `${key} ${one.name}`))).size;

function drawFigures() {
  const totals = students.map((student) => student.total).filter((total) => total != null);
  const {mean, deviation, median, middleHalf, range} = statistics(totals);
  const outOf = (score) => [points(score), make("span.hint", ` / ${points(lab.points)}`)];
  const full = totals.filter((total) => total >= lab.points).length;
  const ungraded = students.length - totals.length;
  const waiting = students.filter((student) => student.status === "unmarked").length;
  const figures = [
    ["Submissions", String(students.length), `from ${counted(headCount(), "student")}`],
    ["Mean", outOf(mean), range && `standard deviation ${deviation}`],
    ["Median", outOf(median), range && `middle half ${middleHalf}`],
    ["Range", range ?? "—"],
    ["Full marks", String(full)],
    ["Without a total", make(students.some(hasFault) ? "span.bad" : "span", String(ungraded)),
      waiting > 0 && `${waiting} unmarked`],
  ];
  byId("figures").append(...figures.map(([name, value, remark]) =>
    make("div", make("dt", name), make("dd", value), remark && make("dd.hint", remark))));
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
  const href = addFilter(label, () => members);
  return make("a.bin", {title: described, ariaLabel: described, href},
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
  const facts = [`mean ${points(mean)} · median ${points(median)}`, dotted(remark)];
  return make("figure.histogram",
    make("figcaption", make("b", title), facts.map((line) => make("div.hint", line))),
    make("div.bins", bins.map((bin) => binView(bin, title, tallest))));
}

function stepHistogram(step, i) {
  const idle = students.filter((student) => student.steps[i].status === "not_started").length;
  const remark = [
    idle && `${idle} not started`,
    step.secret && "hidden",
    step.byHand && "by hand",
    students.some((student) => student.steps[i].selfReported) && "self-reported",
    students.some((student) => student.steps[i].trustedReport) && "trusted report",
  ];
  return histogram(step.title, step.points, (one) => one.steps[i].score, remark);
}

function drawHistograms() {
  byId("overview").append(histogram("Total", lab.points, (student) => student.total, []));
  byId("histograms").append(
    ...lab.steps.flatMap((step, i) => (step.points > 0 ? stepHistogram(step, i) : [])));
}

function meter(share) {
  const filled = make("span");
  filled.style.width = `${100 * share}%`;
  return [percent(share), make("span.meter.minor", filled)];
}

function missedLink(check) {
  const count = check.students - check.passed;
  return count ? link(String(count), check.address) : "0";
}

function discrimination(value) {
  if (value == null) return "—";
  const rounded = hundredths(value);
  return make(rounded < 0 ? "b.bad" : "span", rounded.toFixed(2));
}

function drawChecks() {
  const checks = lab.steps.flatMap(({name, title}) => lab.checks
    .map((check, number) => ({...check, number, title})).filter((check) => check.step === name));
  for (const check of checks) {
    check.address = addFilter(`Missed in ${check.title}: ${check.name}`,
      () => students.filter((student) => missed(student, check.number)));
  }
  byId("checks").append(new Table([
    minor({title: "Step", value: (check) => check.title}),
    {title: "Check", value: (check) => check.name},
    minor(numberColumn("Ran for", (check) => check.students)),
    {...numberColumn("Missed by", (check) => check.students - check.passed), show: missedLink},
    numberColumn("Pass rate", (check) => check.passed / check.students, meter),
    minor(numberColumn("Mean credit", (check) => check.mean, percent)),
    minor(numberColumn("Discrimination", (check) => check.discrimination, discrimination)),
  ], checks, 25).element);
}
