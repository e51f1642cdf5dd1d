// The run's tables, joined into terms, concepts and themes that point at each other.

const { manifest, tables } = JSON.parse(document.getElementById("data").textContent);

function rowsOf(name) {
  const columns = Object.entries(tables[name]);
  return columns[0][1].map((_, at) => {
    const row = {};
    for (const [column, values] of columns) row[column] = values[at];
    return row;
  });
}

function groupBy(rows, column) {
  const groups = new Map();
  for (const row of rows) groups.get(row[column])?.push(row) ?? groups.set(row[column], [row]);
  return groups;
}

const indexBy = (rows, column) => new Map(rows.map((row) => [row[column], row]));
const address = (view, key) => `#${view}/${encodeURIComponent(key)}`;

// Steps of the golden angle keep any number of hues apart.
const hueOf = (position) => Math.round(185 + position * 137.508) % 360;
const tint = (hue) => (hue == null ? "--chroma:0" : `--hue:${hue}`);

const terms = rowsOf("terms").map((row, at) =>
  Object.assign(row, { rank: at + 1, href: address("term", row.term), links: [], examples: [] }),
);
const concepts = rowsOf("concepts").map((row) =>
  Object.assign(row, { href: address("concept", row.concept_id), members: [], links: [] }),
);
const conceptsByTheme = groupBy(concepts, "theme_id");
const themes = rowsOf("themes")
  .map((row) => ({
    ...row,
    href: address("theme", row.theme_id),
    concepts: conceptsByTheme.get(row.theme_id) ?? [],
  }))
  .sort((a, b) => b.concepts.length - a.concepts.length)
  .map((theme, at) => Object.assign(theme, { hue: hueOf(at) }));

const termByKey = indexBy(terms, "term");
const conceptById = indexBy(concepts, "concept_id");
const themeById = indexBy(themes, "theme_id");

for (const concept of concepts) concept.theme = themeById.get(concept.theme_id);
for (const { term: key, concept_id, similarity, core } of rowsOf("concept_terms")) {
  const concept = conceptById.get(concept_id);
  concept.members.push(Object.assign(termByKey.get(key), { concept, similarity, core }));
}
for (const example of rowsOf("examples")) termByKey.get(example.term).examples.push(example);

/** Gives each end of a link its own view of it: one's broader term has the other as a narrower one. */
function connect(relations, byKey) {
  for (const { source, target, kind, confidence, evidence } of relations) {
    const [from, to] = [byKey.get(source), byKey.get(target)];
    from.links.push({ kind, other: to, confidence, evidence });
    to.links.push({ kind: kind === "broader" ? "narrower" : kind, other: from, confidence, evidence });
  }
}
connect(rowsOf("relations"), termByKey);
connect(rowsOf("concept_relations"), conceptById);
