// The samples that the view's filters leave, summed by stack.
import { NS_PER_US, RUNNING, firstSampleFrom } from "./recording.js";

/** @typedef {import("./recording.js").Track} Track */

export class SampleSelection {
  samples = 0;
  weight = 0;
  /** Unlike the rest, this ignores the filter on states. */
  byState = [0, 0, 0];

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./view.js").View} view
   */
  constructor(recording, view) {
    this.byStack = new Float64Array(recording.stackCount);
    /** The part of `byStack` that was off the CPU, if the event has such time. */
    this.waitsByStack = recording.events[view.event]?.wall ? this.byStack.slice() : null;
    const [from, to] = view.range ?? [-Infinity, Infinity];
    const threads = new Set(view.threads);
    for (const track of recording.tracks) {
      if (track.event !== view.event || (threads.size && !threads.has(track.thread))) continue;
      const wanted = view.state < 0 || view.state === track.state;
      const weight =
        track.state === RUNNING
          ? this.#addRunning(track, from, to, wanted)
          : this.#addWaits(track, from, to, wanted);
      this.byState[track.state] += weight;
      if (wanted) this.weight += weight;
    }
  }

  /**
   * @param {Track} track
   * @param {number} from
   * @param {number} to
   * @param {boolean} wanted
   */
  #addRunning(track, from, to, wanted) {
    const { periods, stacks } = track;
    const { byStack } = this;
    const [first, end] = [firstSampleFrom(track, from), firstSampleFrom(track, to)];
    let weight = 0;
    for (let at = first; at < end; at++) {
      weight += periods[at];
      if (wanted) byStack[stacks[at]] += periods[at];
    }
    if (wanted) this.samples += end - first;
    return weight;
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
