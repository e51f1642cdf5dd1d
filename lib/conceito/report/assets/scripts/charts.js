// Line charts: a sweep with its chosen value, and domain curves along a text.

const polyline = (points) => points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

/** About `count` round numbers between two values. */
function ticks([low, high], count) {
  if (!(high > low)) return [low];
  const power = 10 ** Math.floor(Math.log10((high - low) / count));
  const step = power * [1, 2, 5, 10].find((times) => (high - low) / (power * times) <= count + 1);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) => (first + at) * step || 0);
}

function gridLines(levels, y, left, right, format) {
  return levels.map((level) => [
    svg("path", { class: "grid", d: `M${left} ${y(level)}H${right}` }),
    svg("text", { x: left - 8, y: y(level) + 4, "text-anchor": "end" }, format(level)),
  ]);
}

/** One column of a sweep against another, with the chosen row marked. */
function sweepChart(sweep, across, up, title) {
  const rows = sweep
    .filter((row) => row[across] != null && row[up] != null)
    .sort((a, b) => a[across] - b[across]);
  if (!rows.length) return null;
  const range = (column) => [least(rows.map((row) => row[column])), greatest(rows.map((row) => row[column]))];
  const draw = (width) => {
    const [left, right, top, bottom] = [52, width - 16, 30, 170];
    const [x, y] = [scale(range(across), [left + 10, right - 10]), scale(range(up), [bottom - 10, top])];
    const place = (row) => [x(row[across]), y(row[up])];
    const marker = (row) => [
      svg("path", { class: "chosen", d: `M${x(row[across])} 18V${bottom}` }),
      svg(
        "text",
        { class: "chosen", x: Math.min(x(row[across]), right - 30), y: 12 },
        `${across} = ${settingValue(row[across])}`,
      ),
    ];
    const point = (row) =>
      svg(
        "circle",
        { class: row.chosen && "chosen", cx: x(row[across]), cy: y(row[up]), r: row.chosen ? 5.5 : 3 },
        svg("title", {}, `${across} ${settingValue(row[across])}: ${brief(row[up])}`),
      );
    return svg(
      "svg",
      { class: "chart", width, height: bottom + 22, role: "img", "aria-label": `${title}, by ${across}` },
      gridLines(ticks(range(up), 4), y, left, right, brief),
      ticks(range(across), width / 90).map((value) =>
        svg("text", { x: x(value), y: bottom + 16 }, brief(value)),
      ),
      svg("polyline", { points: polyline(rows.map(place)) }),
      rows.filter((row) => row.chosen).map(marker),
      rows.map(point),
    );
  };
  return h("figure", h("figcaption", title), responsive(draw));
}

const settingValue = formatter({ maximumFractionDigits: 2 });

/** `curves` are `{domain, hue, values}`, with a probability for each word. */
function curveChart(curves, words) {
  return responsive((width) => {
    const [left, right, top, bottom] = [44, width - 4, 10, 140];
    const [x, y] = [scale([0, words - 1], [left, right]), scale([0, 1], [bottom, top])];
    const curve = ({ hue, values }) => {
      const points = polyline(values.map((value, at) => [x(at), y(value)]));
      const area = svg("polygon", { points: `${left},${bottom} ${points} ${right},${bottom}` });
      return svg("g", { style: tint(hue) }, area, svg("polyline", { points }));
    };
    return svg(
      "svg",
      {
        class: "chart",
        width,
        height: bottom + 8,
        role: "img",
        "aria-label": "Each domain's probability along the text",
      },
      gridLines([0, 0.5, 1], y, left, right, percent),
      curves.map(curve).reverse(),
    );
  });
}
