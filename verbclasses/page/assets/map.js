// The map of the verbs. Names are links, and more of them appear as it is enlarged.

const COLOURS = 10;
const LABEL = { letter: 7.2, height: 17, most: 250 };
const ZOOM = { step: 1.6, most: 60, onVerb: 5 };
const PAN = 60; // pixels

class VerbMap {
  constructor(verb) {
    this.points = byFrequency.filter((entry) => entry.point);
    this.colours = new Map([...clusters.keys()].map((name, at) => [name, at % COLOURS]));
    this.chosen = new Set(entries.get(verb)?.point ? [verb] : []);
    this.element = svg("svg", {
      class: "map",
      tabindex: 0,
      role: "group",
      "aria-label": "Map of the verbs. Arrow keys move it; plus and minus change its scale.",
      onkeydown: (event) => this.onKey(event),
      onpointermove: (event) => event.buttons && this.pan(-event.movementX, -event.movementY),
      ondragstart: (event) => event.preventDefault(),
      ondblclick: (event) => this.enlargeAt(event),
    });
    this.frame();
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  // Brings the chosen verbs into view, or else all.
  frame() {
    const points = this.points.filter(({ verb }) => this.chosen.has(verb));
    const middle = (axis) =>
      points.map(({ point }) => point[axis]).sort((a, b) => a - b)[points.length >> 1];
    this.centre = [0, 1].map((axis) => middle(axis) ?? data.mapSteps / 2);
    const isCrowded = points.length > 0 && this.points.length > LABEL.most;
    this.scale = isCrowded ? ZOOM.onVerb : 1;
    if (!isCrowded) this.centre.fill(data.mapSteps / 2);
    this.draw();
  }

  choose(cluster) {
    this.chosen = new Set(clusters.get(cluster));
    this.frame();
  }

  // Pixels for one step on each axis. The axes mean nothing, so they may stretch to fill the box.
  get unit() {
    const { clientWidth, clientHeight } = this.element;
    return [clientWidth - 70, clientHeight - 40].map((size) => (size * this.scale) / data.mapSteps);
  }

  pan(...pixels) {
    const moved = this.centre.map((at, axis) => at + pixels[axis] / this.unit[axis]);
    this.centre = moved.map((at) => Math.min(Math.max(at, 0), data.mapSteps));
    this.draw();
  }

  zoom(steps) {
    this.scale = Math.min(Math.max(this.scale * ZOOM.step ** steps, 1), ZOOM.most);
    this.draw();
  }

  enlargeAt({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    this.pan(clientX - box.x - box.width / 2, clientY - box.y - box.height / 2);
    this.zoom(1);
  }

  onKey(event) {
    const move = {
      ArrowLeft: [-PAN, 0],
      ArrowRight: [PAN, 0],
      ArrowUp: [0, -PAN],
      ArrowDown: [0, PAN],
    };
    const steps = { "+": 1, "=": 1, "-": -1 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(steps || move[event.key])) return;
    event.preventDefault();
    this.element.focus(); // the link that had the focus is about to be drawn anew
    if (steps) this.zoom(steps);
    else this.pan(...move[event.key]);
  }

  draw() {
    const size = [this.element.clientWidth, this.element.clientHeight];
    if (!size[0]) return;
    const { unit } = this;
    const dots = new Map();
    const shown = [];
    for (const entry of this.points) {
      const [x, y] = entry.point.map(
        (at, axis) => size[axis] / 2 + (at - this.centre[axis]) * unit[axis],
      );
      if (x < 0 || y < 0 || x > size[0] || y > size[1]) continue;
      const isChosen = this.chosen.has(entry.verb);
      const colour = this.colours.get(entry.memberships[0]?.[0]) ?? "none";
      const kind = isChosen ? "dots chosen" : `dots colour-${colour}`;
      dots.set(kind, `${dots.get(kind) ?? ""}M${x.toFixed(1)} ${y.toFixed(1)}h0`);
      shown.push({ verb: entry.verb, x, y, isChosen });
    }
    shown.sort((one, other) => other.isChosen - one.isChosen);
    this.element.classList.toggle("choosing", this.chosen.size > 0);
    const paths = [...dots].map(([kind, d]) => svg("path", { class: kind, d }));
    this.element.replaceChildren(...paths, ...labels(shown, size[0]));
  }
}

// The first points get their names, wherever there is still room.
function labels(points, width) {
  const placed = [];
  for (const point of points) {
    const reach = (LABEL.letter * (point.verb.length + 1)) / 2;
    const x = Math.min(Math.max(point.x, reach), width - reach);
    const hits = (other) =>
      Math.abs(other.y - point.y) < LABEL.height && Math.abs(other.x - x) < other.reach + reach;
    if (point.y > LABEL.height && !placed.some(hits)) placed.push({ ...point, x, reach });
    if (placed.length === LABEL.most) break;
  }
  return placed.map(({ verb, x, y, isChosen }) => {
    const link = { href: address("verb", verb), class: isChosen ? "chosen" : "" };
    return svg("a", link, svg("text", { x, y: y - 5 }, verb));
  });
}

function mapView(verb) {
  const map = new VerbMap(verb);
  const button = (text, label, steps) =>
    h("button", { "aria-label": label, onclick: () => map.zoom(steps) }, text);
  const chooser = clusterChooser("All verbs", (name) => map.choose(name));
  return [
    h("h1", "Map of the verbs"),
    h("p.controls", chooser, button("+", "Enlarge", 1), button("−", "Reduce", -1)),
    h(
      "p.aside",
      "Verbs that behave alike lie close; long distances mean little. Colours go by cluster, and repeat. Drag or use the arrow keys, and double-click or press + to enlarge.",
    ),
    map.element,
  ];
}
