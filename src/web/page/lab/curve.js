// The scores of a run so far.

import { svg } from "../dom.js";

/** @import {Scores} from "../api.js" */
/** @import {Run} from "./run.js" */

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 455, 16, 184];
const MOST_POINTS = 300;

/** A round step that divides a range into at most five. @param {number} range */
function roundStep(range) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(range / 5)));
  return power * ([1, 2, 5].find((digit) => range / (digit * power) <= 5) ?? 10);
}

/** @param {Run} run */
function sampled({ history }) {
  const stride = Math.ceil(history.length / MOST_POINTS);
  const isGain = (/** @type {number} */ index) => history[index].best !== history[index - 1]?.best;
  const last = history.length - 1;
  return history.filter(
    (_, at) => at % stride === 0 || at === last || isGain(at) || isGain(at + 1),
  );
}

/** @param {Run} run */
const sizes = ({ request: { settings } }) => `${settings.population} ${settings.survivors}`;

/** @param {number} tick */
const short = (tick) =>
  tick >= 1e6 ? `${tick / 1e6}M` : tick >= 1e4 ? `${tick / 1e3}k` : `${tick}`;

/**
 * @param {Run} run
 * @param {Run | null} [earlier] Its best score is drawn too.
 */
export function curve(run, earlier) {
  const [points, old] = [sampled(run), earlier ? sampled(earlier) : []];
  // Generations are a fair measure only where they are the same work.
  const isFair = [run, earlier ?? run].every(
    (one) => one.hasGenerations && sizes(one) === sizes(run),
  );
  const time = (/** @type {Scores} */ point) => (isFair ? point.number : point.evaluations);
  const [[across, acrossStep], [up, upStep]] = [
    Math.max(10, ...[...points, ...old].map(time)),
    Math.max(5, ...points.map((point) => point.worst), ...old.map((point) => point.best)),
  ].map((most) => [Math.ceil(most / roundStep(most)) * roundStep(most), roundStep(most)]);
  const x = (/** @type {number} */ when) => LEFT + ((RIGHT - LEFT) * when) / across;
  const y = (/** @type {number} */ score) => BOTTOM - ((BOTTOM - TOP) * score) / up;
  const drawn = [
    svg(
      "text",
      { x: (LEFT + RIGHT) / 2, y: BOTTOM + 39, "text-anchor": "middle" },
      isFair ? "generation" : "evaluations",
    ),
  ];
  for (let tick = 0; tick <= across; tick += acrossStep)
    drawn.push(svg("text", { x: x(tick), y: BOTTOM + 20, "text-anchor": "middle" }, short(tick)));
  for (let tick = 0; tick <= up; tick += upStep) {
    drawn.push(
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(tick), y2: y(tick) }),
      svg("text", { x: LEFT - 8, y: y(tick) + 4, "text-anchor": "end" }, String(tick)),
    );
  }
  /** @type {(all: Scores[], score: "best" | "mean" | "worst") => SVGElement} */
  const line = (all, score) =>
    svg("polyline", { points: all.map((one) => `${x(time(one))},${y(one[score])}`).join(" ") });
  const last = points.at(-1);
  let labelHeight = Infinity;
  for (const score of /** @type {const} */ (["best", "mean", "worst"])) {
    if (!last) break;
    labelHeight = Math.min(labelHeight - 16, y(last[score]) + 4);
    const tip = svg("circle", { cx: x(time(last)), cy: y(last[score]), r: 3.5 });
    drawn.push(
      svg(
        "g",
        { class: score },
        line(points, score),
        tip,
        svg("text", { x: x(time(last)) + 9, y: labelHeight }, score),
      ),
    );
  }
  for (const end of old.slice(-1)) {
    const tip = svg("circle", { cx: x(time(end)), cy: y(end.best), r: 3.5 });
    drawn.push(svg("g", { class: "earlier" }, line(old, "best"), tip));
  }
  return drawn;
}
