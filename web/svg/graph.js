// Zoom and search for the flame graph that src/export/svg.c writes.
import { byId } from "../shared/dom.js";
import { formatShare, formatWeight } from "../shared/format.js";
import { matchNames } from "../shared/search.js";

const [ROW, BOTTOM, NARROWEST_BOX, NARROWEST_LABEL] = [18, 12, 0.25, 16];
const HINT = "Click to zoom · Esc to reset · / to search";

/** @param {string} id of a list in which each number follows a comma */
function readNumbers(id) {
  return /** @type {number[]} */ (JSON.parse(`[${byId(id, SVGElement).textContent.slice(1)}]`));
}

/** Every box, depth first: the descendants of box `at` are those before `end[at]`. */
function readBoxes() {
  const list = byId("tree", SVGElement);
  const compares = list.dataset.sides === "2";
  const [name, forks, weights, colours] = ["tree", "forks", "weights", "colours"].map(readNumbers);
  const count = name.length;
  const colour = compares ? colours : name.map((label) => colours[label]);
  const parent = new Int32Array(count).map((_, at) => at - 1);
  for (let at = 0; at < forks.length; at += 2) parent[forks[at]] = forks[at + 1];
  const depth = new Int32Array(count);
  for (let at = 1; at < count; at++) depth[at] = depth[parent[at]] + 1;
  const [total, old] = [new Float64Array(count), new Float64Array(count)];
  for (let at = 0; at < weights.length; at += compares ? 3 : 2) {
    total[weights[at]] = weights[at + 1];
    if (compares) old[weights[at]] = weights[at + 2];
  }
  const width = total.map((self, at) => Math.max(self, old[at]));
  const end = new Int32Array(count).map((_, at) => at + 1);
  for (let at = count - 1; at > 0; at--) {
    total[parent[at]] += total[at];
    old[parent[at]] += old[at];
    width[parent[at]] += width[at];
    end[parent[at]] = Math.max(end[parent[at]], end[at]);
  }
  const isTime = list.dataset.time === "1";
  return { count, compares, isTime, depth, name, colour, total, old, width, end, parent };
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = text;
  return made;
}

class Graph {
  names = byId("names", SVGElement).textContent.split("\n");
  boxes = readBoxes();
  area = byId("boxes", SVGSVGElement);
  search = byId("search", HTMLInputElement);
  matches = matchNames(this.names, "");
  zoomed = 0;

  /** @param {number} at */
  describe(at) {
    const { total, old, compares, isTime, name } = this.boxes;
    const change = total[at] - old[at];
    const cost = compares
      ? `${formatWeight(old[at], isTime)} → ${formatWeight(total[at], isTime)}, ` +
        `${change < 0 ? "-" : "+"}${formatShare(Math.abs(change), old[0] || total[0])}`
      : `${formatWeight(total[at], isTime)}, ${formatShare(total[at], total[0])}`;
    return `${this.names[name[at]]} (${cost})`;
  }

  /**
   * @param {number} at
   * @param {number} left
   * @param {number} width parts of the whole width
   */
  box(at, left, width, hasLabel = true) {
    const { depth, name, colour } = this.boxes;
    const place = { x: `${100 * left}%`, width: `${100 * width}%`, y: depth[at] * ROW };
    const made = shape("svg", { ...place, height: ROW, "data-box": at });
    const fill = `c${colour[at]}${this.matches[name[at]] ? " match" : ""}`;
    made.append(
      shape("title", {}, this.describe(at)),
      shape("rect", { class: fill, width: "100%", height: "100%" }),
    );
    if (hasLabel) made.append(shape("text", { x: 4, y: 13 }, this.names[name[at]]));
    made.classList.toggle("outer", at < this.zoomed);
    return made;
  }

  draw() {
    const { depth, width, end, parent } = this.boxes;
    const pixels = this.area.width.baseVal.value;
    const drawn = document.createDocumentFragment();
    for (let at = parent[this.zoomed]; at >= 0; at = parent[at]) drawn.prepend(this.box(at, 0, 1));
    const nextLeft = new Map([[depth[this.zoomed], 0]]);
    let rows = 1;
    for (let at = this.zoomed; at < end[this.zoomed];) {
      const left = nextLeft.get(depth[at]) ?? 0;
      const part = width[at] / width[this.zoomed];
      nextLeft.set(depth[at], left + part).set(depth[at] + 1, left);
      const shows = part * pixels >= NARROWEST_BOX;
      if (shows) {
        drawn.append(this.box(at, left, part, part * pixels >= NARROWEST_LABEL));
        rows = Math.max(rows, depth[at] + 1);
      }
      at = shows ? at + 1 : end[at];
    }
    this.area.replaceChildren(drawn);
    const height = this.area.y.baseVal.value + rows * ROW + BOTTOM;
    document.documentElement.setAttribute("height", String(height));
  }

  find() {
    const { count, name, total, end } = this.boxes;
    this.matches = matchNames(this.names, this.search.value);
    let matched = 0;
    for (let at = 0; at < count; at = this.matches[name[at]] ? end[at] : at + 1)
      if (this.matches[name[at]]) matched += total[at];
    byId("matched", SVGElement).textContent =
      this.search.value && `Matched ${formatShare(matched, total[0])}`;
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key === "Escape") {
      this.zoomed = 0;
      this.search.value = "";
      this.search.blur();
      this.find();
    } else if (event.key === "/" && event.target !== this.search) {
      event.preventDefault();
      this.search.focus();
    }
  }
}

/** @param {Event} event */
function boxOf(event) {
  const box = event.target instanceof Element && event.target.closest("[data-box]");
  return box ? Number(box.getAttribute("data-box")) : null;
}

addEventListener("DOMContentLoaded", () => {
  const graph = new Graph();
  const status = byId("status", SVGElement);
  status.textContent = HINT;
  document.documentElement.setAttribute("width", "100%");
  byId("controls", SVGElement).removeAttribute("display");
  graph.area.classList.add("live");
  graph.area.addEventListener("click", (event) => {
    graph.zoomed = boxOf(event) ?? graph.zoomed;
    graph.draw();
  });
  addEventListener("mouseover", (event) => {
    const at = boxOf(event);
    status.textContent = at === null ? HINT : graph.describe(at);
  });
  graph.search.addEventListener("input", () => graph.find());
  addEventListener("keydown", (event) => graph.press(event));
  addEventListener("resize", () => graph.draw());
  graph.draw();
});
