// The verb-by-frame heat map.

const HEAT_VERBS = 60;
const HEAT_FRAMES = 26;
const DARK_CELL = 50; // percent

function heatTable(verbs) {
  const cell = (share) => {
    const kind = share >= DARK_CELL ? "td.dark" : "td";
    // Without the root, the small shares that tell verbs apart would not show.
    return h(kind, { "--heat": Math.sqrt(share / 100).toFixed(2) }, share || "");
  };
  const totals = new Map();
  for (const [frame, share] of verbs.flatMap((verb) => entries.get(verb).shares)) {
    totals.set(frame, (totals.get(frame) ?? 0) + share);
  }
  const frames = [...totals.keys()]
    .sort((a, b) => totals.get(b) - totals.get(a))
    .slice(0, HEAT_FRAMES);
  const row = (verb) => {
    const shares = new Map(entries.get(verb).shares);
    const cells = frames.map((frame) => cell(shares.get(frame) ?? 0));
    return h("tr", h("th", { scope: "row" }, verbLink(verb)), cells);
  };
  const titles = frames.map((frame) =>
    h("th", { scope: "col" }, h("code", data.heatFrames[frame])),
  );
  return h(
    "div.scroll",
    { tabindex: 0, role: "group", "aria-label": "Verbs by frames, in percent" },
    h("table.heat", h("thead", h("tr", h("td"), titles)), h("tbody", verbs.map(row))),
  );
}

function heatNote() {
  return h(
    "p.aside",
    "Percent of each verb's tokens. Frames with and without an adverb count as one.",
  );
}

function framesView() {
  const order = new Map([...clusters.keys()].map((name, at) => [name, at]));
  const place = (entry) => order.get(entry.memberships[0]?.[0]) ?? order.size;
  const commonest = byFrequency
    .slice(0, HEAT_VERBS)
    .sort((one, other) => place(one) - place(other));
  const holder = h("div");
  const draw = (name) =>
    holder.replaceChildren(heatTable(clusters.get(name) ?? commonest.map((entry) => entry.verb)));
  draw();
  const chooser = clusterChooser("The commonest verbs, by cluster", draw);
  return [h("h1", "Verbs by frames"), h("p.controls", chooser), heatNote(), holder];
}
