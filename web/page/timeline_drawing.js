// Draws the timeline: the axis, all threads together, a row for each, losses and the trigger.
import { Activity } from "./activity.js";
import { BLOCKED } from "./recording.js";

/** @typedef {import("./recording.js").Track} Track */

export const [AXIS, OVERVIEW, THREAD_ROW] = [22, 46, 22];
export const THREADS_TOP = AXIS + OVERVIEW;
const [SLICE_WIDTH, TICK_SPACING] = [2, 90];
export const STATE_COLOURS = ["running", "runnable", "blocked"];

/** Turns times into positions and back. */
export class TimeScale {
  /**
   * @param {import("./model.js").Model} model
   * @param {number} canvasWidth
   */
  constructor({ view, recording }, canvasWidth) {
    this.from = view.window?.[0] ?? 0;
    this.to = view.window?.[1] ?? recording.duration;
    this.left = Math.min(200, Math.round(canvasWidth / 4));
    this.width = Math.max(SLICE_WIDTH, canvasWidth - this.left - 10);
  }

  /** @param {number} time */
  xOf(time) {
    return this.left + ((time - this.from) / (this.to - this.from)) * this.width;
  }

  /**
   * The nearest time that shows.
   * @param {number} x
   */
  timeOf(x) {
    const part = Math.max(0, Math.min(1, (x - this.left) / this.width));
    return Math.round(this.from + part * (this.to - this.from));
  }
}

/**
 * A time on the axis, exact to `step`.
 * @param {number} time
 * @param {number} step microseconds
 */
export function formatMoment(time, step) {
  const [unit, name] = time >= 1e6 || step >= 1e5 ? [1e6, "s"] : [1e3, "ms"];
  const decimals = Math.max(0, Math.ceil(Math.log10(unit / Math.max(1, step)) - 1e-9));
  return `${(time / unit).toFixed(decimals)} ${name}`;
}

export class TimelineDrawing {
  /**
   * @param {import("./model.js").Model} model
   * @param {import("./surface.js").Surface} surface
   */
  constructor(model, surface) {
    this.model = model;
    this.surface = surface;
    this.palette = model.palette();
    this.scale = new TimeScale(model, surface.width);
    this.pen = surface.begin(this.palette);
    this.chosen = new Set(model.view.threads);
  }

  /**
   * @param {string} colour of the theme
   * @param {[number, number, number, number]} area
   */
  #fill(colour, ...area) {
    this.pen.fillStyle = this.palette.css(colour);
    this.pen.fillRect(...area);
  }

  /**
   * @param {string} colour of the theme
   * @param {[string, number, number, number]} label
   */
  #write(colour, ...label) {
    this.pen.fillStyle = this.palette.css(colour);
    this.surface.label(...label);
  }

  /** @param {Track[]} tracks */
  #measure(tracks) {
    const { model, scale } = this;
    const count = Math.ceil(scale.width / SLICE_WIDTH);
    const activity = new Activity(
      [scale.from, scale.to],
      count,
      model.event.isTime,
      model.markedStacks(),
    );
    for (const track of tracks)
      if (model.view.state < 0 || track.state === model.view.state) activity.add(track);
    return activity;
  }

  /**
   * One filled outline, since separate bars would show seams.
   * @param {string} colour
   * @param {Float64Array} weights
   * @param {number} bottom
   * @param {number} height
   * @param {number} full the weight that fills it
   */
  #drawArea(colour, weights, bottom, height, full) {
    const { pen, scale } = this;
    const step = scale.width / weights.length;
    pen.beginPath();
    pen.moveTo(scale.left, bottom);
    weights.forEach((weight, slice) => {
      // A lone sample must stay visible.
      const y = bottom - (weight && Math.max(1.5, Math.min(1, weight / full) * height));
      pen.lineTo(scale.left + slice * step, y);
      pen.lineTo(scale.left + (slice + 1) * step, y);
    });
    pen.lineTo(scale.left + scale.width, bottom);
    pen.fillStyle = this.palette.css(colour);
    pen.fill();
  }

  /**
   * @param {Activity} activity
   * @param {number} bottom
   * @param {number} height
   * @param {number} full
   */
  #drawActivity({ byState, marked }, bottom, height, full) {
    for (let state = BLOCKED; state >= 0; state--) {
      if (!byState[state].some(Boolean)) continue;
      const stacked = byState
        .slice(0, state + 1)
        .reduce((sum, more) => sum.map((weight, at) => weight + more[at]));
      this.#drawArea(STATE_COLOURS[state], stacked, bottom, height, full);
    }
    // Where states differ, their colours must still show.
    const markedHeight = this.model.event.wall ? height / 4 : height;
    if (marked.some(Boolean)) this.#drawArea("accent", marked, bottom, markedHeight, full);
  }

  #drawThreads() {
    const { model, surface, scale, chosen, pen } = this;
    const { top, height, width } = surface;
    const first = Math.floor(top / THREAD_ROW);
    const rows = model
      .threadRows()
      .slice(first, first + Math.ceil((height - THREADS_TOP) / THREAD_ROW) + 1);
    const activities = rows.map((row) => this.#measure(row.tracks));
    const peak = Math.max(...activities.map((activity) => activity.peak));
    rows.forEach(({ thread }, at) => {
      const y = THREADS_TOP + (first + at) * THREAD_ROW - top;
      const { name, tid } = model.recording.threads[thread];
      pen.globalAlpha = !chosen.size || chosen.has(thread) ? 1 : 0.35;
      if (chosen.has(thread)) this.#fill("accent-soft", 0, y, width, THREAD_ROW);
      this.#fill("soft", scale.left, y + 3, scale.width, THREAD_ROW - 5);
      this.#write("text", name, 12, y + THREAD_ROW / 2 + 1, scale.left - 78);
      pen.textAlign = "right";
      this.#write("dim", String(tid), scale.left - 10, y + THREAD_ROW / 2 + 1, 60);
      pen.textAlign = "left";
      const full = model.event.isTime ? activities[at].sliceNs : peak;
      this.#drawActivity(activities[at], y + THREAD_ROW - 2, THREAD_ROW - 5, full);
    });
    pen.globalAlpha = 1;
  }

  #drawAxis() {
    const { scale } = this;
    const least = Math.max(1, ((scale.to - scale.from) * TICK_SPACING) / scale.width);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    for (let time = Math.ceil(scale.from / step) * step; time < scale.to; time += step) {
      const x = Math.round(scale.xOf(time));
      const label = formatMoment(time, step);
      this.#fill("edge", x, 6, 1, THREADS_TOP - 8);
      if (x + 5 + this.pen.measureText(label).width < scale.left + scale.width)
        this.#write("dim", label, x + 5, 13, Infinity);
    }
  }

  #drawOverview() {
    const { model, chosen, scale } = this;
    const rows = model.threadRows().filter((row) => !chosen.size || chosen.has(row.thread));
    // Idle threads would drown the busy ones.
    const tracks = rows
      .flatMap((row) => row.tracks)
      .filter((track) => track.state !== BLOCKED || model.view.state === BLOCKED);
    const activity = this.#measure(tracks);
    const { peak, sliceNs } = activity;
    this.#drawActivity(activity, THREADS_TOP - 3, OVERVIEW - 6, peak);
    const perSecond = `${model.format((peak / sliceNs) * 1e9)} a second`;
    const highest = model.event.isTime ? `${(peak / sliceNs).toFixed(1)} threads` : perSecond;
    this.#write(
      "text",
      chosen.size ? "Chosen threads" : "All threads",
      12,
      AXIS + 12,
      scale.left - 20,
    );
    this.#write("dim", `peak ${highest}`, 12, AXIS + 29, scale.left - 20);
  }

  #drawMarks() {
    const { pen, scale } = this;
    const { height } = this.surface;
    const { losses, trigger } = this.model.recording;
    const lost = new Path2D();
    let drawnUntil = 0;
    for (const { start, end } of losses) {
      if (end < scale.from || start > scale.to) continue;
      const left = Math.floor(scale.xOf(Math.max(start, scale.from)));
      const right = Math.max(left + 2, Math.ceil(scale.xOf(Math.min(end, scale.to))));
      if (right > drawnUntil) lost.rect(left, AXIS, right - left, height);
      drawnUntil = Math.max(drawnUntil, right);
    }
    pen.save();
    pen.clip(lost);
    this.#fill("lost", scale.left, AXIS, scale.width, 3);
    pen.globalAlpha = 0.22;
    this.#fill("lost", scale.left, AXIS, scale.width, height);
    pen.restore();
    if (!trigger || trigger.time < scale.from || trigger.time > scale.to) return;
    const x = Math.round(scale.xOf(trigger.time));
    const flagLeft = x > scale.left + 60 ? x - 53 : x;
    this.#fill("trigger", x - 1, 4, 2, height);
    this.#fill("trigger", flagLeft, 4, 53, 17);
    this.#write("card", "trigger", flagLeft + 7, 13, Infinity);
  }

  draw() {
    this.#drawThreads();
    this.#fill("card", 0, 0, this.surface.width, THREADS_TOP);
    this.#drawAxis();
    this.#drawOverview();
    this.#drawMarks();
  }
}
