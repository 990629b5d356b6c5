// A canvas that covers the visible part of a scrolling drawing, however tall that is.
import { byId } from "../shared/dom.js";
import { element, showTooltip } from "./widgets.js";

export class Surface {
  canvas = element("canvas", "");
  pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  #rest = element("div", "");
  /** @type {Map<string, number>} */
  #textWidths = new Map();

  /**
   * @param {string} id of the scrolling element
   * @param {() => void} moved it scrolled or changed size
   */
  constructor(id, moved) {
    this.scroller = byId(id, HTMLElement);
    this.scroller.append(this.canvas, this.#rest);
    this.scroller.addEventListener("scroll", moved);
    new ResizeObserver(moved).observe(this.scroller);
    this.canvas.addEventListener("pointerleave", (event) => showTooltip(event, []));
  }

  get width() {
    return this.scroller.clientWidth;
  }

  get height() {
    return this.scroller.clientHeight;
  }

  get top() {
    return this.scroller.scrollTop;
  }

  /** What must stay the same for the drawing to. */
  get geometry() {
    return `${this.width} ${this.height} ${this.top} ${devicePixelRatio}`;
  }

  /** @param {number} contentHeight */
  resize(contentHeight) {
    const { width, height } = this;
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.#rest.style.height = `${Math.max(0, contentHeight - height)}px`;
  }

  /**
   * Clears the canvas for drawing in CSS pixels.
   * @param {import("./palette.js").Palette} palette
   */
  begin(palette) {
    const { canvas, pen } = this;
    const [width, height] = [this.width, this.height].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    pen.font = `12px ${palette.css("sans")}`;
    pen.textBaseline = "middle";
    // Without ligatures, which would turn "0x1" into a product and "->" into an arrow.
    pen.textRendering = "optimizeSpeed";
    return pen;
  }

  /**
   * Draws as much of `text` as fits.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {number} room
   */
  label(text, x, y, room) {
    const width = this.#textWidths.get(text) ?? this.pen.measureText(text).width;
    this.#textWidths.set(text, width);
    const fitting = Math.floor((text.length * (room - 10)) / width);
    if (width <= room) this.pen.fillText(text, x, y);
    else if (fitting > 1) this.pen.fillText(`${text.slice(0, fitting)}…`, x, y, room);
  }
}
