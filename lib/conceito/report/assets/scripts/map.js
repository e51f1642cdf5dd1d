// The map of concepts: near ones share a subject, area follows size, and colour follows theme.

const MAP_MARGIN = 26;
const MOST_MAP_LABELS = 400;
const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text) {
  ruler.font = `500 12px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width;
}

/** Each concept's circle in pixels, spread so that the concepts in `focus` fill the frame. */
function placeCircles(focus, width, height) {
  const along = (axis, length) => {
    const values = focus.map((concept) => concept[axis]);
    return scale([least(values), greatest(values)], [MAP_MARGIN, length - MAP_MARGIN]);
  };
  const [x, y] = [along("x", width), along("y", height)];
  const members = focus.reduce((sum, concept) => sum + concept.members.length, 0);
  const unit = Math.min(Math.sqrt((0.03 * width * height) / members), 4.5);
  const radius = (concept) => Math.min(Math.max(unit * Math.sqrt(concept.members.length), 2), MAP_MARGIN - 4);
  return focus.map((concept) => ({ concept, x: x(concept.x), y: y(concept.y), r: radius(concept) }));
}

/** Labels for as many circles as have room, the weightiest concepts first. */
function placeLabels(circles, width) {
  const weight = ({ concept }) => concept.members.reduce((sum, term) => sum + term.rank ** -0.5, 0);
  const ranked = circles.map((circle) => [weight(circle), circle]).sort((a, b) => b[0] - a[0]);
  const labels = [];
  for (const [, { concept, x, y, r }] of ranked.slice(0, MOST_MAP_LABELS)) {
    const text = shorten(concept.label, 24);
    const half = textWidth(text) / 2 + 5;
    const centre = Math.max(half, Math.min(x, width - half));
    const free = (at) => labels.every((o) => Math.abs(o.x - centre) > o.half + half || Math.abs(o.y - at) > 19);
    const line = [y - r - 4, y + r + 12].find((at) => at > 10 && free(at));
    if (line !== undefined) labels.push({ concept, text, half, x: centre, y: line });
  }
  return labels;
}

function conceptMap(focus, heightFor) {
  if (!focus.length) return empty("This run has no concepts to map.");
  return responsive((width) => {
    const height = heightFor(width);
    const circles = placeCircles(focus, width, height);
    const labels = indexBy(placeLabels(circles, width), "concept");
    // The lists reach every concept by keyboard, so the map adds no tab stops.
    const link = (concept, shape) =>
      svg(
        "a",
        { href: concept.href, tabindex: -1, style: tint(concept.theme?.hue) },
        svg("title", {}, concept.members.slice(0, 8).map((term) => term.label).join(", ")),
        shape,
      );
    return svg(
      "svg",
      { class: "map", width, height, role: "img", "aria-label": `Map of ${amount(focus.length, "concept")}` },
      circles.sort((a, b) => b.r - a.r).map(({ concept, x, y, r }) => link(concept, svg("circle", { cx: x, cy: y, r }))),
      [...labels.values()].map(({ concept, text, x, y }) => link(concept, svg("text", { x, y }, text))),
    );
  });
}

function mapView(themeId) {
  const theme = themeById.get(themeId);
  const everything = { label: "All themes", concepts };
  const height = (width) => Math.max(420, Math.min(innerHeight - 250, 1.3 * width));
  return [
    heading("Map", "Concepts on one subject lie together. Choose a theme to look closer, or a concept to open it."),
    h(
      "div.atlas",
      h("section.card", conceptMap(theme?.concepts ?? concepts, height)),
      h(
        "nav.card.list",
        { "aria-label": "Themes", id: "legend" },
        themeRow(everything, theme ?? everything, "#map"),
        themes.map((each) => themeRow(each, theme, address("map", each.theme_id))),
      ),
    ),
  ];
}
