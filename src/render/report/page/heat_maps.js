// One variant at one shape, over two of its knobs.

const fewestConfigurations = 4;
const mostValuesOfAKnob = 64;
const narrowestScale = 0.1; // so that noise is not painted as a difference

const knobOf = (record, knob) => record.knobs.find(([name]) => name === knob)?.[1] ?? "";
const byValue = (a, b) => a - b || byName(a, b);

// The knobs that vary, those with the most values first.
function varyingKnobs(configurations) {
  const settings = groupBy(configurations.flatMap((record) => record.knobs), ([name]) => name);
  const valuesOf = (pairs) => distinct(pairs.map(([, value]) => value)).sort(byValue);
  return [...settings]
    .map(([name, pairs]) => ({ name, values: valuesOf(pairs) }))
    .filter(({ values }) => values.length > 1 && values.length <= mostValuesOfAKnob)
    .sort((a, b) => b.values.length - a.values.length);
}

// Colour runs from the slowest cell's speed to the fastest's, and stays light enough for text.
function heatCell(record, fastest, slowestTime) {
  if (!record) return element("td");
  const attributes = { "data-record": record.number };
  if (!timeOf(record))
    return element(hasFailed(record) ? "td.bad" : "td.quiet", attributes, textOf(record, "status"));
  const shortfall = (time) => 1 - timeOf(fastest) / time;
  const heat = 1 - shortfall(timeOf(record)) / Math.max(shortfall(slowestTime), narrowestScale);
  attributes.style = `--heat: ${percent(0.05 + 0.53 * heat)}`;
  return element(record === fastest ? "td.timed.fastest" : "td.timed", attributes, record.rate);
}

function heatTable(configurations, down, across) {
  const fastestOf = (list) => leastBy(list, (record) => timeOf(record) || Infinity);
  const keyOf = (record) => `${knobOf(record, down.name)}\n${knobOf(record, across.name)}`;
  const cells = new Map(
    [...groupBy(configurations, keyOf)].map(([key, alike]) => [key, fastestOf(alike)]),
  );
  const fastest = fastestOf([...cells.values()]);
  const slowestTime = Math.max(...[...cells.values()].map(timeOf));
  const heading = (knob, value) => element("th", {}, `${knob.name}=${value}`);
  const row = (...contents) => element("tr", {}, ...contents);
  const table = element("table.heat");
  table.append(row(element("th"), ...across.values.map((value) => heading(across, value))));
  for (const value of down.values) {
    const cell = (other) => heatCell(cells.get(`${value}\n${other}`), fastest, slowestTime);
    table.append(row(heading(down, value), ...across.values.map(cell)));
  }
  return table;
}

function heatCard({ workload, variant, configurations, knobs }) {
  const map = element("div.scroll");
  const menus = ["Rows", "Columns"].map((label, chosen) => {
    const menu = element("select", { "aria-label": label });
    for (const { name } of knobs) menu.append(element("option", {}, name));
    menu.selectedIndex = chosen;
    return menu;
  });
  const chosenKnobs = () => menus.map((menu) => knobs[menu.selectedIndex]);
  const draw = () => map.replaceChildren(heatTable(configurations, ...chosenKnobs()));
  const choice = element("div.quiet", {}, menus[0], " against ", menus[1]);
  choice.hidden = knobs.length === 2;
  choice.onchange = draw;
  draw();
  return element("article", {}, cardTitle(`${workload.name}: ${variant}`, workload), choice, map);
}

views.push(() => {
  const maps = workloads.flatMap((workload) =>
    [...groupBy(passing(workload.records), (record) => textOf(record, "variant"))]
      .filter(([, configurations]) => configurations.length >= fewestConfigurations)
      .map(([variant, configurations]) => {
        return { workload, variant, configurations, knobs: varyingKnobs(configurations) };
      })
      .filter(({ knobs }) => knobs.length >= 2),
  );
  showItems("knobs", maps, heatCard, 4);
});
