
// A notebook's cells. Markdown is shown as it was typed, and outputs only as text and pictures.

function cellView({type, source, shown, more}, file) {
  function outputView({text, error, picture: index}) {
    if (index == null) return text && make(error ? "pre.output.bad" : "pre.output", text);
    const content = file.pictures[index];
    return content == null ? make("p.hint", "A picture is left out for its size.")
      : picture(contentOf({content}), {name: `A picture in ${file.name}`});
  }
  return make("div.cell", type === "code" ? listing(source) : make("pre.prose", source),
    shown.map(outputView), more && make("p.hint", `And ${counted(more, "more output")}.`));
}

const notebookView = (content, file) => JSON.parse(content).map((cell) => cellView(cell, file));

// What a hand step stands for: each cell with its id, and after a task those up to the next id.
function markedCells({notebook, cell: id, task}, student) {
  for (const file of student.files) {
    if (file.name !== notebook || file.kind !== "notebook" || file.omitted) continue;
    let inside = false;
    const cells = JSON.parse(contentOf(file))
      .filter((cell) => (inside = cell.id ? cell.id === id : inside && task));
    if (!cells.length) continue;
    return make(file.secret ? "div.staff" : "div", cells.map((cell) => cellView(cell, file)));
  }
  return make("p.warn.staff", `The cell was not found. Look for the answer in ${notebook}.`);
}
