// The filters, and how they act on the charts that arrive already drawn.

const form = document.getElementById("filters");
const search = element("input", { type: "search", placeholder: "words, as TILE=32" });
const tally = element("output");

function filterMenu(name) {
  const values = distinct(records.map((record) => textOf(record, name))).sort(byName);
  const menu = element("select", { name, "aria-label": name });
  for (const value of [`any ${name}`, ...values]) menu.append(element("option", {}, value));
  menu.hidden = values.length < 2;
  const admits = (record) =>
    menu.selectedIndex === 0 || textOf(record, name) === values[menu.selectedIndex - 1];
  return { menu, admits };
}
const filters = ["problem", "shape", "variant", "status", "bound", "device", "run"].map(filterMenu);

// A word such as `n=1024` must match whole, or it would find n=10240 too.
function hasWord(record, word) {
  record.words ??= ` ${record.cells.map(textIn).join(" ").toLowerCase()} `;
  return record.words.includes(/=./.test(word) ? ` ${word} ` : word);
}

// Hides the marks of filtered records. False if the figure is now empty.
function thinOut(figure) {
  const marks = [...figure.querySelectorAll("[data-record], [data-records]")];
  const kept = marks.filter((mark) => {
    const numbers = (mark.dataset.record ?? mark.dataset.records).split(" ");
    return !mark.classList.toggle("filtered", !numbers.every((number) => records[number].passes));
  });
  figure.classList.toggle("thinned", kept.length < marks.length);
  return kept.length > 0 || marks.length === 0;
}

// Each sheet has an overview, and may have a roofline for each problem, which holds all its sizes.
views.push(() => {
  const problems = distinct(passing(records).map((record) => textOf(record, "problem")));
  for (const sheet of document.querySelectorAll(".sheet")) {
    const [overview, ...details] = sheet.children;
    const showsOverview = thinOut(overview) && (problems.length > 1 || details.length === 0);
    overview.hidden = !showsOverview;
    for (const figure of details) figure.hidden = showsOverview || !thinOut(figure);
  }
  const section = document.getElementById("roofline");
  section.hidden = !section.querySelector("figure:not([hidden])");
});

const sizeFigures = [...document.querySelectorAll("#sizes figure")];
for (const figure of sizeFigures) figure.hidden = false;
views.push(() => {
  showItems("sizes", sizeFigures.filter(thinOut), (figure) => figure, 6);
});

views.push(() => {
  const links = [...document.querySelectorAll("section:not([hidden])")].map((section) =>
    element("a", { href: `#${section.id}` }, section.querySelector("h2").textContent),
  );
  document.querySelector("nav").replaceChildren(...links);
});

function applyFilters() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const record of records) {
    record.passes =
      filters.every(({ admits }) => admits(record)) && words.every((word) => hasWord(record, word));
  }
  tally.textContent = `${passing(records).length} of ${records.length} records`;
  for (const redraw of views) redraw();
}

search.setAttribute("aria-label", "search");
form.append(...filters.map(({ menu }) => menu), search, tally);
form.oninput = applyFilters;
form.onsubmit = (event) => event.preventDefault();
applyFilters();
