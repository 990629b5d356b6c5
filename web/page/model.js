// The view, and all that follows from it. Each result is kept until something it needs changes.
import { formatWeight } from "../shared/format.js";
import { matchNames } from "../shared/search.js";
import { inverted, topDown } from "./branches.js";
import { Palette } from "./palette.js";
import { RUNNING } from "./recording.js";
import { SampleSelection } from "./selection.js";
import { Tree, WeightedTree, heaviest } from "./tree.js";
import { viewFromFragment } from "./view.js";

/** @typedef {import("./recording.js").Recording} Recording */
/** @typedef {import("./view.js").View} View */

/**
 * A function that calls `compute` again only when one of its `inputs` is a different value.
 * @template T
 * @param {() => unknown[]} inputs
 * @param {(earlier?: T) => T} compute
 * @returns {() => T}
 */
export function cached(inputs, compute) {
  let last = /** @type {{inputs: unknown[], result: T} | null} */ (null);
  return () => {
    const now = inputs();
    if (!last || last.inputs.some((input, at) => input !== now[at]))
      last = { inputs: now, result: compute(last?.result) };
    return last.result;
  };
}

/**
 * The tree of source lines; its labels index `sites`.
 * @param {Recording} recording
 */
function buildLineTree(recording) {
  const labels = /** @type {Map<string, number>} */ (new Map());
  const sites = /** @type {Recording["frames"]} */ ([]);
  const frameLabels = Int32Array.from(recording.frames, (frame) => {
    const key = `${frame.func},${frame.file},${frame.line}`;
    const label = labels.get(key) ?? sites.push(frame) - 1;
    labels.set(key, label);
    return label;
  });
  return { sites, tree: new Tree(recording, frameLabels, sites.length) };
}

/**
 * The threads that have samples of `event`, busiest first.
 * @param {Recording} recording
 * @param {number} event
 */
function rankThreads({ threads, tracks }, event) {
  const busy = new Float64Array(threads.length);
  const own = threads.map(() => /** @type {Recording["tracks"]} */ ([]));
  for (const track of tracks) {
    if (track.event !== event) continue;
    own[track.thread].push(track);
    busy[track.thread] += 1 + (track.state === RUNNING ? track.count : 0);
  }
  return heaviest(busy).map((thread) => ({ thread, tracks: own[thread] }));
}

export class Model {
  /**
   * @param {Recording} recording
   * @param {() => void} changed called after each update
   */
  constructor(recording, changed) {
    this.recording = recording;
    this.changed = changed;
    this.view = viewFromFragment(location.hash, recording);
    this.names = recording.functions.map((func) => func.name);
    const frameLabels = Int32Array.from(recording.frames, (frame) => frame.func);
    this.tree = new Tree(recording, frameLabels, this.names.length);
  }

  /** @param {Partial<View>} changes */
  update(changes) {
    const retabbed = changes.tab !== undefined && changes.tab !== this.view.tab;
    // A zoom is a path, which means nothing in another tab's tree.
    this.view = { ...this.view, ...(retabbed ? { zoom: [] } : {}), ...changes };
    this.changed();
  }

  get event() {
    return this.recording.events[this.view.event] ?? { name: "", isTime: false, wall: false };
  }

  get theme() {
    return (
      this.view.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")
    );
  }

  /** @param {number} weight */
  format(weight) {
    return formatWeight(weight, this.event.isTime);
  }

  /** @param {number} func */
  binaryOf(func) {
    return this.recording.binaries[this.recording.functions[func].binary];
  }

  palette = cached(
    () => [this.theme],
    () => new Palette(this.recording, this.tree, this.theme),
  );

  threadRows = cached(
    () => [this.view.event],
    () => rankThreads(this.recording, this.view.event),
  );

  selection = cached(
    () => [this.view.event, this.view.range, this.view.threads, this.view.state],
    (/** @type {SampleSelection | undefined} */ earlier) =>
      new SampleSelection(this.recording, this.view, earlier),
  );

  functions = cached(
    () => [this.selection()],
    () => new WeightedTree(this.tree, this.selection().byStack),
  );

  flameRoot = cached(
    () => [this.selection(), this.view.tab],
    () => {
      const { waitsByStack } = this.selection();
      const waits = waitsByStack && new WeightedTree(this.tree, waitsByStack);
      return (this.view.tab === "inverted" ? inverted : topDown)(this.functions(), waits);
    },
  );

  #lineTree = cached(
    () => [],
    () => buildLineTree(this.recording),
  );

  /** Every place that has a line and a cost, in the selected function if there is one. */
  lines = cached(
    () => [this.selection(), this.view.selected],
    () => {
      const { sites, tree } = this.#lineTree();
      const { selfByLabel, totalByLabel } = new WeightedTree(tree, this.selection().byStack);
      const { selected } = this.view;
      return sites.flatMap((site, at) =>
        site.line && totalByLabel[at] && (selected < 0 || site.func === selected)
          ? { ...site, self: selfByLabel[at], total: totalByLabel[at] }
          : [],
      );
    },
  );

  /** Which functions the search finds. */
  matches = cached(
    () => [this.view.search],
    () => matchNames(this.names, this.view.search),
  );

  /** Which stacks hold a function that the search finds, or else the selected one. */
  markedStacks = cached(
    () => [this.view.search || this.view.selected],
    () => {
      if (this.view.search) return this.tree.stacksWith(this.matches());
      if (this.view.selected < 0) return null;
      const marked = new Uint8Array(this.names.length);
      marked[this.view.selected] = 1;
      return this.tree.stacksWith(marked);
    },
  );

  markedWeight = cached(
    () => [this.selection(), this.markedStacks()],
    () => {
      const [marked, { byStack }] = [this.markedStacks() ?? new Uint8Array(), this.selection()];
      let weight = 0;
      for (let stack = 0; stack < marked.length; stack++) weight += marked[stack] * byStack[stack];
      return weight;
    },
  );
}
