// How the run was made: the two sweeps, the time each stage took, and the settings.

/** Nested settings as `[dotted name, value]` pairs. */
function flatten(settings, prefix = "") {
  return Object.entries(settings).flatMap(([name, value]) =>
    value?.constructor === Object ? flatten(value, `${prefix}${name}.`) : [[prefix + name, value]],
  );
}

function sweepCard(title, explanation, sweep, across, charts) {
  const drawn = Object.entries(charts)
    .map(([up, name]) => sweepChart(sweep, across, up, name))
    .filter(Boolean);
  return card(
    title,
    note(explanation),
    drawn.length ? h("div.pair", drawn) : empty("There was too little to compare."),
  );
}

function methodView() {
  const settings = flatten(manifest.settings).filter(([, value]) => value != null);
  const setting = ([name, value]) => [h("dt", name), h("dd", `${value}`)];
  return [
    heading("Method", "How this run chose its terms and its number of concepts."),
    sweepCard(
      "Threshold factor",
      "A term is selected above the mean plus this many standard deviations. A higher factor keeps fewer terms. Set it with terms.factor.",
      rowsOf("factor_sweep"),
      "factor",
      { terms: "Terms that pass", similarity: "Mean similarity between them" },
    ),
    sweepCard(
      "Number of concepts",
      "More concepts are always tighter, so cohesion alone cannot choose k. Set it with concepts.k.",
      rowsOf("k_sweep"),
      "k",
      { cohesion: "Mean cohesion", quality: "Quality" },
    ),
    h(
      "div.pair",
      card("Settings", h("dl.settings", settings.map(setting))),
      card(
        "Seconds by stage",
        bars(Object.entries(manifest.seconds), decimal),
        note(`conceito ${manifest.version}, annotator: ${manifest.annotator}.`),
      ),
    ),
  ];
}
