"use strict";
// Corpus text only ever becomes a text node or an attribute's value, never markup.

const data = JSON.parse(document.getElementById("data").textContent);
const cards = new Map([...document.querySelectorAll(".card")].map((c) => [c.dataset.cluster, c]));
const clusters = new Map(
  [...cards].map(([name, card]) => {
    const links = card.querySelectorAll(".words a, .grid a");
    return [name, [...links].map((link) => link.textContent)];
  }),
);
const entries = new Map(
  data.entries.map((fields) => {
    const [verb, tokens, frameTypes, rates, frames, slots, alternations, ...rest] = fields;
    const [neighbours, memberships, shares, point] = rest;
    const entry = { verb, tokens, frameTypes, rates, frames, slots, alternations };
    return [verb, { ...entry, neighbours, memberships, shares, point }];
  }),
);
const byFrequency = [...entries.values()].sort((one, other) => other.tokens - one.tokens);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

// h("p.aside", {title: "optional"}, "text", otherElement)
function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  const element = fill(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const number = (value) => value.toLocaleString("en");
const many = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
const address = (view, name) => `#${view}/${encodeURIComponent(name)}`;
const spaced = (items) => items.map((item) => [item, " "]);
const bar = (share) => h("span.bar", { "--share": share, "aria-hidden": "true" });
const clusterTitle = (name) => `${name}:${cards.get(name).querySelector("h2 a").lastChild.data}`;

function verbLink(verb) {
  return entries.has(verb) ? h("a", { href: address("verb", verb) }, verb) : h("span", verb);
}

function clusterChooser(all, onChoice) {
  const names = [...clusters.keys()];
  const onchange = (event) => onChoice(names[event.target.selectedIndex - 1]);
  const options = [all, ...names.map(clusterTitle)].map((text) => h("option", text));
  return h("label", "Show ", h("select", { onchange }, options));
}
