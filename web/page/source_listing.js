// Cost per source line: of the selected function, or else the hottest lines of all.
import { byId } from "../shared/dom.js";
import { cached } from "./model.js";
import { baseName, button, costCell, element } from "./widgets.js";

/** @typedef {import("./model.js").Model} Model */

const [LINES_AROUND, HOTTEST_LINES] = [8, 100];

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
function lineTable(headings, rows) {
  const cells = ["Self", "Total", ...headings].map((text) =>
    element("th", text.toLowerCase(), text),
  );
  return element(
    "table",
    "",
    element("thead", "", element("tr", "", ...cells)),
    element("tbody", "", ...rows),
  );
}

/** @param {Model} model */
function listHottestLines(model) {
  const hottest = model
    .lines()
    .filter((line) => line.self)
    .sort((a, b) => b.self - a.self);
  const rows = hottest.slice(0, HOTTEST_LINES).map(({ func, file, line, self, total }) => {
    const { path, lines } = model.recording.files[file];
    return element(
      "tr",
      "",
      costCell(model, self),
      costCell(model, total),
      element(
        "td",
        "",
        button("", () => model.update({ selected: func }), model.names[func]),
      ),
      element(
        "td",
        "code",
        element("span", "dim", `${baseName(path)}:${line}  `),
        lines.get(line)?.trim() ?? "",
      ),
    );
  });
  return [lineTable(["Function", "Place"], rows)];
}

/**
 * @param {Model} model
 * @param {number} file
 */
function listFile(model, file) {
  const { path, lines, isNewer } = model.recording.files[file];
  const costs = new Map(
    model.lines().flatMap((line) => (line.file === file ? [[line.line, line]] : [])),
  );
  const most = Math.max(...[...costs.values()].map((cost) => cost.total));
  const shown = new Set(costs.keys());
  for (const hit of costs.keys())
    for (let line = hit - LINES_AROUND; line <= hit + LINES_AROUND; line++)
      if (lines.has(line)) shown.add(line);
  const rows = [...shown]
    .sort((a, b) => a - b)
    .map((line, at) =>
      element(
        "tr",
        (at && !shown.has(line - 1) ? "after-gap" : "") +
          (costs.get(line)?.total === most ? " hottest" : ""),
        costCell(model, costs.get(line)?.self ?? 0),
        costCell(model, costs.get(line)?.total ?? 0),
        element("td", "number dim", String(line)),
        element("td", costs.has(line) ? "code" : "code dim", lines.get(line) ?? ""),
      ),
    );
  const note = !model.recording.hasSource
    ? "Source text is left out of pages, since they get shared. Export with --source to add it."
    : !lines.size
      ? "This file could not be read when the page was made."
      : isNewer && "This file is newer than its binary, so its lines may have moved.";
  return [
    element("h3", "", path),
    lineTable(["Line", ""], rows),
    ...(note ? [element("p", "empty", note)] : []),
  ];
}

/** @param {Model} model */
function listSource(model) {
  if (!model.lines().length)
    return [
      element("p", "empty", "No sample here has a source line. Lines need debug information (-g)."),
    ];
  if (model.view.selected < 0) return listHottestLines(model);
  const files = new Set(
    model
      .lines()
      .toSorted((a, b) => b.total - a.total)
      .map((line) => line.file),
  );
  return [...files].flatMap((file) => listFile(model, file));
}

/** @param {Model} model */
export function sourceListing(model) {
  const panel = byId("source", HTMLElement);
  const list = cached(
    () => [model.lines()],
    () => panel.replaceChildren(...listSource(model)),
  );
  const showHottest = cached(
    () => [model.view.selected],
    () => {
      const row = panel.querySelector(".hottest");
      const below = row ? row.getBoundingClientRect().top - panel.getBoundingClientRect().top : 0;
      panel.scrollTop = row ? panel.scrollTop + below - panel.clientHeight / 2 : 0;
    },
  );
  function render() {
    list();
    showHottest();
  }
  return { render, press: () => false };
}
