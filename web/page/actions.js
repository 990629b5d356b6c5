// What the keys do to the view. Some buttons do the same.
import { TABS, defaultView, spanAround } from "./view.js";

/** @typedef {import("./model.js").Model} Model */
/** @typedef {(model: Model) => Partial<import("./view.js").View>} Action */

/**
 * @param {number} shift in lengths of the range
 * @param {number} factor
 * @returns {Action}
 */
function adjustRange(shift, factor) {
  return ({ view, recording }) => {
    const [from, to] = view.range ?? view.window ?? [0, recording.duration];
    const range = spanAround(
      (from + to) / 2 + shift * (to - from),
      factor * (to - from),
      recording,
    );
    return { range: range[1] - range[0] < recording.duration ? range : null };
  };
}

/**
 * Goes through each thread alone, and then all.
 * @param {number} step
 * @returns {Action}
 */
function stepThread(step) {
  return (model) => {
    const choices = [[], ...model.threadRows().map((row) => [row.thread])];
    const place = choices.findIndex((choice) => choice[0] === model.view.threads[0]);
    return { threads: choices.at((place + step) % choices.length) };
  };
}

/** @type {Action} */
export function zoomTimeline({ view, recording }) {
  if (!view.range) return { window: null };
  const [from, to] = view.range;
  const around = spanAround((from + to) / 2, 1.25 * (to - from), recording);
  return { window: `${around}` === `${view.window}` ? null : around };
}

/** @type {Action} */
export function switchTheme(model) {
  return { theme: model.theme === "dark" ? "light" : "dark" };
}

/** @type {Action} */
function undoOne({ view }) {
  if (view.search) return { search: "" };
  if (view.zoom.length) return { zoom: [] };
  if (view.selected >= 0) return { selected: -1 };
  return view.range ? { range: null } : { window: null, threads: [], state: -1 };
}

/** @type {Record<string, Action | undefined>} */
export const KEY_ACTIONS = {
  ...Object.fromEntries(TABS.map((tab, at) => [at + 1, () => ({ tab })])),
  0: ({ recording, view }) => ({ ...defaultView(recording), theme: view.theme }),
  "+": adjustRange(0, 0.5),
  "=": adjustRange(0, 0.5),
  "-": adjustRange(0, 2),
  "[": adjustRange(-0.5, 1),
  "]": adjustRange(0.5, 1),
  z: zoomTimeline,
  t: stepThread(1),
  T: stepThread(-1),
  d: switchTheme,
  Escape: undoOne,
};
