// A histogram of each case's samples.

const sum = (list) => list.reduce((a, b) => a + b);

function histogramOf(record) {
  const { bins, from, to, estimate, strays } = record.histogram;
  const tallest = Math.max(...bins);
  const bars = bins.map((count) =>
    element("i.bin", { style: `height: ${percent(count / tallest)}` }),
  );
  const count = sum(bins) + strays;
  const ends = [from, `n=${count}${strays > 0 ? `, ${strays} stray` : ""}`, to];
  return element(
    "div",
    {},
    element("div.track.bins", {}, ...bars, stretch("mark", estimate)),
    element("div.ends", {}, ...ends.map((text) => element("span", {}, text))),
  );
}

function sampleTile(record) {
  const names = (...parts) => parts.map((part) => textOf(record, part)).join(" ");
  return element(
    "article",
    { "data-record": record.number },
    element("div.clip", {}, names("variant", "knobs")),
    element("div.clip.quiet", {}, names("problem", "shape")),
    histogramOf(record),
  );
}

views.push(() => {
  const sampled = workloads.flatMap((workload) => passing(workload.records));
  const hasShape = ({ histogram }) => sum(histogram.bins) >= histogram.bins.length;
  const drawn = sampled.filter((record) => record.histogram);
  drawn.sort((a, b) => hasShape(b) - hasShape(a)); // a handful of samples shows little
  showItems("samples", drawn, sampleTile, 15);
});
