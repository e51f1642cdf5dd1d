// Every selected term, in a table that filters and sorts.

const TERM_MEASURES = [
  ["score", "Score", decimal, false],
  ["frequency", "Occurrences", whole, false],
  ["document_frequency", "Documents", whole, true],
  ["tfidf", "TF-IDF", whole, true],
  ["cvalue", "C-Value", whole, true],
];

function termsView(query = "") {
  const results = h("section.card");
  const count = h("span.note", { role: "status" });
  const filter = h("input", {
    type: "search",
    value: query,
    placeholder: "Filter",
    "aria-label": "Filter the terms",
    oninput: draw,
  });
  let order = "score";

  function sortBy(column) {
    order = column;
    draw();
    results.querySelector("[aria-sort] button").focus();
  }
  function draw() {
    const rows = (filter.value ? matching(terms, filter.value) : [...terms]).sort(
      (a, b) => b[order] - a[order],
    );
    const conceptLink = ({ concept }) =>
      concept && h("a.quiet", { href: concept.href, ...corpusText }, dot(concept.theme?.hue), concept.label);
    const columns = [
      { name: "#", cell: (term) => h("small", whole(term.rank)), optional: true },
      { name: "Term", cell: (term) => h("a", { href: term.href, ...corpusText }, term.label) },
      { name: "Concept", cell: conceptLink, optional: true },
      ...TERM_MEASURES.map(([column, name, format, optional]) => ({
        name: h("button", { type: "button", onclick: () => sortBy(column) }, name),
        cell: (term) => format(term[column]),
        sorted: column === order && "descending",
        numeric: true,
        optional,
      })),
    ];
    count.textContent = amount(rows.length, "term");
    results.replaceChildren(...(rows.length ? table(columns, rows) : [empty("No term matches.")]));
  }

  draw();
  return [
    heading(
      "Terms",
      `The ${whole(terms.length)} selected from ${amount(manifest.counts.candidates, "candidate")}.`,
    ),
    h("div.toolbar", filter, count),
    results,
  ];
}
