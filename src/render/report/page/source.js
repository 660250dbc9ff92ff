// The source of each case that was run with --lines, with what each line costs.

function sourceRow({ number, text, time, waste, finding }, isWorst) {
  const track = element("span.track");
  if (time) track.append(stretch("bar", 0, time[1]), stretch("bar.waste", 0, waste[1]));
  return element(
    isWorst ? "div.line.worst" : "div.line",
    { title: finding ?? "" },
    element("span.number", {}, time?.[0] ?? ""),
    element("span.number", {}, waste?.[1] > 0 ? waste[0] : ""),
    track,
    element("span.number.quiet", {}, number || ""),
    element("code", {}, text, isWorst ? element("small", {}, finding) : ""),
  );
}

function sourceCard(record) {
  const name = ["problem", "shape", "variant", "knobs"].map((field) => textOf(record, field));
  const card = element(
    "article",
    {},
    element("h3", {}, name.join(" "), element("small", {}, textOf(record, "diagnosis"))),
  );
  const worst = record.lines
    .slice(0, 3)
    .filter((line, place) => line.finding && (place === 0 || line.waste[1] >= 0.02));
  for (const [file, lines] of groupBy(record.lines, (line) => line.file)) {
    card.append(element("p.quiet", {}, file || "Without line information"));
    for (const line of lines.toSorted((a, b) => a.number - b.number)) {
      const first = line.number - line.above.length;
      card.append(
        ...line.above.map((text, place) => sourceRow({ number: first + place, text })),
        sourceRow(line, worst.includes(line)),
      );
    }
  }
  return card;
}

views.push(() => {
  const profiled = passing(records).filter((record) => record.lines.length > 0);
  showItems("source", profiled, sourceCard, 4);
});
