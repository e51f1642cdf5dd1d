// Shows the view that the address names, so that Back works and any term can be linked to.

const TABS = ["Overview", "Concepts", "Terms", "Map", "Domains", "Changes", "Rejected", "Method"];
const VIEWS = new Map(
  Object.entries({
    overview,
    concepts: themesView,
    theme: themeView,
    concept: conceptView,
    term: termView,
    terms: termsView,
    map: mapView,
    domains: domainsView,
    changes: changesView,
    rejected: rejectedView,
    method: methodView,
  }),
);
const main = document.getElementById("view");

function route() {
  const [name, key] = location.hash.slice(1).split("/");
  try {
    return [name || "overview", key && decodeURIComponent(key)];
  } catch {
    return ["missing"]; // a link that was cut short in the middle of a character
  }
}

function showView() {
  const [name, key] = route();
  const tab = ["theme", "concept", "term"].includes(name) ? "concepts" : name;
  for (const link of document.querySelectorAll("#tabs a"))
    link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  document.querySelector("#tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  if (tab !== "concepts") browsingAll = false;

  const scrolled = [...main.querySelectorAll("nav[id]")].map((list) => [list.id, list.scrollTop]);
  main.replaceChildren();
  fill(main, {}, [VIEWS.get(name)?.(key) || [heading("Not in this run"), empty("Try the search box.")]]);
  for (const [id, top] of scrolled) document.getElementById(id)?.scrollTo(0, top);
  for (const row of main.querySelectorAll(".browser [aria-current]"))
    row.scrollIntoView({ block: "nearest" });
  scrollTo(0, 0);
}

/** The focus stays on the row that was chosen, if it is still in sight. Otherwise it goes to the title. */
function navigate() {
  const chosen = main.contains(document.activeElement) && document.activeElement.matches(".row");
  showView();
  const row = chosen ? [...main.querySelectorAll("a.row")].find((link) => link.hash === location.hash) : null;
  [row, main.querySelector("h1"), ...main.querySelectorAll("a.row")]
    .find((each) => each?.offsetParent)
    ?.focus({ preventScroll: true });
}

/** Up and down move within a list; left and right move between the browser's panes. */
function moveByArrow(event) {
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  const pane = event.target.closest(".browser > *");
  const side = { ArrowLeft: pane?.previousElementSibling, ArrowRight: pane?.nextElementSibling }[event.key];
  const row = event.target.closest(".list > *");
  const next =
    side?.querySelector("[aria-current], h1") ??
    side?.querySelector(".row") ??
    { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

fill(
  document.getElementById("tabs"),
  {},
  TABS.map((tab) => h("a", { href: `#${tab.toLowerCase()}` }, tab)),
);
addEventListener("hashchange", navigate);
main.addEventListener("keydown", moveByArrow);
startSearch();
showView();
