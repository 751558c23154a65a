
// Similar submissions: the ranked pairs of similar.json, and each pair side by side.

const similarity = parse(blocks("similar")[0]);
const pairs = (similarity.pairs ?? []).map((pair, i) => ({
  ...pair, rank: i + 1,
  sides: pair.sides.map((side) => ({...similarity.submissions[side.submission], ...side})),
}));

const onlyALead = "A match is a lead, not a verdict: short tasks, lecture examples and shared " +
  "sources also make code alike. Templates and given code do not count.";

// By who they are, since a rank changes with the next download.
const pairPath = ({sides}) => sides.flatMap(({key, term}) => (term ? [key, term] : key));
const pairAddress = (pair) => addressOf("pair", ...pairPath(pair));
const sideName = ({name, term}) => (term ? `${name} (${term})` : name);
const pairName = ({sides}) => sides.map(sideName).join(" and ");
const ownTag = ({own}) => own && tag("own earlier work", "hint");
const shares = ({sides}) =>
  dotted(sides.map(({share}) => (share == null ? "—" : percent(share))));
const pairLink = (pair) => [link(pairName(pair), pairAddress(pair)), ownTag(pair)];

const similarPairs = () => ({
  id: "similar", title: "Similar submissions", tone: "warn",
  hint: `${onlyALead} The score grows with the amount of shared code, and with its rarity.`,
  rows: pairs,
  columns: [
    minor(numberColumn("Rank", (pair) => pair.rank)),
    {title: "Pair", value: pairName, show: pairLink},
    numberColumn("Score", (pair) => pair.score),
    {
      ...numberColumn("Matched", ({sides}) => Math.max(...sides.map(({share}) => share ?? 0))),
      show: shares,
    },
  ],
});

const notCompared = () => ({
  id: "uncompared", title: "Files not compared", tone: "warn",
  hint: "These are too large, too slow to read, or not the code that their names say.",
  rows: similarity.left_out,
  columns: [
    {title: "Student", value: sideName},
    {title: "Files", value: ({files}) => files.slice(0, 8).join(", ")},
  ],
});

function pairsOf(student) {
  const isTheirs = ({key, term}) => !term && key === student.key;
  const theirs = pairs.filter(({sides}) => sides.some(isTheirs));
  return theirs.length > 0 && make("p.staff", "Code in common: ",
    theirs.map((pair, i) => [i > 0 && "; ", pairLink(pair), ` (${shares(pair)})`]));
}

// Brings each side's first part with that number to the top of its pane.
function showMatch(number) {
  for (const pane of document.querySelectorAll(".pane")) {
    const start = pane.querySelector(`.match[value="${number}"]`)?.getBoundingClientRect();
    if (start) pane.scrollTop += start.top - pane.getBoundingClientRect().top;
  }
}

function markedListing(text, {counted: own, matches}) {
  const view = listing(text), lines = view.children, counts = new Set(own);
  for (const [i, line] of [...lines].entries()) line.classList.toggle("given", !counts.has(i + 1));
  for (const [first, last, number] of matches) {
    for (let at = first; at <= last; at++) {
      if (counts.has(at)) lines[at - 1].dataset.shade ??= number % 4;
    }
    lines[first - 1].prepend(make("button.match",
      {value: number, ariaLabel: `Line up match ${number}`, onclick: () => showMatch(number)}));
  }
  return view;
}

function sideView(side) {
  const student = !side.term && studentByKey.get(side.key);
  const files = Object.entries(side.texts).map(([name, text]) => {
    const marks = side.files?.[name];
    return fold(!marks || marks.matches.length > 0, name,
      marks ? markedListing(text, marks) : listing(text));
  });
  return make("section",
    make("h3", student ? studentLink(student, () => students) : sideName(side), " ",
      side.files && make("span.hint", `${percent(side.share)} of their own code matches`)),
    make("div.pane", {tabIndex: 0}, files));
}

views.set("pair", (...parts) => {
  const at = pairs.findIndex((pair) => pairPath(pair).join("/") === parts.join("/"));
  if (at < 0) return null;
  const pair = pairs[at];
  const browse = (by) => () => pairs[at + by] && go(pairAddress(pairs[at + by]));
  const body = [
    make("div.top", make("h2", pairName(pair), " ", ownTag(pair)), make("div.controls",
      make("span.hint", `${at + 1} of ${pairs.length}`),
      keyButton("Previous", "k", browse(-1), at === 0),
      keyButton("Next", "j", browse(1), at === pairs.length - 1),
      keyButton("Close", "Escape", closeView))),
    make("p.hint", onlyALead),
    pair.sides[0].files
      ? make("p.hint", "Parts with the same number match; choose one to line them up. Grey lines " +
        "are comments or given code.")
      : make("p.warn", "Marking this pair's matches took too long, as when much of it repeats."),
    make("div.pair", pair.sides.map(sideView)),
  ];
  return {title: pairName(pair), body, keys: {j: browse(1), k: browse(-1)}};
});
