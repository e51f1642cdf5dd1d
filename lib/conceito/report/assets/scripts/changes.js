// What changed since the last run.

const CHANGE_TITLES = {
  "concept new": "New concepts",
  "concept merged": "Merged concepts",
  "concept split": "Split concepts",
  "concept gone": "Concepts that are gone",
  "term new": "New terms",
  "term rising": "Rising terms",
  "term moved": "Terms that moved",
  "term gone": "Terms that are gone",
};

function changeChip({ kind, term, label, concept_id, other_concept_id }) {
  const [concept, other] = [concept_id, other_concept_id].map((id) => conceptById.get(id));
  const [word, partner] =
    { moved: ["now in", concept], merged: ["into", other], split: ["from", other] }[kind] ?? [];
  const target = term == null ? (concept ?? other) : termByKey.get(term);
  return chip({ label: [label, partner && h("small", ` ${word} ${partner.label}`)], href: target?.href });
}

function changesView() {
  if (!manifest.previous)
    return [
      heading("Changes"),
      empty("This is the store's first run. After the next build, this page shows what changed."),
    ];
  const rows = rowsOf("changes").map((row) => ({
    ...row,
    group: `${row.term == null ? "concept" : "term"} ${row.kind}`,
  }));
  const groups = groupBy(rows, "group");
  const section = (group) =>
    card(
      [CHANGE_TITLES[group] ?? group, h("small", whole(groups.get(group).length))],
      chips(groups.get(group), changeChip),
    );
  return [
    heading("Changes", `Since run ${manifest.previous}.`),
    figures(
      ["added", "changed", "deleted", "unchanged"].map((kind) => [
        `documents ${kind}`,
        whole(manifest.counts[kind]),
      ]),
    ),
    [...new Set([...Object.keys(CHANGE_TITLES), ...groups.keys()])]
      .filter((group) => groups.has(group))
      .map(section),
    !rows.length && empty("No term or concept changed."),
  ];
}
