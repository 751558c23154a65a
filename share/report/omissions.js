
// What the page had no room for, and whose it is.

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
    const count = sum(members.map(countOf));
    const text = `${counted(count, noun)}, ${words}`;
    return count ? make("li", link(text, addFilter(text, () => members))) : [];
  });
  if (lab.moreChecks) items.push(make("li", `Checks past the first ${lab.bounds.checks} names`));
  byId("omissions").append(items.length
    ? make("div", make("ul", items), make("p.hint", "All of it is in the regrade's folder."))
    : make("p.hint", "Nothing."));
}
