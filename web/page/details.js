// The side panel: the selected function's lines, callers and callees, or the hottest functions.
import { byId } from "../shared/dom.js";
import { formatShare } from "../shared/format.js";
import { cached } from "./model.js";
import { heaviest } from "./tree.js";
import { baseName, button, element, swatch, withBar } from "./widgets.js";

/** @typedef {import("./model.js").Model} Model */

const [HOTTEST_FUNCTIONS, NEIGHBOURS, LINES_LISTED] = [25, 50, 5];

/**
 * @param {Model} model
 * @param {string} label
 * @param {number} weight
 * @param {number} whole fills the bar
 * @param {Partial<import("./view.js").View>} changes what a click does
 */
function detailEntry(model, label, weight, whole, changes) {
  const share = formatShare(weight, model.selection().weight);
  const entry = button(
    "entry",
    () => model.update(changes),
    element("span", "label", label),
    share,
  );
  entry.title = `${label}: ${model.format(weight)}`;
  return withBar(entry, weight, whole);
}

/**
 * @param {string} heading
 * @param {HTMLElement[]} entries
 */
function detailSection(heading, entries) {
  const section = element(
    "section",
    "",
    ...(entries.length ? entries : [element("p", "empty", "None")]),
  );
  section.ariaLabel = heading;
  return [element("h3", "", heading), section];
}

/**
 * @param {Model} model
 * @param {Float64Array} weights
 * @param {number} most
 * @param {number} whole
 */
function functionEntries(model, weights, most, whole) {
  return heaviest(weights, most).map((func) => {
    const entry = detailEntry(model, model.names[func], weights[func], whole, { selected: func });
    entry.prepend(swatch(model.palette().fill(func)));
    return entry;
  });
}

/**
 * @param {Model} model
 * @param {number} func
 */
function describeFunction(model, func) {
  const functions = model.functions();
  const total = functions.totalByLabel[func];
  const figure = (/** @type {string} */ name, /** @type {number} */ weight) =>
    element(
      "div",
      "",
      element("b", "", formatShare(weight, model.selection().weight)),
      `${name} · ${model.format(weight)}`,
    );
  const lines = model
    .lines()
    .toSorted((a, b) => b.total - a.total)
    .slice(0, LINES_LISTED)
    .map((line) => {
      const place = `${baseName(model.recording.files[line.file].path)}:${line.line}`;
      return detailEntry(model, place, line.total, total, { tab: "source" });
    });
  return [
    element("h2", "", model.names[func]),
    element("p", "dim", model.binaryOf(func)),
    element("div", "figures", figure("total", total), figure("self", functions.selfByLabel[func])),
    ...(lines.length ? detailSection("Lines", lines) : []),
    ...detailSection(
      "Callers",
      functionEntries(model, functions.callersOf(func), NEIGHBOURS, total),
    ),
    ...detailSection(
      "Callees",
      functionEntries(model, functions.calleesOf(func), NEIGHBOURS, total),
    ),
  ];
}

/** @param {Model} model */
function describeAll(model) {
  const entries = functionEntries(
    model,
    model.functions().selfByLabel,
    HOTTEST_FUNCTIONS,
    model.selection().weight,
  );
  return detailSection("Hottest by self", entries);
}

/** @param {Model} model */
export function detailsPanel(model) {
  const panel = byId("details", HTMLElement);
  const render = cached(
    () => [model.selection(), model.view.selected, model.palette()],
    () => {
      const { selected } = model.view;
      panel.replaceChildren(
        ...(selected < 0 ? describeAll(model) : describeFunction(model, selected)),
      );
    },
  );
  return { render };
}
