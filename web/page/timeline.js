// The timeline's pointer: choosing a range and threads, and zooming.
import { byId } from "../shared/dom.js";
import { formatCount } from "../shared/format.js";
import { cached } from "./model.js";
import { Surface } from "./surface.js";
import {
  AXIS,
  THREADS_TOP,
  THREAD_ROW,
  TimeScale,
  TimelineDrawing,
  formatMoment,
} from "./timeline_drawing.js";
import { spanAround } from "./view.js";
import { showTooltip } from "./widgets.js";

/** How near, in pixels, counts as on something. */
const REACH = 4;

export class Timeline {
  /**
   * @type {{startX: number, moved: boolean, rangeAt: (time: number) => import("./view.js").Span} |
   * null}
   */
  #drag = null;

  /** @param {import("./model.js").Model} model */
  constructor(model) {
    this.model = model;
    this.surface = new Surface("timeline", model.changed);
    const { canvas } = this.surface;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", () => this.#release());
    canvas.addEventListener("pointercancel", () => (this.#drag = null));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get #scale() {
    return new TimeScale(this.model, this.surface.width);
  }

  /** @param {MouseEvent} event */
  #threadAt({ offsetY }) {
    const row = Math.floor((offsetY - THREADS_TOP + this.surface.top) / THREAD_ROW);
    return offsetY < THREADS_TOP ? undefined : this.model.threadRows()[row]?.thread;
  }

  /**
   * What a drag from here would do.
   * @param {MouseEvent} event
   */
  #gripAt({ offsetX: x, offsetY: y }) {
    const scale = this.#scale;
    const { view, recording } = this.model;
    const start = scale.timeOf(x);
    /**
     * @param {number} fixed
     * @returns {(time: number) => import("./view.js").Span}
     */
    const stretch = (fixed) => (time) =>
      spanAround((fixed + time) / 2, Math.abs(time - fixed), recording);
    if (view.range) {
      const [from, to] = view.range;
      if (Math.abs(x - scale.xOf(to)) <= REACH)
        return { cursor: "ew-resize", rangeAt: stretch(from) };
      if (Math.abs(x - scale.xOf(from)) <= REACH)
        return { cursor: "ew-resize", rangeAt: stretch(to) };
      // Only the axis moves a range, so that a narrower one can be drawn inside it.
      const slide = (/** @type {number} */ time) =>
        spanAround((from + to) / 2 + time - start, to - from, recording);
      if (y < AXIS && start > from && start < to) return { cursor: "grab", rangeAt: slide };
    }
    return { cursor: "crosshair", rangeAt: stretch(start) };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0) return;
    if (event.offsetX >= this.#scale.left - REACH) {
      this.#drag = { startX: event.offsetX, moved: false, rangeAt: this.#gripAt(event).rangeAt };
      this.surface.canvas.setPointerCapture(event.pointerId);
      return;
    }
    const thread = this.#threadAt(event);
    const { threads } = this.model.view;
    const others = threads.filter((other) => other !== thread);
    if (thread === undefined) this.model.update({ threads: [] });
    else if (event.ctrlKey || event.metaKey || event.shiftKey)
      this.model.update({ threads: threads.includes(thread) ? others : [...others, thread] });
    else this.model.update({ threads: threads.length && !others.length ? [] : [thread] });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [drag, scale] = [this.#drag, this.#scale];
    if (drag) {
      drag.moved ||= Math.abs(event.offsetX - drag.startX) >= 2;
      if (drag.moved) this.model.update({ range: drag.rangeAt(scale.timeOf(event.offsetX)) });
    } else {
      const onNames = event.offsetX < scale.left - REACH;
      this.surface.canvas.style.cursor = onNames ? "pointer" : this.#gripAt(event).cursor;
    }
    showTooltip(event, drag ? [] : this.#describe(event));
  }

  #release() {
    if (this.#drag && !this.#drag.moved) this.model.update({ range: null });
    this.#drag = null;
  }

  /** @param {PointerEvent} event */
  #describe(event) {
    const scale = this.#scale;
    const { threads, losses, trigger } = this.model.recording;
    const thread = threads[this.#threadAt(event) ?? -1];
    const lines = thread ? [`${thread.name} · pid ${thread.pid}, tid ${thread.tid}`] : [];
    if (event.offsetX < scale.left) return lines;
    const [from, to] = [scale.timeOf(event.offsetX - REACH), scale.timeOf(event.offsetX + REACH)];
    lines.push(formatMoment(scale.timeOf(event.offsetX), (scale.to - scale.from) / scale.width));
    const lost = losses.reduce(
      (sum, loss) => sum + (loss.start <= to && loss.end >= from ? loss.count : 0),
      0,
    );
    if (lost) lines.push(`${formatCount(lost, "record")} lost here`);
    if (trigger && trigger.time >= from && trigger.time <= to)
      lines.push(`Trigger: ${trigger.cause}`);
    return lines;
  }

  /**
   * With Ctrl, or in a pinch, zooms about the pointer; sideways, pans.
   * @param {WheelEvent} event
   */
  #wheel(event) {
    const zooms = event.ctrlKey || event.metaKey;
    if (!zooms && Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    const scale = this.#scale;
    const { recording } = this.model;
    const [length, middle] = [scale.to - scale.from, (scale.from + scale.to) / 2];
    const factor = zooms ? 2 ** (Math.max(-100, Math.min(100, event.deltaY)) / 150) : 1;
    const pivot = scale.timeOf(event.offsetX);
    const moved = pivot + (middle - pivot) * factor + (event.deltaX * length) / scale.width;
    const span = spanAround(moved, Math.max(100, length * factor), recording);
    this.model.update({ window: span[1] - span[0] < recording.duration ? span : null });
  }

  #draw = cached(
    () => {
      const { model, surface } = this;
      const { event, state, threads, window } = model.view;
      return [
        event,
        state,
        threads,
        window,
        model.markedStacks(),
        model.palette(),
        surface.geometry,
      ];
    },
    () => new TimelineDrawing(this.model, this.surface).draw(),
  );

  /** The range is an element over the canvas, so dragging it draws nothing again. */
  render() {
    const height = THREADS_TOP + this.model.threadRows().length * THREAD_ROW + 6;
    this.surface.scroller.style.height = `${height}px`;
    this.surface.resize(height);
    this.#draw();
    const [{ range }, scale, shades] = [this.model.view, this.#scale, byId("shades", HTMLElement)];
    shades.hidden = !range;
    if (!range) return;
    const [left, right] = range.map((time) =>
      Math.max(-2, Math.min(scale.width + 2, scale.xOf(time) - scale.left)),
    );
    Object.assign(shades.style, { left: `${scale.left}px`, width: `${scale.width}px` });
    Object.assign(byId("range", HTMLElement).style, {
      left: `${left}px`,
      width: `${right - left}px`,
    });
  }
}
