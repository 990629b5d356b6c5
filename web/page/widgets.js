// Small pieces of the page. Text only ever becomes text nodes, and the page's policy enforces that.
import { byId } from "../shared/dom.js";
import { formatShare } from "../shared/format.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {...(Node | string)} children
 */
export function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", action);
  return made;
}

/**
 * Runs `redraw`. If that replaces the focused button, the one in its place gets the focus.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  const group = focused?.parentElement?.closest("[id]");
  const buttons = () => [...(group?.querySelectorAll("button") ?? [])];
  const place = buttons().findIndex((other) => other === focused);
  redraw();
  if (place < 0 || focused?.isConnected) return;
  (buttons()[place] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

/** @param {string} colour */
export function swatch(colour) {
  const made = element("span", "swatch");
  made.style.background = colour;
  return made;
}

/**
 * Sets the length of an element's bar.
 * @template {HTMLElement} T
 * @param {T} target
 * @param {number} part
 * @param {number} whole
 */
export function withBar(target, part, whole) {
  target.style.setProperty("--share", `${whole && (100 * part) / whole}%`);
  return target;
}

/**
 * A weight and its share of the selection.
 * @param {import("./model.js").Model} model
 * @param {number} weight
 */
export function costCell(model, weight) {
  if (!weight) return element("td", "");
  const whole = model.selection().weight;
  const parts = [
    element("span", "dim", model.format(weight)),
    element("b", "", formatShare(weight, whole)),
  ];
  return withBar(element("td", "cost", ...parts), weight, whole);
}

/** @param {string} path */
export function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * Shows lines beside the pointer, or hides them if there are none.
 * @param {MouseEvent} event
 * @param {string[]} lines
 */
export function showTooltip(event, lines) {
  const tooltip = byId("tooltip", HTMLElement);
  tooltip.hidden = !lines.length;
  if (tooltip.hidden) return;
  tooltip.replaceChildren(...lines.map((line) => element("div", "", line)));
  const left = Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 8);
  const fitsBelow = event.clientY + 26 + tooltip.offsetHeight < innerHeight;
  const top = fitsBelow ? event.clientY + 18 : event.clientY - tooltip.offsetHeight - 10;
  tooltip.style.transform = `translate(${Math.max(0, left)}px, ${Math.max(0, top)}px)`;
}
