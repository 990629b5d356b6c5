// The samples that the view's filters leave, summed by stack.
import { NS_PER_US, RUNNING, firstSampleFrom } from "./recording.js";

/** @typedef {import("./recording.js").Track} Track */

/**
 * Adds a track's samples from `first` up to `end` to their stacks, or takes them away again if
 * `end` comes first. Returns the change in weight.
 * @param {Float64Array} byStack
 * @param {Track} track
 * @param {number} first
 * @param {number} end
 */
function addSamples(byStack, { periods, stacks }, first, end) {
  const sign = Math.sign(end - first);
  let weight = 0;
  for (let at = Math.min(first, end), last = Math.max(first, end); at < last; at++) {
    const period = sign * periods[at];
    weight += period;
    byStack[stacks[at]] += period;
  }
  return weight;
}

export class SampleSelection {
  samples = 0;
  weight = 0;
  /** Unlike the rest, this ignores the filter on states. */
  byState = [0, 0, 0];

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./view.js").View} view
   * @param {SampleSelection} [earlier] If only the range differs, as while it is dragged, then only
   * the samples that enter or leave are read.
   */
  constructor(recording, view, earlier) {
    const isWall = recording.events[view.event]?.wall;
    this.view = view;
    const base = earlier && !isWall && this.#canFollow(earlier) ? earlier : null;
    /** @type {Float64Array} */
    this.byStack = base?.byStack.slice() ?? new Float64Array(recording.stackCount);
    this.weight = this.byState[RUNNING] = base?.weight ?? 0;
    /** The part of `byStack` that was off the CPU, if the event has such time. */
    this.waitsByStack = isWall ? this.byStack.slice() : null;
    const [from, to] = view.range ?? [-Infinity, Infinity];
    const threads = new Set(view.threads);
    for (const track of recording.tracks) {
      if (track.event !== view.event || (threads.size && !threads.has(track.thread))) continue;
      const wanted = view.state < 0 || view.state === track.state;
      const weight =
        track.state === RUNNING
          ? this.#addRunning(track, base, wanted)
          : this.#addWaits(track, from, to, wanted);
      this.byState[track.state] += weight;
      if (wanted) this.weight += weight;
    }
  }

  /**
   * Taking weights away leaves nothing behind only while their sums are exact.
   * @param {SampleSelection} earlier
   */
  #canFollow({ view, weight }) {
    const { event, threads, state } = this.view;
    const isUnfiltered = state < 0 && view.state < 0;
    return (
      event === view.event &&
      threads === view.threads &&
      isUnfiltered &&
      Number.isSafeInteger(weight)
    );
  }

  /** @param {Track} track */
  #boundsIn(track) {
    return this.view.range?.map((time) => firstSampleFrom(track, time)) ?? [0, track.count];
  }

  /**
   * @param {Track} track
   * @param {SampleSelection | null} base whose samples are there already
   * @param {boolean} wanted
   */
  #addRunning(track, base, wanted) {
    const [first, end] = this.#boundsIn(track);
    if (!wanted) return track.periods.subarray(first, end).reduce((sum, more) => sum + more, 0);
    const [hadFirst, hadEnd] = base ? base.#boundsIn(track) : [first, first];
    this.samples += end - first;
    return (
      addSamples(this.byStack, track, hadEnd, end) +
      addSamples(this.byStack, track, first, hadFirst)
    );
  }

  /**
   * A wait counts for as much of it as lies in the range.
   * @param {Track} track
   * @param {number} from
   * @param {number} to
   * @param {boolean} wanted
   */
  #addWaits(track, from, to, wanted) {
    const { times, periods, stacks } = track;
    let weight = 0;
    for (let at = firstSampleFrom(track, from); at < times.length; at++) {
      const sinceFrom = Math.min(periods[at], (times[at] - from) * NS_PER_US);
      const inside = sinceFrom - Math.max(0, times[at] - to) * NS_PER_US;
      if (inside <= 0) continue;
      weight += inside;
      if (!wanted) continue;
      this.samples++;
      this.byStack[stacks[at]] += inside;
      if (this.waitsByStack) this.waitsByStack[stacks[at]] += inside;
    }
    return weight;
  }
}
