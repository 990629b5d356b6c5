// The flame graph, upright or inverted.
import { formatShare } from "../shared/format.js";
import { cached } from "./model.js";
import { Surface } from "./surface.js";
import { showTooltip } from "./widgets.js";

/** @typedef {import("./branches.js").Branch} Branch */
/**
 * `crowded` is the part of a box whose children are too narrow to draw one by one.
 * @typedef {{branch: Branch, x: number, width: number, crowded?: {x: number, width: number}}} Box
 */

const [FLAME_ROW, FLAME_MARGIN, NARROWEST_FRAME, NARROWEST_NAME] = [21, 10, 0.5, 28];

/**
 * Rows of boxes, with `zoomed` and its callers at full width.
 * @param {Branch} zoomed
 * @param {number} width
 * @param {number} mostRows
 */
function layOutFlame(zoomed, width, mostRows) {
  const rows = /** @type {Box[][]} */ (new Array(zoomed.depth + 1));
  for (let at = /** @type {Branch | null} */ (zoomed); at; at = at.parent)
    rows[at.depth] = [{ branch: at, x: FLAME_MARGIN, width }];
  const scale = width / zoomed.total;
  while (rows.length < mostRows) {
    const row = [];
    for (const above of rows[rows.length - 1]) {
      let x = above.x;
      for (const branch of above.branch.children) {
        const box = { branch, x, width: branch.total * scale };
        if (box.width >= NARROWEST_FRAME) row.push(box);
        else (above.crowded ??= { x, width: 0 }).width += box.width;
        x += box.width;
      }
    }
    if (!row.length) break;
    rows.push(row);
  }
  return rows;
}

export class FlameGraph {
  /** @type {Box[][]} */
  #rows = [];
  /**
   * The path of the frame that was last picked, where the arrow keys start.
   * @type {number[]}
   */
  #picked = [];
  /** A row to bring into view at the next drawing, or -1. */
  #wantedRow = -1;
  #zoomDepth = 0;

  /** @param {import("./model.js").Model} model */
  constructor(model) {
    this.model = model;
    this.surface = new Surface("flame", model.changed);
    const { canvas } = this.surface;
    canvas.addEventListener("pointermove", (event) => {
      const branch = this.#branchAt(event);
      canvas.style.cursor = branch ? "pointer" : "";
      showTooltip(event, branch ? this.#describe(branch) : []);
    });
    canvas.addEventListener("click", (event) => this.#pick(this.#branchAt(event)));
    canvas.addEventListener("dblclick", (event) => {
      model.update({ zoom: this.#branchAt(event)?.path ?? [] });
      showTooltip(event, []);
    });
  }

  /** @param {MouseEvent} event */
  #branchAt({ offsetX, offsetY }) {
    const row = this.#rows[Math.floor((offsetY + this.surface.top - FLAME_MARGIN) / FLAME_ROW)];
    return row?.find((box) => offsetX >= box.x && offsetX < box.x + box.width)?.branch;
  }

  /** @param {Branch} branch */
  #nameOf({ func }) {
    return func < 0 ? "all" : this.model.names[func];
  }

  /** @param {Branch} branch */
  #describe(branch) {
    const { model } = this;
    const cost = (/** @type {number} */ weight) =>
      `${model.format(weight)} (${formatShare(weight, model.selection().weight)})`;
    const self = branch.children.reduce((left, child) => left - child.total, branch.total);
    const hasSelf = model.view.tab === "flame" && self > 0;
    return [
      this.#nameOf(branch),
      cost(branch.total) + (hasSelf ? ` · self ${cost(self)}` : ""),
      branch.waiting ? `Off the CPU ${cost(branch.waiting)}` : "",
      branch.func < 0 ? "" : `${model.binaryOf(branch.func)} · double-click to zoom`,
    ].filter(Boolean);
  }

  /** @param {Branch | undefined} branch */
  #pick(branch) {
    this.#picked = branch?.path ?? [];
    this.model.update({ selected: branch?.func ?? -1 });
  }

  /**
   * Handles a key, if it is one of ours.
   * @param {string} key
   */
  press(key) {
    const root = this.model.flameRoot();
    const at = root.follow(this.#picked);
    if (key === "Enter") {
      this.model.update({ zoom: at.path });
      return true;
    }
    if (!key.startsWith("Arrow")) return false;
    const row = this.#rows[at.depth] ?? [];
    const place = row.findIndex((box) => box.branch === at);
    const below = this.#rows[at.depth + 1]?.find((box) => box.branch.parent === at)?.branch;
    const beside = row[place + (key === "ArrowLeft" ? -1 : 1)]?.branch;
    const moved = key === "ArrowUp" ? at.parent : key === "ArrowDown" ? below : beside;
    const next = place < 0 ? root.follow(this.model.view.zoom) : (moved ?? at);
    this.#wantedRow = next.depth;
    this.#pick(next);
    return true;
  }

  /**
   * Where to scroll to, so that a new zoom or a picked row shows.
   * @param {Branch} zoomed
   */
  #chooseTop(zoomed) {
    const { top, height } = this.surface;
    const [wanted, zoomMoved] = [this.#wantedRow * FLAME_ROW, zoomed.depth !== this.#zoomDepth];
    this.#wantedRow = -1;
    this.#zoomDepth = zoomed.depth;
    if (zoomMoved) return Math.max(0, zoomed.depth * FLAME_ROW - height / 4);
    if (wanted < 0) return top;
    return Math.min(wanted, Math.max(top, wanted + FLAME_ROW + 2 * FLAME_MARGIN - height));
  }

  /**
   * @param {Box} box
   * @param {number} y
   * @param {import("./palette.js").Palette} palette
   */
  #drawBox({ branch, x, width, crowded }, y, palette) {
    const { model, surface } = this;
    const { pen } = surface;
    const isMatch = model.matches()[branch.func] === 1;
    const isFaded = !isMatch && (model.view.search !== "" || branch.depth < this.#zoomDepth);
    const drawn = width > 3 ? width - 1 : width;
    pen.globalAlpha = isFaded ? 0.3 : 1;
    // Left blank, it would pass for self time.
    if (crowded) {
      pen.fillStyle = palette.neutral;
      pen.fillRect(crowded.x, y + FLAME_ROW, crowded.width, FLAME_ROW - 1);
    }
    pen.fillStyle = isMatch ? palette.match : palette.fill(branch.func);
    if (width < 8) {
      pen.fillRect(x, y, drawn, FLAME_ROW - 1);
    } else {
      pen.beginPath();
      pen.roundRect(x, y, drawn, FLAME_ROW - 1, 3);
      pen.fill();
    }
    if (branch.waiting) {
      pen.fillStyle = palette.css("waiting");
      pen.fillRect(x, y + FLAME_ROW - 4, (drawn * branch.waiting) / branch.total, 3);
    }
    pen.globalAlpha = isFaded ? 0.7 : 1;
    if (width >= NARROWEST_NAME) {
      pen.fillStyle = isFaded || branch.func < 0 ? palette.css("text") : palette.ink;
      surface.label(this.#nameOf(branch), x + 5, y + FLAME_ROW / 2, drawn - 8);
    }
    if (branch.func >= 0 && branch.func === model.view.selected) {
      pen.globalAlpha = 1;
      pen.beginPath();
      pen.roundRect(x + 0.75, y + 0.75, Math.max(0, drawn - 1.5), FLAME_ROW - 2.5, 3);
      pen.stroke();
    }
  }

  #draw() {
    const { model, surface } = this;
    const zoomed = model.flameRoot().follow(model.view.zoom);
    const top = this.#chooseTop(zoomed);
    // Rows far below the fold are laid out only when scrolling nears them.
    const mostRows = (top + 2 * surface.height) / FLAME_ROW;
    this.#rows = zoomed.total
      ? layOutFlame(zoomed, surface.width - 2 * FLAME_MARGIN, mostRows)
      : [];
    surface.resize((this.#rows.length + 1) * FLAME_ROW + 2 * FLAME_MARGIN);
    if (top !== surface.top) surface.scroller.scrollTop = top;

    const palette = model.palette();
    const pen = surface.begin(palette);
    Object.assign(pen, {
      strokeStyle: palette.css("outline"),
      lineWidth: 2,
      fillStyle: palette.css("dim"),
    });
    if (!this.#rows.length) pen.fillText("No samples here.", 14, 22);
    const [origin, height] = [FLAME_MARGIN - surface.top, surface.height];
    this.#rows.forEach((row, depth) => {
      const y = origin + depth * FLAME_ROW;
      if (y > -FLAME_ROW && y < height) for (const box of row) this.#drawBox(box, y, palette);
    });
    pen.globalAlpha = 1;
  }

  render = cached(
    () => [this.model.view, this.model.palette(), this.surface.geometry],
    () => this.#draw(),
  );
}
