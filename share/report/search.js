
// Finding students by what someone remembers of them, typed on any keyboard.

// The Latin letters that Unicode does not split into a plain letter and an accent.
const plainLetters = {
  đ: "d", ð: "d", ħ: "h", ı: "i", ł: "l", ŋ: "n", ø: "o", ŧ: "t", æ: "ae", œ: "oe", ß: "ss",
  þ: "th",
};

const wordsOf = (text) => text.replace(/['‘’ʻʼ`´]/g, "").normalize("NFKD").toLowerCase()
  .replace(/\p{M}/gu, "").replace(/[^a-z]/g, (letter) => plainLetters[letter] ?? letter)
  .match(/[\p{L}\p{N}]+/gu) ?? [];

// The words of each name, id and email.
const labelsOf = (student) =>
  (student.labels ??= student.people.flatMap(Object.values).map(wordsOf));

// Lower is closer, and -1 is no match.
function distance(student, typed) {
  const labels = labelsOf(student), words = labels.flat();
  const each = (fits) => typed.every((part) => words.some((word) => fits(word, part)));
  const within = (part) => labels.some((label) => label.join("").includes(part));
  // A short word searches only names, so that "pe" does not find everyone who is "pending".
  const noted = (part) => part.length > 2 &&
    notesOf(student).some(([text]) => ` ${text}`.includes(` ${part}`));
  if (!typed.every((part) => within(part) || noted(part))) return -1;
  return [
    labels.some((label) => label.join(" ") === typed.join(" ")),
    labels.some((label) => [...label].sort().join(" ") === [...typed].sort().join(" ")),
    each((word, part) => word === part),
    each((word, part) => word.startsWith(part)),
    true,
  ].indexOf(true);
}

function studentsMatching(query) {
  const typed = wordsOf(query);
  if (!typed.length) return students;
  return students.map((student) => [distance(student, typed), student])
    .filter(([far]) => far >= 0).sort(([a], [b]) => a - b).map(([, student]) => student);
}
