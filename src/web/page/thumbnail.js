// A problem as a small picture. It is drawn from the rows alone, so a list of them needs no request.

import { svg } from "./dom.js";
import { rings } from "./goal.js";

/** @import {Problem} from "./api.js" */

/** Columns after `z` are `aa`, `ab` and so on. @type {(column: number) => string} */
const letters = (column) =>
  (column < 26 ? "" : letters(Math.floor(column / 26) - 1)) +
  String.fromCharCode(97 + (column % 26));

/** @param {Problem} problem */
export function thumbnail({ rows, lattice, goal, marked }) {
  const [slant, height] = lattice === "triangular" ? [0.5, Math.sqrt(0.75)] : [0, 1];
  const cells = rows.flatMap((text, row) =>
    [...text].map((symbol, column) => ({
      symbol,
      name: letters(column) + (row + 1),
      point: [column - slant * row, height * row],
    })),
  );
  const holes = cells.filter(({ symbol }) => symbol !== "-");
  const [[left, width], [top, depth]] = [0, 1].map((axis) => {
    const all = holes.map(({ point }) => point[axis]);
    return [Math.min(...all) - 1, Math.max(...all) - Math.min(...all) + 2];
  });
  /** Round caps turn a path's points into discs. @type {(kind: string, has: (hole: typeof holes[0]) => unknown) => SVGElement} */
  const dots = (kind, has) =>
    svg("path", {
      class: kind,
      d: holes
        .filter(has)
        .map(({ point }) => `M${point}h0`)
        .join(""),
    });
  const starts = marked?.split(",").map((pair) => pair.split(":")[0]);
  return svg(
    "svg",
    { class: "thumbnail", viewBox: `${left} ${top} ${width} ${depth}`, "aria-hidden": "true" },
    dots("wood", () => true),
    dots("rings", ({ name }) => rings(goal).includes(name)),
    dots("inside", ({ name }) => rings(goal).includes(name)),
    dots("hollows", () => true),
    dots("pegs", ({ symbol }) => symbol === "1"),
    dots("marked", ({ name }) => starts?.includes(name)),
  );
}
