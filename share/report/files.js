
// A student's files.

const omissionReasons = {
  room: "left out for lack of room",
  large: `left out as a picture over ${lab.bounds.pictureKiB} KiB`,
  binary: "left out as neither text nor a picture",
};

// The style sheet numbers the lines, so that a long one can wrap and the numbers are not copied.
const listing = (text) =>
  make("pre.listing", text.split(/(?<=\n)/).map((line) => make("span", line)));

function picture(src, {name}) {
  const onerror = ({target}) => target.replaceWith(make("p.warn", "This is not a valid picture."));
  return make("img", {src, alt: name, onerror});
}

// How each kind of file is drawn from its stored content. attachments.c decides the kind.
const fileKinds = {text: listing, picture, notebook: notebookView};

// Only a PDF is linked, since the browser would run a student's HTML or SVG.
function placeOf({folder, name}) {
  const path = `${folder}/${name}`, href = path.split("/").map(encodeURIComponent).join("/");
  return /\.pdf$/i.test(name) ? make("a", {href, target: "_blank"}, path) : path;
}

function fileView(file) {
  const heading = [file.name,
    make("span.hint", file.rerun ? "from the re-run" : counted(file.size, "byte"))];
  const see = make("span.staff", " See ", placeOf(file), ".");
  if (file.omitted) {
    return fold(true, heading, make("p.hint", `It is ${omissionReasons[file.omitted]}.`, see));
  }
  const content = contentOf(file);
  const long = file.kind === "text" && (file.cut || content.split("\n").length > 400);
  const view = fold(!long && !file.superseded, heading,
    file.cut && make("p.hint", `Only the first ${lab.bounds.textKiB} KiB are here.`, see),
    fileKinds[file.kind](content, file));
  view.classList.toggle("staff", Boolean(file.secret));
  return view;
}

function filesView(student) {
  const {files, unlisted, arrived} = student;
  const others = (arrived ?? []).filter((name) => !files.some((file) => file.name === name));
  return [
    files.map(fileView),
    others.length > 0 && fold(true, "Also in the upload", make("pre", others.join("\n"))),
    unlisted > 0 && make("p.hint", `Not listed: ${counted(unlisted, "file")}.`),
    !files.length && !others.length && make("p.hint", "None."),
  ];
}
