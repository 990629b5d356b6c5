// The recording, read in the order in which src/export/html/tables.c writes it.
import { Varints, inflateColumn } from "./columns.js";

export const [RUNNING, RUNNABLE, BLOCKED] = [0, 1, 2];
export const STATE_NAMES = ["Running", "Waiting for a CPU", "Blocked"];
export const NS_PER_US = 1000;

/** @typedef {Awaited<ReturnType<typeof readRecording>>} Recording */
/**
 * The samples of one event, thread and state. Times are microseconds from the start; a wait is
 * stamped when it ended, and its period is its length in nanoseconds.
 * @typedef {Recording["tracks"][number]} Track
 */

class Tables {
  line = 0;

  /**
   * @param {Uint8Array} numbers
   * @param {Uint8Array} texts
   */
  constructor(numbers, texts) {
    this.numbers = new Varints(numbers);
    this.texts = new TextDecoder("utf-8", { ignoreBOM: true }).decode(texts).split("\n");
  }

  number() {
    return this.numbers.next();
  }

  flag() {
    return this.number() !== 0;
  }

  text() {
    return this.texts[this.line++];
  }

  /**
   * @template T
   * @param {() => T} read
   */
  list(read) {
    return Array.from({ length: this.number() }, read);
  }

  /** Lines of source, by number. */
  excerpts() {
    const lines = /** @type {Map<number, string>} */ (new Map());
    for (let line = this.number(); line; line = this.number()) lines.set(line, this.text());
    return lines;
  }
}

/** @param {Tables} from */
function readTables(from) {
  return {
    title: from.text(),
    firstEvent: from.number(),
    lost: from.number(),
    damaged: from.flag(),
    stackCount: from.number(),
    duration: from.number(),
    trigger: from.flag() ? { time: from.number(), cause: from.text() } : null,
    losses: from.list(() => ({ start: from.number(), end: from.number(), count: from.number() })),
    tracks: from.list(() => ({
      event: from.number(),
      thread: from.number(),
      state: from.number(),
      count: from.number(),
    })),
    events: from.list(() => ({ name: from.text(), isTime: from.flag(), wall: from.flag() })),
    threads: from.list(() => ({
      name: from.text(),
      pid: from.number() | 0,
      tid: from.number() | 0,
    })),
    binaries: from.list(() => from.text()),
    functions: from.list(() => ({
      name: from.text(),
      binary: from.number(),
      named: from.flag(),
      kernel: from.flag(),
    })),
    frames: from.list(() => ({ func: from.number(), file: from.number(), line: from.number() })),
    hasSource: from.flag(),
    files: from.list(() => ({ path: from.text(), lines: from.excerpts(), isNewer: from.flag() })),
  };
}

export async function readRecording() {
  const names = ["numbers", "texts", "parents", "frames", "times", "periods", "stacks"];
  const [numbers, texts, ...columns] = await Promise.all(names.map(inflateColumn));
  const [parents, frames, times, periods, stacks] = columns.map((bytes) => new Varints(bytes));
  const tables = readTables(new Tables(numbers, texts));
  return {
    ...tables,
    stackParents: parents.indexes(tables.stackCount).map((back, at) => (back ? at - back : -1)),
    stackFrames: frames.indexes(tables.stackCount),
    tracks: tables.tracks.map((track) => ({
      ...track,
      times: times.series(track.count),
      periods: periods.series(track.count),
      stacks: stacks.indexes(track.count),
    })),
  };
}

/**
 * The first sample at or after `time`.
 * @param {Track} track
 * @param {number} time
 */
export function firstSampleFrom({ times }, time) {
  let low = 0;
  for (let high = times.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}
