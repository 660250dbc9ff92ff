// Every record, in a table that sorts.

const isAlike = (name) =>
  records.every((record) => textOf(record, name) === textOf(records[0], name));
const columns = fields
  .filter(({ name, inTable }) => inTable && records.some((record) => textOf(record, name)))
  .filter(({ name }) => !(["device", "run"].includes(name) && isAlike(name)))
  .map(({ name }) => ({
    name,
    isNumeric: records.some((record) => Array.isArray(cellOf(record, name))),
  }));
let sorted = records;

// Empty cells go last, in either direction.
function sortBy({ name, isNumeric }, direction) {
  const compare = isNumeric ? (a, b) => numberIn(a) - numberIn(b) : byName;
  sorted = [...sorted].sort((first, second) => {
    const [a, b] = [cellOf(first, name), cellOf(second, name)];
    return a === "" || b === "" ? (a === "") - (b === "") : direction * compare(a, b);
  });
}

function columnHeading(column) {
  const button = element("button", {}, column.name);
  const heading = element(column.isNumeric ? "th.number" : "th", {}, button);
  button.onclick = () => {
    const ascends = heading.getAttribute("aria-sort") !== "ascending";
    document.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");
    sortBy(column, ascends ? 1 : -1);
    showTable();
  };
  return heading;
}

function tableRows(record) {
  const cells = columns.map(({ name, isNumeric }) =>
    element(isNumeric ? "td.number" : "td.clip", {}, textOf(record, name)),
  );
  const attributes = { "data-record": record.number, tabindex: 0 };
  const rows = new DocumentFragment();
  rows.append(element(hasFailed(record) ? "tr.bad" : "tr", attributes, ...cells));
  // A sentence is too long for a column, so it gets a row of its own.
  const diagnosis = element("td.quiet", { colspan: columns.length }, textOf(record, "diagnosis"));
  if (diagnosis.textContent) rows.append(element("tr.diagnosis", {}, diagnosis));
  return rows;
}

const showTable = () => showItems("records", passing(sorted), tableRows, 40);

document.querySelector("#records thead").append(element("tr", {}, ...columns.map(columnHeading)));
views.push(showTable);
