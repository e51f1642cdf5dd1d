// The domains, their strongest terms, and their curves along some example texts.

const domainNames = manifest.domains.domains ?? [];
const themeByLabel = indexBy(themes, "label");
const domainHue = (name) => themeByLabel.get(name)?.hue ?? hueOf(domainNames.indexOf(name));

const DOMAIN_SOURCES = {
  labels: "Learnt from the corpus's labels.",
  themes: "The corpus has no labels to learn from, so its themes serve as domains.",
  lexicon: "Taken from your lexicon.",
};

function domainCard(name, strongest) {
  const documents = manifest.domains.documents?.[domainNames.indexOf(name)];
  const termChip = ({ term, affinity }) =>
    chip(termByKey.get(term) ?? { label: term }, { title: `Affinity ${brief(affinity)}` });
  return h(
    "section.card.theme",
    { style: tint(domainHue(name)) },
    h("h3", h("span", name), documents != null && h("small", amount(documents, "document"))),
    h("div.chips", strongest.map(termChip)),
  );
}

function curveCard(rows) {
  const likeliest = (points) => points.reduce((a, b) => (b.probability > a.probability ? b : a));
  const words = [...groupBy(rows, "position").values()].map(likeliest);
  const curves = [...groupBy(rows, "domain")]
    .map(([domain, points]) => ({
      domain,
      hue: domainHue(domain),
      values: points.map((point) => point.probability),
    }))
    .sort((a, b) => greatest(b.values) - greatest(a.values))
    .filter(({ domain }, at) => at < 3 || words.some((word) => word.domain === domain));
  const tinted = ({ word, domain, probability }) => {
    const style = `${tint(domainHue(domain))};--strength:${probability}`;
    return h("span", { style, title: `${domain}: ${percent(probability)}` }, `${word} `);
  };
  return h(
    "section.card",
    h(
      "div.legend",
      curves.map(({ domain, hue }) => h("span", dot(hue), domain)),
    ),
    curveChart(curves, words.length),
    h("p.reading", corpusText, words.map(tinted)),
  );
}

function domainsView() {
  if (!domainNames.length) return [heading("Domains"), empty("This run has no domains.")];
  const { source, held_out_accuracy: accuracy } = manifest.domains;
  const strongest = groupBy(rowsOf("domain_terms"), "domain");
  const examples = [...groupBy(rowsOf("domain_curves"), "example").values()];
  const cards = h("div.cards");
  const tested = accuracy == null ? "" : `Held-out accuracy: ${percent(accuracy)}.`;
  return [
    heading("Domains", `${DOMAIN_SOURCES[source] ?? ""} ${tested} Each is shown with its strongest terms.`),
    cards,
    paged(cards, domainNames, (name) => domainCard(name, strongest.get(name) ?? []), 30),
    examples.length > 0 && [
      h("h2.section", "Example curves"),
      note(
        "The openings of some documents, joined in pairs. A word takes the colour of the domain that leads there.",
      ),
      examples.map(curveCard),
    ],
  ];
}
