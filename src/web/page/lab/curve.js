// The scores of an evolution so far.

import { svg } from "../dom.js";

/** @import {Scores} from "../api.js" */

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 455, 16, 184];
const MOST_POINTS = 300;

/** A round step that divides a range into at most five. @param {number} range */
function roundStep(range) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(range / 5)));
  return power * ([1, 2, 5].find((digit) => range / (digit * power) <= 5) ?? 10);
}

/** @param {Scores[]} history */
export function curve(history) {
  const stride = Math.ceil(history.length / MOST_POINTS);
  const points = history.filter((_, index) => index % stride === 0 || index === history.length - 1);
  const [[across, acrossStep], [up, upStep]] = [
    Math.max(10, history.length - 1),
    Math.max(5, ...points.map((point) => point.worst)),
  ].map((most) => [Math.ceil(most / roundStep(most)) * roundStep(most), roundStep(most)]);
  const x = (/** @type {number} */ generation) => LEFT + ((RIGHT - LEFT) * generation) / across;
  const y = (/** @type {number} */ score) => BOTTOM - ((BOTTOM - TOP) * score) / up;
  const drawn = [
    svg("text", { x: (LEFT + RIGHT) / 2, y: BOTTOM + 39, "text-anchor": "middle" }, "generation"),
  ];
  for (let tick = 0; tick <= across; tick += acrossStep)
    drawn.push(svg("text", { x: x(tick), y: BOTTOM + 20, "text-anchor": "middle" }, String(tick)));
  for (let tick = 0; tick <= up; tick += upStep) {
    drawn.push(
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
      svg("text", { x: LEFT - 8, y: y(tick) + 4, "text-anchor": "end" }, String(tick)),
    );
  }
  const last = points.at(-1);
  let labelHeight = Infinity;
  for (const score of /** @type {const} */ (["best", "mean", "worst"])) {
    if (!last) break;
    labelHeight = Math.min(labelHeight - 16, y(last[score]) + 4);
    const line = svg("polyline", {
      points: points.map((point) => `${x(point.number)},${y(point[score])}`).join(" "),
    });
    const tip = svg("circle", { cx: x(last.number), cy: y(last[score]), r: 3.5 });
    drawn.push(
      svg(
        "g",
        { class: score },
        line,
        tip,
        svg("text", { x: x(last.number) + 9, y: labelHeight }, score),
      ),
    );
  }
  return drawn;
}
