// The sortable table of functions.
import { byId } from "../shared/dom.js";
import { cached } from "./model.js";
import { SORT_KEYS } from "./view.js";
import { button, costCell, element, swatch } from "./widgets.js";

const HEADINGS = ["Self", "Total", "Function", "Binary"];
/** Rows are made this many at a time, as scrolling reaches them. */
const ROW_BATCH = 60;

export class FunctionTable {
  #panel = byId("functions", HTMLElement);
  #body = element("tbody", "");

  /** @param {import("./model.js").Model} model */
  constructor(model) {
    this.model = model;
    this.#panel.addEventListener("scroll", () => {
      const { scrollTop, clientHeight, scrollHeight } = this.#panel;
      if (scrollTop + 2 * clientHeight > scrollHeight) this.#addRows();
    });
  }

  /** The functions to list, in order. */
  #listed = cached(
    () => [this.model.functions(), this.model.view.sort, this.model.view.search],
    () => {
      const { model } = this;
      const { selfByLabel: self, totalByLabel: total } = model.functions();
      const { sort, search } = model.view;
      const matches = model.matches();
      const byText = (/** @type {string} */ a, /** @type {string} */ b) =>
        Number(a > b) - Number(a < b);
      /** @type {Record<string, (a: number, b: number) => number>} */
      const orders = {
        self: (a, b) => self[b] - self[a] || total[b] - total[a],
        total: (a, b) => total[b] - total[a] || self[b] - self[a],
        name: (a, b) => byText(model.names[a], model.names[b]),
        binary: (a, b) => byText(model.binaryOf(a), model.binaryOf(b)) || self[b] - self[a],
      };
      const listed = [...total.keys()].filter((func) => total[func] && (!search || matches[func]));
      listed.sort(orders[sort.replace("-", "")]);
      return sort.startsWith("-") ? listed.reverse() : listed;
    },
  );

  /** @param {number} func */
  #row(func) {
    const { model } = this;
    const name = element("td", "", swatch(model.palette().fill(func)), model.names[func]);
    name.title = model.names[func];
    const row = element(
      "tr",
      func === model.view.selected ? "selected" : "",
      costCell(model, model.functions().selfByLabel[func]),
      costCell(model, model.functions().totalByLabel[func]),
      name,
      element("td", "dim", model.binaryOf(func)),
    );
    row.addEventListener("click", () => model.update({ selected: func }));
    row.addEventListener("dblclick", () => model.update({ tab: "source" }));
    return row;
  }

  #addRows() {
    const made = this.#body.rows.length;
    this.#body.append(
      ...this.#listed()
        .slice(made, made + ROW_BATCH)
        .map((func) => this.#row(func)),
    );
  }

  /**
   * @param {string} key
   * @param {number} column
   */
  #heading(key, column) {
    const { sort } = this.model.view;
    const choose = () => this.model.update({ sort: sort === key ? `-${key}` : key });
    const heading = element("th", key, button("", choose, HEADINGS[column]));
    const descends = (key === "self" || key === "total") === (sort === key);
    if (sort.replace("-", "") === key) heading.ariaSort = descends ? "descending" : "ascending";
    return heading;
  }

  #rebuild = cached(
    () => [this.#listed(), this.model.palette()],
    () => {
      const headings = element(
        "tr",
        "",
        ...SORT_KEYS.map((key, column) => this.#heading(key, column)),
      );
      this.#body.replaceChildren();
      this.#addRows();
      this.#panel.replaceChildren(element("table", "", element("thead", "", headings), this.#body));
      if (!this.#listed().length) this.#panel.append(element("p", "empty", "No functions here."));
    },
  );

  /**
   * Handles a key, if it is one of ours.
   * @param {string} key
   */
  press(key) {
    const listed = this.#listed();
    if (key === "Enter") this.model.update({ tab: "source" });
    if (key !== "ArrowUp" && key !== "ArrowDown") return key === "Enter";
    const place = Math.max(
      0,
      listed.indexOf(this.model.view.selected) + (key === "ArrowUp" ? -1 : 1),
    );
    if (place >= listed.length) return true;
    while (this.#body.rows.length <= place) this.#addRows();
    this.#body.rows[place].scrollIntoView({ block: "nearest" });
    this.model.update({ selected: listed[place] });
    return true;
  }

  render() {
    this.#rebuild();
    this.#body.querySelector(".selected")?.classList.remove("selected");
    this.#body.rows[this.#listed().indexOf(this.model.view.selected)]?.classList.add("selected");
  }
}
