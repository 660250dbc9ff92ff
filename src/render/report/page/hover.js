// Whatever stands for a record shows all of it, under the pointer or the keyboard's focus.

const hover = document.getElementById("hover");
let hovered;

function describe(record) {
  const facts = fields
    .filter(({ name }) => textOf(record, name))
    .flatMap(({ name }) => [element("dt", {}, name), element("dd", {}, textOf(record, name))]);
  hover.replaceChildren(element("dl", {}, ...facts), record.histogram ? histogramOf(record) : "");
}

function showHover(target, x, y) {
  const record = records[target.closest("[data-record]")?.dataset.record];
  hover.hidden = !record;
  if (!record) return;
  if (record !== hovered) describe((hovered = record));
  const gap = 16;
  const { offsetWidth: width, offsetHeight: height } = hover;
  const left = x + gap + width < document.documentElement.clientWidth ? x + gap : x - gap - width;
  hover.style.left = `${Math.max(0, left)}px`;
  hover.style.top = `${Math.max(0, Math.min(y + gap, innerHeight - height - gap))}px`;
}

for (const type of ["pointermove", "pointerdown"])
  document.body.addEventListener(type, (event) => showHover(event.target, event.x, event.y));
document.body.addEventListener("focusin", ({ target }) => {
  const { left, bottom } = target.getBoundingClientRect();
  if (target.matches(":focus-visible")) showHover(target, left, bottom);
});
document.body.addEventListener("pointerleave", () => (hover.hidden = true));
document.addEventListener("keydown", ({ key }) => (hover.hidden ||= key === "Escape"));
