// The first page: what was read, what was found, and the best of it.

function languageName() {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(manifest.language);
  } catch {
    return manifest.language; // a user's own pack may have any name
  }
}

function themeCard(theme) {
  const shown = theme.concepts.slice(0, 7);
  const rest = theme.concepts.length - shown.length;
  return h(
    "section.card.theme",
    { style: tint(theme.hue) },
    h("h3", h("a", { href: theme.href, ...corpusText }, theme.label)),
    h(
      "div.chips",
      shown.map((concept) => chip(concept)),
      rest > 0 && h("a.rest", { href: theme.href }, `+${whole(rest)}`),
    ),
  );
}

function overview() {
  const { counts } = manifest;
  const built = new Date(manifest.created).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  const mapHeight = (width) => (width < 600 ? 380 : 468);
  return [
    heading(
      `Thesaurus of ${amount(counts.documents, `${languageName()} document`)}`,
      `${amount(counts.tokens, "token")} · built ${built} · run ${manifest.run}`,
    ),
    manifest.warnings.map((warning) => h("p.warning", { role: "note" }, h("b", "Warning "), warning)),
    figures([
      ["terms", whole(terms.length), "#terms"],
      ["concepts", whole(concepts.length), "#concepts"],
      ["themes", whole(themes.length), "#map"],
      ["links", whole(counts.relations)],
      ["domains", whole(domainNames.length), "#domains"],
      ["rejected", whole(counts.rejected), "#rejected"],
    ]),
    h(
      "div.lead",
      card(["Map of concepts", h("a", { href: "#map" }, "Enlarge")], conceptMap(concepts, mapHeight)),
      card(
        ["Best concepts", h("a", { href: "#concepts" }, "Browse all")],
        concepts.length
          ? h(
              "div.list",
              concepts.slice(0, 8).map((concept) => conceptRow(concept)),
            )
          : empty("None was formed."),
      ),
    ),
    themes.length > 0 && [h("h2.section", "Themes"), h("div.cards", themes.map(themeCard))],
  ];
}
