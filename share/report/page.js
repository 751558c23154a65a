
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
