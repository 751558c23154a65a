
// The keyboard shortcuts, and the code that draws the page.

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, textarea")) return;
  const keys = shownView ? {Escape: closeView, ...shownView.keys} : {"/": () => search.select()};
  keys.n = () => nextUnmarked(shownView?.student);
  if (!keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
}

addEventListener("keydown", onKey);

byId("title").textContent = pageTitle;
byId("date").textContent = lab.date ? `Regraded ${readableTime(lab.date)}` : "";
drawFigures();
drawFindings();
drawHistograms();
drawChecks();
byId("students").append(roll.element);
drawOmissions();
drawMarking();
arrive();

// A busy Chromium gives a local page a storage that keeps nothing, if it is asked for one too early.
// It answers this question only when it is ready.
const ready = Promise.allSettled([navigator.storage?.persisted()]).then(() => {
  loadDrafts();
  if (!stepsWhere(draftOf).length && !isSuperseded()) return;
  drawFindings();
  drawMarking();
  showAddress();
});
