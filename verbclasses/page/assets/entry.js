// A verb's page.

const SLOT_TITLES = { subj: "Subject", obj: "Object", obj2: "Second object" };

function quotation([before, verb, after, file, sentence]) {
  const source = h("cite", `${data.files[file]}, ${sentence}`);
  return h("blockquote", before, h("b", verb), after, " ", source);
}

function frameItem([frame, count, examples], tokens) {
  const figures = h("span.count", h("b", percent(count / tokens)), " ", h("small", number(count)));
  const line = h("div.line", h("code", frame), bar(count / tokens), figures);
  return h("li", line, examples.map(quotation));
}

function slotBox([slot, count, heads, others, classes, synsets]) {
  const preposition = h("i", slot.replace(/^pp\./, "").replaceAll("_", " "), " …");
  const counted = ([name, times]) => [h("span", name), " ", h("small", number(times))];
  const shared = ([name, share]) => h("span", name, " ", h("small", percent(share)));
  const synset = ([name, share]) => {
    const [, word, sense] = name.match(/^(.*?)(\.n\.\d+)?$/s);
    return h("span", word.replaceAll("_", " "), h("small", sense, " ", percent(share)));
  };
  const row = (title, items) => items.length > 0 && [h("dt", title), h("dd", spaced(items))];
  return h(
    "div.slot",
    h("h3", SLOT_TITLES[slot] ?? preposition, " ", h("small", number(count))),
    h(
      "ol",
      heads.map((head) => h("li", counted(head))),
    ),
    h(
      "dl",
      row("Best synset", synsets.map(synset)),
      row("Classes", classes.map(shared)),
      row(
        "Pronouns, names",
        others.map((head) => h("span", counted(head))),
      ),
    ),
  );
}

function alternationItem([name, variants, nouns]) {
  const variant = ([pattern, count, examples]) => [
    h("p.pattern", pattern, " ", h("small", number(count))),
    examples.map(quotation),
  ];
  const shared = nouns.length > 0 && h("small", ` with ${nouns.join(", ")}`);
  return h("div.alternation", h("h3", name, shared), variants.map(variant));
}

function membershipItem([name, weight, confidence, evidence], { verb, point }) {
  const notes = [many(clusters.get(name).length, "verb")];
  if (weight < 1) notes.push(`weight ${weight.toFixed(2)}`);
  if (confidence !== null) notes.push(`confidence ${confidence.toFixed(2)}`);
  const others = clusters.get(name).filter((other) => other !== verb);
  const link = h("a", { href: address("cluster", name) }, `Cluster ${name}`);
  const onMap = h("a", { href: address("map", verb) }, "on the map");
  return [
    h("h3", link, " ", h("small", notes.join(", "), point && [" · ", onMap])),
    h("p.words", spaced(others.slice(0, 7).map(verbLink))),
    evidence && h("p.aside", `It shares with them: ${evidence.replaceAll(" ", ", ")}`),
  ];
}

function verbView(verb) {
  const entry = entries.get(verb);
  if (!entry) return [h("h1", verb), h("p.lede", "This report has no page for that verb.")];
  const { tokens, frames, rates, slots, alternations, neighbours, memberships } = entry;
  const part = (name, title, items, none) =>
    h(`section.${name}`, h("h2", title), items.length ? items : h("p.aside", none));
  const rest = tokens - frames.reduce((sum, [, count]) => sum + count, 0);
  const rarer = rest > 0 && h("p.aside", `Rarer frames have the other ${percent(rest / tokens)}.`);
  const rate = (share, at) =>
    h("div", h("dt", data.rates[at].replace("_", "-")), h("dd", percent(share)));
  const near = ([other, score]) => h("span", verbLink(other), " ", h("small", score.toFixed(2)));
  return [
    h(
      "div.headword",
      h("h1", verb),
      h("p", `${many(tokens, "token")} in ${many(entry.frameTypes, "frame")}`),
      h("dl.rates", rates.map(rate)),
    ),
    h(
      "div.pair",
      part("words", "Nearest verbs", spaced(neighbours.map(near)), "The verb is too rare."),
      part(
        "clusters",
        "Cluster",
        memberships.map((found) => membershipItem(found, entry)),
        "None.",
      ),
      h(
        "div",
        part("uses", "Frames", [
          h(
            "ol.frames",
            frames.map((frame) => frameItem(frame, tokens)),
          ),
          rarer,
        ]),
        part("alternations", "Alternations", alternations.map(alternationItem), "None is seen."),
      ),
      part(
        "sketch",
        "Typical heads",
        slots.length ? [h("div.slots", slots.map(slotBox))] : [],
        "None is known.",
      ),
    ),
  ];
}
