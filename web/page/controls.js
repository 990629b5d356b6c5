// The header, and the bars above the timeline and the tabs.
import { byId } from "../shared/dom.js";
import { formatCount, formatShare, formatTime } from "../shared/format.js";
import { switchTheme, zoomTimeline } from "./actions.js";
import { cached } from "./model.js";
import { NS_PER_US, STATE_NAMES } from "./recording.js";
import { STATE_COLOURS, formatMoment } from "./timeline_drawing.js";
import { button, element, swatch } from "./widgets.js";

/** @typedef {import("./model.js").Model} Model */

/** @param {import("./recording.js").Recording} recording */
function showFacts({ title, tracks, duration, threads, lost, damaged, trigger }) {
  byId("title", HTMLElement).textContent = title || "ringside";
  document.title = title ? `${title} · ringside` : "ringside";
  const samples = tracks.reduce((sum, track) => sum + track.count, 0);
  const facts = [
    // A recording without times has all its samples in one microsecond.
    duration > 1 && formatTime(duration * NS_PER_US),
    formatCount(samples, "sample"),
    formatCount(new Set(threads.map((thread) => thread.tid)).size, "thread"),
    trigger && `snapshot: ${trigger.cause}`,
  ];
  byId("facts", HTMLElement).textContent = facts.filter(Boolean).join(" · ");
  const problems = [lost && `${formatCount(lost, "record")} lost`, damaged && "damaged file"];
  const warning = byId("warning", HTMLElement);
  warning.textContent = problems.filter(Boolean).join(" · ");
  warning.hidden = !warning.textContent;
}

/**
 * A chip for each filter in force, which lifts it.
 * @param {Model} model
 */
function filterChips(model) {
  const { range, window, threads, zoom } = model.view;
  const chips = /** @type {HTMLElement[]} */ ([]);
  /**
   * @param {string} text
   * @param {Partial<import("./view.js").View>} changes
   */
  const add = (text, changes) =>
    chips.push(button("chip on", () => model.update(changes), `${text}  ×`));
  if (range) {
    const length = range[1] - range[0];
    add(`${formatTime(length * NS_PER_US)} from ${formatMoment(range[0], length / 100)}`, {
      range: null,
    });
  }
  if (threads.length === 1) add(model.recording.threads[threads[0]].name, { threads: [] });
  if (threads.length > 1) add(formatCount(threads.length, "thread"), { threads: [] });
  if (zoom.length) add("Flame graph zoomed", { zoom: [] });
  if (range || window) {
    const text = zoomTimeline(model).window ? "Zoom to range" : "Zoom out";
    chips.push(button("chip", () => model.update(zoomTimeline(model)), text));
  }
  return chips;
}

/** @param {Model} model */
function stateChips(model) {
  if (!model.event.wall)
    return [element("span", "dim", model.view.range ? "" : "Drag to choose a range")];
  return STATE_NAMES.map((name, state) => {
    const isOn = model.view.state === state;
    const chip = button(
      isOn ? "chip on" : "chip",
      () => model.update({ state: isOn ? -1 : state }),
      swatch(`var(--${STATE_COLOURS[state]})`),
      `${name} ${model.format(model.selection().byState[state])}`,
    );
    chip.ariaPressed = String(isOn);
    return chip;
  });
}

export class Controls {
  search = byId("search", HTMLInputElement);
  help = byId("keys", HTMLDialogElement);
  #events = byId("event", HTMLSelectElement);
  #tabs = [...byId("tabs", HTMLElement).querySelectorAll("button")];

  /** @param {Model} model */
  constructor(model) {
    this.model = model;
    const { events, tracks } = model.recording;
    showFacts(model.recording);
    const sampled = [...new Set(tracks.map((track) => track.event))].sort((a, b) => a - b);
    this.#events.append(...sampled.map((event) => new Option(events[event].name, String(event))));
    this.#events.hidden = sampled.length < 2;
    this.#events.addEventListener("change", () =>
      model.update({ event: Number(this.#events.value), state: -1, threads: [] }),
    );
    this.search.addEventListener("input", () => model.update({ search: this.search.value }));
    for (const tab of this.#tabs)
      tab.addEventListener("click", () => model.update({ tab: tab.value }));
    byId("theme", HTMLElement).addEventListener("click", () => model.update(switchTheme(model)));
    byId("show-keys", HTMLElement).addEventListener("click", () => this.help.showModal());
    this.help.addEventListener("click", () => this.help.close());
  }

  #show() {
    const { model } = this;
    const { view } = model;
    const { weight, samples } = model.selection();
    this.#events.value = String(view.event);
    if (this.search.value !== view.search) this.search.value = view.search;
    byId("matched", HTMLElement).textContent =
      view.search && formatShare(model.markedWeight(), weight);
    byId("amount", HTMLElement).textContent = model.format(weight);
    const measure = model.event.wall ? "wall time" : model.event.name;
    byId("sampled", HTMLElement).textContent = `${measure} in ${formatCount(samples, "sample")}`;
    byId("filters", HTMLElement).replaceChildren(...filterChips(model));
    byId("states", HTMLElement).replaceChildren(...stateChips(model));
    for (const tab of this.#tabs) tab.ariaSelected = String(tab.value === view.tab);
    const legend = [
      ...model.palette().legend,
      ...(model.event.wall ? [{ name: "off the CPU", colour: "var(--waiting)" }] : []),
    ];
    byId("legend", HTMLElement).replaceChildren(
      ...legend.map(({ name, colour }) => element("span", "", swatch(colour), name)),
    );
  }

  render = cached(
    () => [this.model.view, this.model.palette()],
    () => this.#show(),
  );
}
