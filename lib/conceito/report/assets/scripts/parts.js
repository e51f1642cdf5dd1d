// Pieces that several views use.

const corpusText = { lang: manifest.language };
const dot = (hue) => h("span.dot", { style: tint(hue) });
const note = (...text) => h("p.note", ...text);
const empty = (text) => h("p.empty", text);
const meter = (share) =>
  h("span.meter", h("span", { style: `width:${100 * Math.max(0, Math.min(share, 1))}%` }));

function heading(title, explanation) {
  return h("div.heading", h("h1", { tabindex: -1 }, title), explanation && h("p", explanation));
}

function card(title, ...body) {
  return h("section.card", h("h2", title), body);
}

/** Figures with their names: `[[name, value, href?], ...]`. */
function figures(items) {
  const figure = ([name, value, href]) =>
    h(href ? "a" : "div", { href }, h("strong", value), h("span", name));
  return h("div.figures", items.map(figure));
}

/** A term or a concept as a link; as plain text if it has no page. */
function chip({ label, href }, attributes = {}) {
  return h(href ? "a.chip" : "span.chip", { href, ...corpusText, ...attributes }, label);
}

/** Adds items to `parent` a page at a time, so that a long list costs no more than a short one. */
function paged(parent, items, draw, size = 100, first = size) {
  let shown = 0;
  const more = h("button.more", { type: "button", onclick: () => add(size)?.focus() });
  function add(count) {
    const added = items.slice(shown, (shown += count)).map((item) => draw(item));
    parent.append(...added);
    more.textContent = `Show more (${whole(items.length - shown)} left)`;
    more.hidden = shown >= items.length;
    return added[0]?.matches("a") ? added[0] : added[0]?.querySelector("a");
  }
  add(first);
  return more;
}

function chips(items, draw = chip, size = 60) {
  const list = h("div.chips");
  return [list, paged(list, items, draw, size)];
}

/** `columns` are `{name, cell(row), numeric?, optional?, sorted?}`. A narrow screen drops the optional ones. */
function table(columns, rows, size = 100) {
  const classOf = (column) =>
    [column.numeric && "numeric", column.optional && "optional"].filter(Boolean).join(" ");
  const head = columns.map((c) =>
    h("th", { scope: "col", class: classOf(c), "aria-sort": c.sorted }, c.name),
  );
  const body = h("tbody");
  const line = (row) =>
    h(
      "tr",
      columns.map((column) => h("td", { class: classOf(column) }, column.cell(row))),
    );
  return [h("div.scrolls", h("table", h("thead", h("tr", head)), body)), paged(body, rows, line, size)];
}

/** Named amounts as bars, against the largest: `[[name, value], ...]`. */
function bars(items, format) {
  const largest = greatest(items.map(([, value]) => value)) || 1;
  return h(
    "div.bars",
    items.map(([name, value]) => [h("span", name), meter(value / largest), h("span.numeric", format(value))]),
  );
}

/** A concept's label over some of its other members. */
function conceptRow(concept, current) {
  const others = concept.members.filter((term) => term.label !== concept.label).slice(0, 8);
  return h(
    "a.row",
    { href: concept.href, "aria-current": concept === current },
    h(
      "span.title",
      dot(concept.theme?.hue),
      h("b", corpusText, concept.label),
      h("small", whole(concept.members.length)),
    ),
    h("span.preview", corpusText, others.map((term) => term.label).join(", ")),
  );
}

function themeRow(theme, current, href = theme.href) {
  return h(
    "a.row",
    { href, "aria-current": theme === current },
    h(
      "span.title",
      dot(theme.hue),
      h("span", corpusText, theme.label),
      h("small", whole(theme.concepts.length)),
    ),
  );
}

const LINK_NAMES = { synonym: "Synonyms", broader: "Broader", narrower: "Narrower", related: "Related" };

/** A term's or a concept's links, by kind. */
function linkList(links) {
  const byKind = groupBy(links, "kind");
  const linkChip = ({ other, confidence, evidence }) =>
    chip(other, { title: [`Confidence ${percent(confidence)}`, evidence].filter(Boolean).join(": ") });
  const group = ([kind, name]) => {
    const distinct = [...groupBy(byKind.get(kind) ?? [], "other").values()].map(([surest]) => surest);
    return distinct.length > 0 && [h("dt", name), h("dd", chips(distinct, linkChip, 24))];
  };
  return links.length > 0 && [h("h3", "Links"), h("dl.links", Object.entries(LINK_NAMES).map(group))];
}
