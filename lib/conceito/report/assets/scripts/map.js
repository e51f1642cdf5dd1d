// The map of concepts: near ones share a subject, area follows size, and colour follows theme.

const MAP_MARGIN = 30;
const MOST_MAP_LABELS = 400;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `500 11.5px ${getComputedStyle(document.body).fontFamily}`;

function placeCircles(focus, width, height) {
  const { room, points } = spread(focus, width - 2 * MAP_MARGIN, height - 2 * MAP_MARGIN);
  const usual = focus.reduce((sum, concept) => sum + concept.members.length, 0) / focus.length;
  const radius = (concept) => room * Math.min(0.2 * Math.sqrt(concept.members.length / usual), 0.34) + 1;
  return focus.map((concept, at) => ({
    concept,
    x: points[at].x + MAP_MARGIN,
    y: points[at].y + MAP_MARGIN - 8,
    r: radius(concept),
  }));
}

/** Labels under as many circles as have room, the best concepts first. */
function placeLabels(circles, width, height) {
  // On a crowded map, labels keep further apart, so that the circles still show.
  const gap = (width * height) / circles.length < 3000 ? 8 : 0;
  const labels = [];
  for (const { concept, x, y, r } of circles.slice(0, MOST_MAP_LABELS)) {
    const text = shorten(concept.label, 20);
    const half = ruler.measureText(text).width / 2 + 3;
    const label = { concept, text, half, x: Math.max(half, Math.min(x, width - half)), y: y + r + 11 };
    const clear = (other) =>
      Math.abs(other.x - label.x) > other.half + half + gap || Math.abs(other.y - label.y) > 13 + gap;
    if (labels.every(clear)) labels.push(label);
  }
  return labels;
}

function conceptMap(focus, heightFor) {
  if (!focus.length) return empty("This run has no concepts to map.");
  return responsive((width) => {
    const height = heightFor(width);
    const circles = placeCircles(focus, width, height);
    // The lists reach every concept by keyboard, so the map adds no tab stops.
    const link = (concept, shape) =>
      svg(
        "a",
        { href: concept.href, tabindex: -1, style: tint(concept.theme?.hue) },
        svg(
          "title",
          {},
          concept.members
            .slice(0, 8)
            .map((term) => term.label)
            .join(", "),
        ),
        shape,
      );
    return svg(
      "svg",
      { class: "map", width, height, role: "img", "aria-label": `Map of ${amount(focus.length, "concept")}` },
      circles.map(({ concept, x, y, r }) => link(concept, svg("circle", { cx: x, cy: y, r }))),
      placeLabels(circles, width, height).map(({ concept, text, x, y }) =>
        link(concept, svg("text", { x, y }, text)),
      ),
    );
  });
}

function mapView(themeId) {
  const theme = themeById.get(themeId);
  const everything = { label: "All themes", concepts };
  const height = (width) => Math.max(420, Math.min(innerHeight - 250, 1.3 * width));
  return [
    heading(
      "Map",
      "Concepts on one subject lie together. Choose a theme to look closer, or a concept to open it.",
    ),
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
