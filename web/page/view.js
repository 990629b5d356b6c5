// What the user has chosen, and its form as a URL fragment.

/** @typedef {import("./recording.js").Recording} Recording */
/** @typedef {ReturnType<typeof defaultView>} View */
/** @typedef {[number, number]} Span microseconds from the start */

export const TABS = ["flame", "inverted", "functions", "source"];
export const SORT_KEYS = ["self", "total", "name", "binary"];

/** @param {Recording} recording */
export function defaultView(recording) {
  return {
    tab: "flame",
    event: recording.firstEvent,
    /** The samples that count. */
    range: /** @type {Span | null} */ (null),
    /** What the timeline shows. */
    window: /** @type {Span | null} */ (null),
    /** Empty for all. */
    threads: /** @type {number[]} */ ([]),
    /** -1 for all. */
    state: -1,
    /** The functions from the root of the flame graph to the frame that fills its width. */
    zoom: /** @type {number[]} */ ([]),
    /** A function, or -1. */
    selected: -1,
    search: "",
    /** After "-", in reverse. */
    sort: "self",
    /** Empty to follow the system. */
    theme: "",
  };
}

/**
 * @param {View} view
 * @param {Recording} recording
 */
export function viewToFragment(view, recording) {
  const defaults = new Map(Object.entries(defaultView(recording)));
  const changed = Object.entries(view).filter(
    ([key, value]) => `${value}` !== `${defaults.get(key)}`,
  );
  const text = new URLSearchParams(changed.map(([key, value]) => [key, `${value}`])).toString();
  return `#${text.replaceAll("%2C", ",")}`;
}

/**
 * Anything that does not fit the recording is left at its default.
 * @param {string} fragment
 * @param {Recording} recording
 * @returns {View}
 */
export function viewFromFragment(fragment, recording) {
  const given = new URLSearchParams(fragment.slice(1));
  const indexes = (/** @type {string} */ key, /** @type {number} */ count) => {
    const words = given.get(key)?.split(",") ?? [];
    return words.every((word) => /^\d+$/.test(word) && +word < count) ? words.map(Number) : [];
  };
  const span = (/** @type {string} */ key) => {
    const [from, to] = indexes(key, recording.duration + 1);
    return from < to ? /** @type {Span} */ ([from, to]) : null;
  };
  const choice = (/** @type {string} */ key, /** @type {string[]} */ choices) =>
    choices.find((one) => one === given.get(key)) ?? choices[0];
  return {
    tab: choice("tab", TABS),
    event: indexes("event", recording.events.length)[0] ?? recording.firstEvent,
    range: span("range"),
    window: span("window"),
    threads: indexes("threads", recording.threads.length),
    state: indexes("state", 3)[0] ?? -1,
    zoom: indexes("zoom", recording.functions.length),
    selected: indexes("selected", recording.functions.length)[0] ?? -1,
    search: given.get("search") ?? "",
    sort: choice("sort", [...SORT_KEYS, ...SORT_KEYS.map((key) => `-${key}`)]),
    theme: choice("theme", ["", "light", "dark"]),
  };
}

/**
 * A span of about `length` around `middle`, moved to lie inside the recording.
 * @param {number} middle
 * @param {number} length
 * @param {Recording} recording
 * @returns {Span}
 */
export function spanAround(middle, length, { duration }) {
  length = Math.min(duration, Math.max(1, Math.round(length)));
  const from = Math.max(0, Math.min(duration - length, Math.round(middle - length / 2)));
  return [from, from + length];
}
