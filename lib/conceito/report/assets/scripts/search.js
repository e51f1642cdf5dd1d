// The search box. It ignores case, accents and hyphens, and knows every spelling of a term.

const SHOWN_MATCHES = 8;
const ARROW_STEPS = { ArrowDown: 1, ArrowUp: -1 };

const fold = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/[\s\p{Pd}]+/gu, " ")
    .trim();

/** The items that match: whole spellings first, then by the start of one, of a word, and anywhere. */
function matching(items, query) {
  const wanted = fold(query);
  const patterns = [`\n ${wanted}\n`, `\n ${wanted}`, ` ${wanted}`, wanted];
  const tiers = patterns.map(() => []);
  for (const item of items) {
    item.folded ??= `\n ${[item.label, item.term ?? "", ...(item.variants ?? [])].map(fold).join("\n ")}\n`;
    if (item.folded.includes(wanted))
      tiers[patterns.findIndex((pattern) => item.folded.includes(pattern))].push(item);
  }
  // Between país and pais, the one that was typed comes first.
  const typed = query.normalize("NFC").trim().toLowerCase();
  const spelt = (item) => [item.label, ...(item.variants ?? [])].some((form) => form.toLowerCase() === typed);
  tiers[0].sort((a, b) => spelt(b) - spelt(a));
  return tiers.flat();
}

function searchOptions(query) {
  const found = matching(terms, query);
  const option = (href, ...body) => h("a.row", { href, role: "option", tabindex: -1 }, h("span.title", body));
  const named = (item, theme, remark) =>
    option(item.href, dot(theme?.hue), h("b", corpusText, item.label), h("small", remark));
  const options = [
    ...found
      .slice(0, SHOWN_MATCHES)
      .map((term) => named(term, term.concept?.theme, term.concept ? `in ${term.concept.label}` : "")),
    ...matching(concepts, query)
      .slice(0, 3)
      .map((concept) => named(concept, concept.theme, "concept")),
  ];
  if (found.length > SHOWN_MATCHES)
    options.push(option(address("terms", query), `All ${whole(found.length)} matching terms`));
  return options;
}

function startSearch() {
  const [input, results] = ["search", "results"].map((id) => document.getElementById(id));
  let options = [];
  let active = 0;

  function show(open) {
    results.hidden = !open;
    input.setAttribute("aria-expanded", open);
    if (!open) input.removeAttribute("aria-activedescendant");
  }
  function activate(position) {
    active = (position + options.length) % options.length;
    options.forEach((option, at) =>
      fill(option, { id: `match-${at}`, "aria-selected": `${at === active}` }, []),
    );
    input.setAttribute("aria-activedescendant", `match-${active}`);
    options[active].scrollIntoView({ block: "nearest" });
  }
  function update() {
    const asked = fold(input.value) !== "";
    options = asked ? searchOptions(input.value) : [];
    results.replaceChildren(...(options.length ? options : [empty("No term matches.")]));
    show(asked);
    if (options.length) activate(0);
  }

  fill(input, { oninput: update, onfocus: update, onblur: () => show(false) }, []);
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") input.blur();
    if (!options.length || event.isComposing) return;
    if (event.key === "Enter") options[active].click();
    else if (event.key in ARROW_STEPS) activate(active + ARROW_STEPS[event.key]);
    else return;
    event.preventDefault();
  });
  // Pressing a match must not take the focus, or the list would close before the click lands.
  results.addEventListener("mousedown", (event) => event.preventDefault());
  results.addEventListener("click", () => {
    input.value = "";
    input.blur();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input")) return;
    event.preventDefault();
    input.select();
    input.focus();
  });
}
