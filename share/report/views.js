
// The address decides what is shown. #NAME/PART/PART is a view, which takes the place of the class
// on screen and on paper. Any other is a section of the class, such as #students?q=ada.

// views.set(NAME, (...parts) => ({title, body, keys?})). A view that gives nothing is not found.
const views = new Map();
const addressOf = (name, ...parts) => `#${[name, ...parts].map(encodeURIComponent).join("/")}`;

const pageTitle = `${lab.name}: class report`;
let shownView = null;
let departure = {address: "#students"}; // where the class was left for a view

const notFound = () => ({
  title: "Not found",
  body: [make("h2", "Not found"), make("p", "Nothing in this regrade has that address.")],
});

// Returns the element that the address names.
function showAddress() {
  const [path, query] = location.hash.slice(1).split("?");
  const [name, ...parts] = new URLSearchParams(`path=${path}`).get("path").split("/");
  shownView = views.has(name) ? views.get(name)(...parts) || notFound() : null;
  document.title = shownView ? `${shownView.title} · ${lab.name}` : pageTitle;
  byId("class").hidden = Boolean(shownView);
  byId("view").replaceChildren(...(shownView ? [make("div", shownView.body)] : []));
  if (shownView) {
    byId("view").focus({preventScroll: true});
    return document.body;
  }
  drawRoll(new URLSearchParams(query));
  return byId(name) ?? document.body;
}

// The browser scrolls by itself to where it was in an address that has been seen.
function arrive() {
  const target = showAddress();
  if (!history.state) target.scrollIntoView();
  history.replaceState({seen: true}, "");
}

function go(address) {
  if (!shownView) departure = {address: location.hash, top: scrollY, focus: document.activeElement};
  history[address === location.hash ? "replaceState" : "pushState"](null, "", address || "#");
  arrive();
}

function closeView() {
  const {address, top, focus} = departure;
  go(address);
  focus?.focus();
  if (top != null) scrollTo({top});
}

addEventListener("popstate", arrive);
addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href^='#']");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(anchor.hash);
});

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const setOpen = (open) => closed.forEach((each) => (each.open = open));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), {once: true});
});
