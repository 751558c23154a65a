
// The marks typed in this page, until a regrade has counted them.

const plainScore = ({score}) => score.trim().replace(",", ".");
const scoreValue = (mark) => plainScore(mark) && Number(plainScore(mark));
const sameWords = (a, b) => scoreValue(a) === scoreValue(b) && a.reason.trim() === b.reason.trim();

// What the regrade would object to; or null.
function markProblem(mark, step) {
  const score = plainScore(mark), most = exact(step.points + step.extra);
  const fits = /^(\d+\.?\d{0,3}|\.\d{1,3})$/.test(score) && Number(score) <= most;
  return !score || fits ? null : `Give a number from 0 to ${most}, with at most three decimals.`;
}

// The browser keeps what is typed. All local pages may share its storage, so each name starts with
// this regrade's identity. Each mark is its own item, so that two tabs cannot undo each other.
const kept = {
  prefix: `makegrade ${lab.identity} `,
  items: new Map(),
  failed: false,

  attempt(action) {
    try {
      action();
    } catch {
      this.failed = true;
    }
  },
  load() {
    this.attempt(() => (this.items = new Map(Object.entries(localStorage)
      .filter(([name]) => name.startsWith(this.prefix))
      .map(([name, json]) => [name.slice(this.prefix.length), JSON.parse(json)]))));
  },
  set(name, value) {
    this.items.set(name, value);
    this.attempt(() => localStorage.setItem(this.prefix + name, JSON.stringify(value)));
  },
  remove(name) {
    this.items.delete(name);
    this.attempt(() => localStorage.removeItem(this.prefix + name));
  },
};

// A draft is a typed mark. It lists the marks that it may go "over" in the file: those that its
// author has seen there or saved.
const draftOf = (student, step) => kept.items.get(slotOf(student.key, step.name));
const keepDraft = (student, step, draft) => kept.set(slotOf(student.key, step.name), draft);
const dropDraft = (student, step) => kept.remove(slotOf(student.key, step.name));

const mayReplace = (draft, mark) => [draft, ...draft.over].some((known) => sameWords(known, mark));

// Why a draft must wait for someone to choose it again; or null.
function draftConflict(student, step) {
  const draft = draftOf(student, step);
  if (draft && !mayReplace(draft, markInFile(student, step))) return "the file has changed";
  return draft && draft.upload !== student.upload ? "there is a new upload" : null;
}

const liveDraft = (student, step) => (draftConflict(student, step) ? null : draftOf(student, step));
const markOf = (student, step) => liveDraft(student, step) ?? markInFile(student, step);

// The same mark again says that an outdated one is right for this upload, or undoes a saved one.
const addsNothing = (draft, student, step) => sameWords(draft, markInFile(student, step)) &&
  !(step.mark?.outdated && draft.upload === student.upload) &&
  (draft.digest !== sheet.digest || draft.over.every((mark) => sameWords(mark, draft)));

function typeMark(student, step, {score, reason}) {
  const seen = [markInFile(student, step), ...rowsOf(student, step)];
  const over = [...draftOf(student, step)?.over ?? []];
  for (const mark of seen) if (!over.some((known) => sameWords(known, mark))) over.push(mark);
  const draft = {score, reason, upload: student.upload, over, digest: sheet.digest, id: newId()};
  if (addsNothing(draft, student, step)) dropDraft(student, step);
  else keepDraft(student, step, draft);
}

const stepsWhere = (test) => students.flatMap((student) =>
  student.steps.filter((step) => test(student, step)).map((step) => ({student, step})));

function needsMark(student, step) {
  if (!step.byHand && step.status !== "by_hand") return false;
  const draft = liveDraft(student, step);
  return draft ? !plainScore(draft) || markProblem(draft, step) : step.status === "by_hand";
}

// An older page shows neither the uploads nor the marks that have come in since.
const isSuperseded = () => kept.items.get("latest") > lab.date;

function loadDrafts() {
  kept.load();
  if (!sheet || isSuperseded()) return;
  kept.set("latest", lab.date);
  for (const {student, step} of stepsWhere(draftOf)) {
    const draft = draftOf(student, step);
    if (sheet.added[draft.id] || addsNothing(draft, student, step)) dropDraft(student, step);
  }
}

// A save holds the earlier ones too, in case those never reached a regrade.
function saveDrafts() {
  return typedText(stepsWhere(liveDraft).map(({student, step}) => {
    const draft = draftOf(student, step);
    const mark = {score: plainScore(draft), reason: draft.reason.trim()};
    if (!draft.saved) keepDraft(student, step, {...draft, over: [...draft.over, mark], saved: true});
    return {...draft, ...mark, student, step};
  }));
}
