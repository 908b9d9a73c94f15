// Which part shows, by the address; and the search.

const MOST_MATCHES = 60;
const sections = new Map(
  [...document.querySelectorAll("[data-view]")].map((s) => [s.dataset.view, s]),
);
const query = document.getElementById("query");

function indexView() {
  const letters = new Map();
  for (const verb of entries.keys()) {
    const letter = /^[a-z]/.test(verb) ? verb[0].toUpperCase() : "Other";
    if (!letters.has(letter)) letters.set(letter, []);
    letters.get(letter).push(verb);
  }
  const group = ([letter, verbs]) =>
    h("div.letter", h("h2", letter), h("p.words", spaced(verbs.map(verbLink))));
  return [h("h1", "Verbs"), [...letters].map(group)];
}

function clusterView(name) {
  if (!cards.has(name)) return [h("h1", name), h("p.lede", "This report has no such cluster.")];
  const details = [...cards.get(name).children].slice(1).map((part) => part.cloneNode(true));
  const heat = [h("h2", "Frames"), heatNote(), heatTable(clusters.get(name))];
  return [h("h1", `Cluster ${clusterTitle(name)}`), details, heat];
}

const DRAWN = new Map([
  ["verb", verbView],
  ["cluster", clusterView],
  ["verbs", indexView],
  ["frames", framesView],
  ["map", mapView],
]);

function addressed() {
  const [view, ...rest] = location.hash.slice(1).split("/");
  const name = rest.join("/");
  try {
    return [view, decodeURIComponent(name)];
  } catch {
    return [view, name];
  }
}

function show(view, name) {
  const section = DRAWN.has(view)
    ? sections.get("drawn")
    : (sections.get(view) ?? sections.get("clusters"));
  sections.get("drawn").replaceChildren();
  if (DRAWN.has(view)) fill(section, {}, DRAWN.get(view)(name));
  for (const other of sections.values()) other.hidden = other !== section;
  const part = DRAWN.has(view) ? view : section.dataset.view;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", [`#${part}`, `#${part}s`].includes(link.hash) && "page");
  }
  document.title = `${section.querySelector("h1")?.textContent ?? ""} · Verb lexicon`;
}

function focusContent() {
  const heading = document.querySelector("[data-view]:not([hidden]) h1");
  heading?.setAttribute("tabindex", -1);
  heading?.focus({ preventScroll: true });
}

// Best first: the verb itself, one that the examples show in that form, then longer ones.
function matchingVerbs(text) {
  const hasForm = ({ frames }) =>
    frames.some(([, , examples]) => examples.some(([, form]) => form.toLowerCase() === text));
  const joined = text.replace(/\s+/g, "_");
  const tests = [
    ({ verb }) => verb === joined || verb === text,
    hasForm,
    ({ verb }) => verb.startsWith(joined),
    ({ verb }) => verb.includes(joined),
  ];
  return [...new Set(tests.flatMap((test) => byFrequency.filter(test)))].map(({ verb }) => verb);
}

function search() {
  const text = query.value.trim().toLowerCase();
  const verbs = text ? matchingVerbs(text) : [];
  const wanted = new Set(verbs);
  let shown = 0;
  for (const [name, card] of cards) {
    const label = [...card.querySelectorAll("dd")].map((part) => part.textContent).join();
    const isFound =
      label.toLowerCase().includes(text) || clusters.get(name).some((v) => wanted.has(v));
    card.hidden = !isFound && name !== text;
    shown += !card.hidden;
    for (const link of card.querySelectorAll(".words a, .grid a")) {
      link.classList.toggle("match", wanted.has(link.textContent));
    }
  }
  const found = document.getElementById("found");
  found.hidden = !text;
  for (const part of document.querySelectorAll("#overview, #left-out")) part.hidden = Boolean(text);
  found.firstChild.textContent = `${many(verbs.length, "verb")} and ${many(shown, "cluster")} found.`;
  found.lastChild.replaceChildren(
    h("span.words", spaced(verbs.slice(0, MOST_MATCHES).map(verbLink))),
  );
  return verbs;
}

function follow() {
  const [view, name] = addressed();
  if (query.value && view !== "search") {
    query.value = "";
    search();
  } else if (view === "search") {
    query.value = name;
    search();
  }
  show(view, name);
}

query.addEventListener("input", () => {
  // One step of the history holds the whole search, so that Back returns to its results.
  const method = addressed()[0] === "search" ? "replaceState" : "pushState";
  history[method](null, "", address("search", query.value.toWellFormed?.() ?? query.value));
  follow();
});
document.getElementById("search").addEventListener("submit", (event) => {
  event.preventDefault();
  const [best] = search();
  if (best) location.hash = address("verb", best);
});
document.getElementById("skip").addEventListener("click", focusContent);
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== query && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    query.select();
    query.focus();
  }
});
addEventListener("hashchange", () => {
  follow();
  // The browser puts a page that is returned to back where it was.
  if (!history.state) scrollTo(0, 0);
  history.replaceState("seen", "");
  focusContent();
});
history.replaceState("seen", "");
follow();
