// The data, and what every view needs. A view is a function in `views` that redraws one section
// from the records that pass the filters. Text enters the page only through element(), as text.
"use strict";

// fields:     {name, inTable}, one for each cell of a record
// records:    {cells, knobs, histogram, lines}; a cell is text, or [text, the number to sort by]
// workloads:  one shape of one problem: {name, sheet, records, rates, rungs, vendor}
// comparison: null, {refusal}, or {threshold, differences, caveats, cases}
// Everything names a record by its place in `records`.
const data = JSON.parse(document.getElementById("data").textContent);
const { fields, records, workloads } = data;
const views = [];

const places = new Map(fields.map((field, place) => [field.name, place]));
const cellOf = (record, name) => record.cells[places.get(name)];
const textIn = (cell) => (Array.isArray(cell) ? cell[0] : cell);
const numberIn = (cell) => (Array.isArray(cell) ? cell[1] : null);
const textOf = (record, name) => textIn(cellOf(record, name));
const timeOf = (record) => numberIn(cellOf(record, "time"));
const hasFailed = (record) => !timeOf(record) && textOf(record, "status") !== "skipped";

records.forEach((record, number) => Object.assign(record, { number, passes: true }));
for (const workload of workloads) {
  workload.records = workload.records.map((number) => records[number]);
  workload.records.forEach((record, place) => (record.rate = workload.rates[place]));
}

const passing = (list) => list.filter((record) => record.passes);
const distinct = (list) => [...new Set(list)];
const byName = new Intl.Collator("en", { numeric: true }).compare;
const leastBy = (list, key) => list.reduce((best, item) => (key(item) < key(best) ? item : best));
const percent = (fraction) => `${100 * fraction}%`;

function groupBy(list, key) {
  const groups = new Map();
  for (const item of list) {
    if (!groups.has(key(item))) groups.set(key(item), []);
    groups.get(key(item)).push(item);
  }
  return groups;
}

// element("div.rung", {"data-record": 3}, child, "text")
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// A piece of a track, between two fractions of its width.
const stretch = (kind, from, to = from) =>
  element(`i.${kind}`, { style: `left: ${percent(from)}; width: ${percent(to - from)}` });

const hasSeveralSheets = distinct(workloads.map((workload) => workload.sheet)).length > 1;
const cardTitle = (title, workload) =>
  element("h3", {}, title, hasSeveralSheets ? element("small", {}, workload.sheet) : "");

// Draws only the first items, and more on request, so that a large run opens at once.
function showItems(id, items, draw, count) {
  const section = document.getElementById(id);
  section.hidden = items.length === 0;
  section.querySelector(".more")?.remove();
  const shown = section.querySelector(".items");
  shown.replaceChildren();
  for (const item of items.slice(0, count)) shown.append(draw(item));
  if (items.length <= count) return;
  const more = element("button.more", {}, `Show more (${count} of ${items.length} shown)`);
  more.onclick = () => showItems(id, items, draw, 4 * count);
  section.append(more);
}
