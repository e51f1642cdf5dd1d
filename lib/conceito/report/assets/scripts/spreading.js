// Spreads the map's concepts over a frame. The run places them in tight clumps, too close to read.

const SPREADING_STEPS = 70;
const FLATTENING = 1.45; // labels are wider than they are tall, and so is the room a concept needs
const ROW = 1 << 12; // more cells than a row of the grid can have
const AROUND = [-ROW, 0, ROW].flatMap((row) => [row - 1, row, row + 1]);

/** From 0 to `length`: mostly by rank, which closes the gaps between clumps, and partly by value. */
function evenOut(values, length) {
  const byValue = scale([least(values), greatest(values)], [0, length]);
  const byRank = scale([0, values.length - 1], [0, length]);
  const placed = [];
  [...values.keys()]
    .sort((a, b) => values[a] - values[b])
    .forEach((at, rank) => (placed[at] = 0.55 * byRank(rank) + 0.45 * byValue(values[at])));
  return placed;
}

function repel(point, other, room) {
  const across = point.x - other.x || 0.01;
  const down = point.y - other.y || 0.01;
  const push = Math.max(room / Math.sqrt(across * across + down * down) - 1, 0) / 3;
  point.x += push * across;
  point.y += push * down;
  other.x -= push * across;
  other.y -= push * down;
}

/** Moves apart each pair that is nearer than `room`. A grid of that size keeps the work linear. */
function pushApart(points, room) {
  const cells = new Map();
  for (const point of points) {
    const cell = Math.floor(point.x / room) + ROW * Math.floor(point.y / room);
    for (const step of AROUND) for (const other of cells.get(cell + step) ?? []) repel(point, other, room);
    cells.get(cell)?.push(point) ?? cells.set(cell, [point]);
  }
}

/** A place in pixels for each `{x, y}`, and the room that each has. */
function spread(places, width, height) {
  const narrowed = width / FLATTENING;
  const room = Math.min(0.86 * Math.sqrt((narrowed * height) / places.length), 70);
  const [xs, ys] = [
    evenOut(
      places.map((p) => p.x),
      narrowed - room,
    ),
    evenOut(
      places.map((p) => p.y),
      height - room,
    ),
  ];
  const points = xs.map((x, at) => ({ x: x + room / 2, y: ys[at] + room / 2 }));
  // Thousands of points are specks, and need no more than a few steps.
  for (let step = Math.min(SPREADING_STEPS, 40_000 / points.length); step > 0; step--) {
    pushApart(points, room);
    for (const point of points) {
      point.x = Math.max(0, Math.min(point.x, narrowed));
      point.y = Math.max(0, Math.min(point.y, height));
    }
  }
  return { room, points: points.map(({ x, y }) => ({ x: x * FLATTENING, y })) };
}
