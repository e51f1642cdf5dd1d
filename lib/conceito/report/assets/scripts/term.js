// All about one term.

/** A sentence with the term marked wherever it stands as whole words. */
function marked(sentence, form) {
  if (!form) return sentence;
  const literal = form.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const pieces = sentence.split(new RegExp(`(?<![\\p{L}\\p{N}])(${literal})(?![\\p{L}\\p{N}])`, "u"));
  return pieces.map((piece, at) => (at % 2 ? h("mark", piece) : piece));
}

function termDetail(term) {
  const neighbours = term.concept?.members.filter((member) => member !== term) ?? [];
  const example = ({ sentence, form, id }) =>
    h("blockquote", h("p", corpusText, marked(sentence, form)), h("cite", id));
  return [
    h("h1", { tabindex: -1, ...corpusText }, term.label),
    note(
      `Term ${whole(term.rank)} of ${whole(terms.length)} · ${term.kind}`,
      term.variants.length > 0 && [" · also ", h("i", corpusText, term.variants.join(", "))],
    ),
    figures([
      ["occurrences", whole(term.frequency)],
      ["documents", whole(term.document_frequency)],
      ["score", decimal(term.score)],
      ["TF-IDF", brief(term.tfidf)],
      ["C-Value", brief(term.cvalue)],
    ]),
    neighbours.length > 0 && [h("h3", "In the same concept"), chips(neighbours, chip, 30)],
    !term.concept && note("This term fits no concept."),
    linkList(term.links),
    term.examples.length > 0 && [h("h3", "Examples"), term.examples.map(example)],
  ];
}
