// How much each state weighs in each slice of the timeline.
import { NS_PER_US, RUNNING, firstSampleFrom } from "./recording.js";

export class Activity {
  /**
   * @param {import("./view.js").Span} span
   * @param {number} count of slices
   * @param {boolean} isTime a sample then covers the period before it
   * @param {Uint8Array | null} markedStacks
   */
  constructor([from, to], count, isTime, markedStacks) {
    this.from = from;
    this.to = to;
    this.count = count;
    this.isTime = isTime;
    this.markedStacks = markedStacks;
    this.byState = [0, 1, 2].map(() => new Float64Array(count));
    /** The part of all states that is in marked stacks. */
    this.marked = new Float64Array(count);
    /** The weight of a thread that fills a slice with time. */
    this.sliceNs = ((to - from) / count) * NS_PER_US;
  }

  /** @param {import("./recording.js").Track} track */
  add(track) {
    const { times, periods, stacks, state } = track;
    const { from, count, sliceNs, isTime, marked, markedStacks } = this;
    const weights = this.byState[state];
    const slicesPerUs = NS_PER_US / sliceNs;
    const last = isTime || state !== RUNNING ? times.length : firstSampleFrom(track, this.to);
    for (let at = firstSampleFrom(track, from); at < last; at++) {
      const isMarked = markedStacks !== null && markedStacks[stacks[at]] === 1;
      const end = (times[at] - from) * slicesPerUs;
      const start = isTime ? Math.max(0, end - periods[at] / sliceNs) : end;
      for (let slice = Math.floor(start); slice <= end && slice < count; slice++) {
        const weight = isTime
          ? (Math.min(end, slice + 1) - Math.max(start, slice)) * sliceNs
          : periods[at];
        weights[slice] += weight;
        if (isMarked) marked[slice] += weight;
      }
    }
  }

  /** The weight of the fullest slice. */
  get peak() {
    const [running, runnable, blocked] = this.byState;
    return running.reduce(
      (most, weight, at) => Math.max(most, weight + runnable[at] + blocked[at]),
      0,
    );
  }
}
