// Building elements and writing numbers. Strings always become text nodes, never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

/** `h("a.chip", {href}, "text")`. The attributes may be left out. */
function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  return fill(document.createElement(tag), { class: classes.join(" ") || null, ...attributes }, rest);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A box that `draw(width)` fills anew whenever its width changes, so text keeps its size on any screen. */
function responsive(draw) {
  const box = h("div.drawing");
  let drawnAt = 0;
  const observer = new ResizeObserver(() => {
    if (!box.isConnected) return observer.disconnect();
    // Drawing changes the box's height, which must not happen inside the observer's own turn.
    requestAnimationFrame(() => {
      const width = box.clientWidth;
      if (width && width !== drawnAt) box.replaceChildren(draw((drawnAt = width)));
    });
  });
  observer.observe(box);
  return box;
}

function formatter(options) {
  const { format } = new Intl.NumberFormat("en", options);
  return (value) => (value == null ? "–" : format(value));
}

const whole = formatter({ maximumFractionDigits: 0 });
const decimal = formatter({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const brief = formatter({ maximumSignificantDigits: 3 });
const percent = formatter({ style: "percent" });
const amount = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
const shorten = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
const greatest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);

/** A function that maps the range `from` onto the range `to`. A range of no length goes to the middle. */
function scale([low, high], [start, end]) {
  return (value) => start + (end - start) * (high > low ? (value - low) / (high - low) : 0.5);
}
