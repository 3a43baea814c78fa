// The wooden board as a still picture, in units of the distance between holes.

import { svg } from "./dom.js";

/** @import {Layout} from "./api.js" */

let drawn = 0;

/** @param {Layout} layout */
export function woodenBoard({ holes, links, corners, rim }) {
  const id = `wood-${drawn++}`;
  /** The outline, drawn so far inside the edge. @type {(inset: number, paint: string, more?: Record<string, string | number>) => SVGElement} */
  const slab = (inset, paint, more = {}) => {
    const stroke = { stroke: paint, "stroke-width": 2 * (rim - inset), "stroke-linejoin": "round" };
    return corners.length === 1
      ? svg("circle", { r: rim - inset, fill: paint, ...more })
      : svg("path", { d: `M${corners.join("L")}Z`, fill: paint, ...stroke, ...more });
  };
  const reach = rim + Math.max(...corners.flat().map(Math.abs)) + 1;
  const whole = { x: -reach, y: -reach, width: 2 * reach, height: 2 * reach };
  const space = { filterUnits: "userSpaceOnUse", "color-interpolation-filters": "sRGB", ...whole };
  /** @type {(name: string, colors: string[], span: number) => SVGElement} */
  const gradient = (name, colors, span) => {
    const along = span
      ? {
          gradientUnits: "userSpaceOnUse",
          x1: -0.5 * span,
          y1: -0.8 * span,
          x2: 0.5 * span,
          y2: 0.8 * span,
        }
      : { x1: 0.2, y1: 0, x2: 0.8, y2: 1 };
    const stops = colors.map((color, index) =>
      svg("stop", { offset: index / (colors.length - 1), "stop-color": color }),
    );
    return svg(
      "linearGradient",
      { id: `${id}-${name}`, .../** @type {Record<string, string | number>} */ (along) },
      ...stops,
    );
  };
  const paint = (/** @type {string} */ name) => `url(#${id}-${name})`;
  const grain = svg(
    "filter",
    { id: `${id}-grain`, ...space },
    svg("feTurbulence", {
      type: "fractalNoise",
      baseFrequency: "0.11 2.6",
      numOctaves: 4,
      seed: 7,
    }),
    svg("feColorMatrix", { values: "0 0 0 0 0.2  0 0 0 0 0.09  0 0 0 0 0.02  1.25 0 0 0 -0.44" }),
    svg("feComposite", { in2: "SourceGraphic", operator: "atop" }),
  );
  const lines = links
    .map(([a, b]) => `M${holes[a].x} ${holes[a].y}L${holes[b].x} ${holes[b].y}`)
    .join("");
  const hollows = holes.flatMap(({ x, y }) => [
    svg("circle", { cx: x, cy: y, r: 0.28, fill: paint("lip") }),
    svg("circle", { cx: x, cy: y, r: 0.25, fill: paint("bowl") }),
  ]);
  return [
    svg(
      "defs",
      {},
      grain,
      svg("filter", { id: `${id}-blur`, ...space }, svg("feGaussianBlur", { stdDeviation: 0.11 })),
      gradient("edge", ["#c48d57", "#7a4a24", "#40230e"], reach - 1),
      gradient("face", ["#a56d3a", "#8d592d", "#77481f"], reach - 1),
      gradient("groove", ["#4a2911", "#66401d", "#b9844f"], reach - 1),
      gradient("lip", ["#ffe2b800", "#ffe2b810", "#ffe2b860"], 0),
      gradient("bowl", ["#1d0e04", "#2d1809", "#5e381b"], 0),
    ),
    slab(0.04, "#1e0f06", {
      opacity: 0.45,
      transform: "translate(0.03 0.12)",
      filter: paint("blur"),
    }),
    svg(
      "g",
      { filter: paint("grain") },
      slab(0, paint("edge")),
      slab(0.07, paint("face")),
      slab(0.26, paint("groove")),
      slab(0.32, paint("face")),
    ),
    svg("path", {
      d: lines,
      stroke: "#ffe2b824",
      "stroke-width": 0.028,
      transform: "translate(0.018 0.018)",
    }),
    svg("path", { d: lines, stroke: "#1e0f065c", "stroke-width": 0.028 }),
    ...hollows,
  ];
}
