// Colours for the canvases: the theme's, and a hue for each binary.
import { heaviest } from "./tree.js";

const USER_HUES = [22, 47, 348, 84, 318, 110];
const KERNEL_HUE = 162;

export class Palette {
  /** @type {string[]} */
  #fills = [];

  /**
   * @param {import("./recording.js").Recording} recording
   * @param {import("./tree.js").Tree} tree
   * @param {string} theme already set on the page
   */
  constructor({ functions, binaries }, tree, theme) {
    const style = getComputedStyle(document.documentElement);
    const known = /** @type {Record<string, string>} */ ({});
    this.css = (/** @type {string} */ name) =>
      (known[name] ??= style.getPropertyValue(`--${name}`));
    this.functions = functions;
    this.isDark = theme === "dark";
    // The binaries that fill most of the graph get the first hues.
    const frames = new Float64Array(binaries.length);
    for (let node = 1; node < tree.count; node++) {
      const func = functions[tree.label[node]];
      if (!func.kernel && func.named) frames[func.binary]++;
    }
    const ranked = heaviest(frames);
    this.hues = new Map(ranked.map((binary, rank) => [binary, USER_HUES[rank % USER_HUES.length]]));
    this.legend = ranked.slice(0, 3).map((binary, rank) => ({
      name: binaries[binary],
      colour: this.#shade(USER_HUES[rank], 0),
    }));
    if (functions.some((func) => func.kernel))
      this.legend.push({ name: "kernel", colour: this.#shade(KERNEL_HUE, 0) });
    this.neutral = this.css("edge");
    this.match = "#c6a6ff";
    /** For text on a fill, which is bright in both themes. */
    this.ink = "#15181e";
  }

  /**
   * @param {number} hue
   * @param {number} variation from -1 to 1
   */
  #shade(hue, variation) {
    const isWarm = hue < 60 || hue > 340;
    const [saturation, lightness] = this.isDark ? [isWarm ? 78 : 42, 64] : [isWarm ? 95 : 50, 74];
    return `hsl(${hue + 8 * variation} ${saturation}% ${lightness + 4 * variation}%)`;
  }

  /** @param {number} func */
  #choose(func) {
    const { name, binary, named, kernel } = this.functions[func];
    let hash = 0;
    for (let at = 0; at < name.length; at++)
      hash = Math.imul(hash ^ name.charCodeAt(at), 0x9e3779b1);
    const variation = hash / 2 ** 31;
    if (!named) return `hsl(220 10% ${(this.isDark ? 64 : 83) + 3 * variation}%)`;
    return this.#shade(kernel ? KERNEL_HUE : (this.hues.get(binary) ?? 0), variation);
  }

  /** @param {number} func -1 for the root */
  fill(func) {
    return func < 0 ? this.neutral : (this.#fills[func] ??= this.#choose(func));
  }
}
