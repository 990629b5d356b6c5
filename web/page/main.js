// Starts the viewer, and keeps its panels, the keyboard and the address in step with the view.
import { byId } from "../shared/dom.js";
import { KEY_ACTIONS } from "./actions.js";
import { Controls } from "./controls.js";
import { detailsPanel } from "./details.js";
import { FlameGraph } from "./flame.js";
import { FunctionTable } from "./function_table.js";
import { Model } from "./model.js";
import { readRecording } from "./recording.js";
import { sourceListing } from "./source_listing.js";
import { Timeline } from "./timeline.js";
import { viewFromFragment, viewToFragment } from "./view.js";
import { keepingFocus } from "./widgets.js";

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 100;

class Viewer {
  #isScheduled = false;
  #addressTimer = 0;

  /** @param {import("./recording.js").Recording} recording */
  constructor(recording) {
    const model = (this.model = new Model(recording, () => this.#schedule()));
    this.controls = new Controls(model);
    this.panels = [this.controls, new Timeline(model), detailsPanel(model)];
    this.tabPanels = {
      flame: new FlameGraph(model),
      functions: new FunctionTable(model),
      source: sourceListing(model),
    };
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("hashchange", () => model.update(viewFromFragment(location.hash, recording)));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", model.changed);
  }

  get #tabPanelId() {
    const { tab } = this.model.view;
    return tab === "functions" || tab === "source" ? tab : "flame";
  }

  #schedule() {
    if (!this.#isScheduled) requestAnimationFrame(() => this.render());
    this.#isScheduled = true;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(() => {
      const fragment = viewToFragment(this.model.view, this.model.recording);
      if (fragment !== (location.hash || "#")) history.replaceState(null, "", fragment);
    }, ADDRESS_DELAY_MS);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    const { search, help } = this.controls;
    // Some keyboards need AltGr, which also counts as Ctrl and Alt, for brackets.
    const isShortcut =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || help.open || target instanceof HTMLSelectElement) return;
    if (target === search && (key === "Enter" || key === "Escape")) search.blur();
    if (
      target === search ? key !== "Escape" : target instanceof HTMLButtonElement && key === "Enter"
    )
      return;
    const action = KEY_ACTIONS[key];
    if (action) this.model.update(action(this.model));
    else if (key === "/") search.focus();
    else if (key === "?") help.showModal();
    else if (this.tabPanels[this.#tabPanelId].press(key))
      byId(this.#tabPanelId, HTMLElement).focus();
    else return;
    event.preventDefault();
  }

  render() {
    const start = performance.now();
    this.#isScheduled = false;
    document.documentElement.dataset.theme = this.model.theme;
    for (const id of Object.keys(this.tabPanels))
      byId(id, HTMLElement).hidden = id !== this.#tabPanelId;
    keepingFocus(() => {
      for (const panel of [...this.panels, this.tabPanels[this.#tabPanelId]]) panel.render();
    });
    performance.measure("render", { start });
  }
}

const notice = byId("notice", HTMLElement);
try {
  const viewer = new Viewer(await readRecording());
  notice.hidden = true;
  byId("app", HTMLElement).hidden = false;
  viewer.render();
} catch (error) {
  notice.hidden = false;
  notice.textContent = `This page may be cut short, or need a newer browser. (${error})`;
}
