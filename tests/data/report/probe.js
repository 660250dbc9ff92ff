// Joins a report in the browser, and uses it as a reader would. It knows the page only by its
// elements, never by its scripts.

const probe = {
  // checkVisibility() misses a hidden SVG group.
  isShown: (node) =>
    !node || (getComputedStyle(node).display !== "none" && probe.isShown(node.parentElement)),
  all: (selector) => [...document.querySelectorAll(selector)].filter(probe.isShown),
  texts: (selector) => probe.all(selector).map((node) => node.textContent),

  column(name) {
    const place = probe.texts("#records th").indexOf(name);
    return probe.texts(`#records [data-record] td:nth-child(${place + 1})`);
  },

  click(selector, text) {
    probe.all(selector).find((node) => node.textContent.startsWith(text)).click();
  },

  enter(selector, value) {
    const control = document.querySelector(selector);
    control.value = value;
    for (const type of ["input", "change"])
      control.dispatchEvent(new Event(type, { bubbles: true }));
  },

  // Points at the middle of an element, whatever lies on top there. Returns the facts shown.
  hover(selector) {
    const [node] = probe.all(selector);
    node.scrollIntoView({ block: "center" });
    const { x, y, width, height } = node.getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true };
    const topmost = document.elementFromPoint(at.clientX, at.clientY);
    topmost.dispatchEvent(new PointerEvent("pointermove", at));
    const values = probe.texts("#hover dd");
    return Object.fromEntries(probe.texts("#hover dt").map((name, place) => [name, values[place]]));
  },

  // Texts that overlap another or leave their chart, as the browser's own font lays them out.
  collisions() {
    const found = [];
    for (const chart of probe.all("svg")) {
      const frame = chart.getBoundingClientRect();
      const isInside = ({ x, y }) =>
        x >= frame.left && x <= frame.right && y >= frame.top && y <= frame.bottom;
      const texts = probe.all("text:not(.letter)").filter((text) => chart.contains(text));
      const outlines = texts.map(probe.outlineOf);
      texts.forEach((text, place) => {
        if (!outlines[place].every(isInside)) found.push(`${text.textContent} | the edge`);
        for (let other = 0; other < place; ++other) {
          if (!probe.areApart(outlines[place], outlines[other]))
            found.push(`${text.textContent} | ${texts[other].textContent}`);
        }
      });
    }
    return found;
  },

  // The corners on the screen, without the leading above and below the letters.
  outlineOf(text) {
    const { x, y, width, height } = text.getBBox();
    const [top, bottom] = [y + 1, y + height - 1];
    return [[x, top], [x + width, top], [x + width, bottom], [x, bottom]].map((corner) =>
      new DOMPoint(...corner).matrixTransform(text.getScreenCTM()),
    );
  },

  // Two rectangles are apart if they do not overlap along one of their sides.
  areApart: (a, b) =>
    [[a[0], a[1]], [a[1], a[2]], [b[0], b[1]], [b[1], b[2]]].some(([from, to]) => {
      const along = ({ x, y }) => x * (to.x - from.x) + y * (to.y - from.y);
      const isBefore = (one, other) => Math.max(...one.map(along)) <= Math.min(...other.map(along));
      return isBefore(a, b) || isBefore(b, a);
    }),

  // Runs the steps, and leaves what they return in the page, where no text can be taken for markup.
  answer(steps) {
    let result;
    try {
      result = steps();
    } catch (error) {
      result = { error: error.stack };
    }
    const bytes = new TextEncoder().encode(JSON.stringify(result));
    document.documentElement.dataset.answer = [...bytes].join(",");
  },
};
