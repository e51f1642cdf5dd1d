// Themes, their concepts, and one concept or term, side by side. A narrow screen shows one at a time.

function conceptDetail(concept) {
  const columns = [
    {
      name: "Term",
      cell: (term) => [
        h("a", { href: term.href, ...corpusText }, term.label),
        term.core && h("span.tag", "core"),
      ],
    },
    { name: "Similarity", cell: (term) => [meter(term.similarity), decimal(term.similarity)], numeric: true },
    { name: "Occurrences", cell: (term) => whole(term.frequency), numeric: true, optional: true },
  ];
  const domains = manifest.domains.source === "themes" ? [] : (concept.domains ?? []);
  return [
    h("h1", { tabindex: -1, ...corpusText }, concept.label),
    note(`Concept ${concept.concept_id}`, domains.length > 0 && [" · in ", h("i", domains.join(", "))]),
    figures([
      ["terms", whole(concept.members.length)],
      ["cohesion", decimal(concept.cohesion)],
      ["separation", decimal(concept.separation)],
    ]),
    table(columns, concept.members),
    linkList(concept.links),
  ];
}

// The list stays on all themes while the reader picks concepts from it.
let browsingAll = false;

/** `pane` is the one that a narrow screen shows. */
function browser(pane, { theme, concept, term }) {
  const everything = { label: "All themes", href: "#theme/all", concepts };
  const listed = theme ?? everything;
  const opened = concept ?? (term ? null : listed.concepts[0]);
  const list = h("div.list");
  const upToOpened = Math.max(100, listed.concepts.indexOf(opened) + 20);
  const more = paged(list, listed.concepts, (each) => conceptRow(each, opened), 100, upToOpened);
  const crumbs = (...steps) =>
    h(
      "nav.crumbs",
      { "aria-label": "Path" },
      h("a", { href: "#concepts" }, "Themes"),
      steps.map((s) => s && h("a", { href: s.href }, s.label)),
    );
  const detail = term
    ? termDetail(term)
    : opened
      ? conceptDetail(opened)
      : empty("This run has no concepts.");
  return h(
    "div.browser",
    { "data-pane": pane },
    h(
      "nav.themes",
      { id: "themes", "aria-label": "Themes" },
      h("h2", "Themes"),
      h(
        "div.list",
        [everything, ...themes].map((each) => themeRow(each, listed)),
      ),
    ),
    h(
      "nav.concepts",
      { id: `concepts-of-${listed.theme_id}`, "aria-label": "Concepts" },
      crumbs(listed),
      h("h2", "Concepts"),
      list,
      more,
    ),
    h("article.detail", crumbs(opened?.theme, term && opened), detail),
  );
}

function themesView() {
  browsingAll = true;
  return browser("themes", {});
}

function themeView(id) {
  browsingAll = id === "all";
  return (browsingAll || themeById.has(id)) && browser("concepts", { theme: themeById.get(id) });
}

function detailView(concept, term) {
  return browser("detail", { theme: browsingAll ? null : concept?.theme, concept, term });
}

const conceptView = (id) => conceptById.has(id) && detailView(conceptById.get(id));
const termView = (key) => termByKey.has(key) && detailView(termByKey.get(key).concept, termByKey.get(key));
