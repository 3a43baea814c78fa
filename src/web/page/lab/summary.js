// The findings of a finished comparison, and its table.

import { html, part, setTexts } from "../dom.js";
import { grouped } from "../words.js";

/** @import {Group, Summary} from "../api.js" */

/** @param {number} number */
const rounded = (number) => grouped(Math.round(number));

/** @param {Group} group */
function cost({ outcome, ert_evaluations: ert, ert_confidence_interval: interval }) {
  if (ert === null || interval === null) return [outcome === "impossible" ? outcome : "no win"];
  const [low, high] = interval;
  const range = `${rounded(low)}–${high === null ? "∞" : rounded(high)}`;
  return [rounded(ert), " ", html("small", {}, range)];
}

/** @param {Summary} summary */
export function drawSummary({ findings, groups, ranking }) {
  const hasGenerations = groups.every(({ settings }) => "generations" in settings);
  /** @param {Group} group */
  const row = (group) => {
    const median = hasGenerations ? group.median_generations : group.median_evaluations;
    const late = group.outcome === "impossible" ? "–" : "past the budget";
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, group.label),
      html("td", {}, `${grouped(group.solved)} of ${grouped(group.runs)}`),
      html("td", {}, ...cost(group)),
      html("td", {}, median === null ? late : (hasGenerations ? grouped : rounded)(median)),
    );
  };
  setTexts({ "median-title": hasGenerations ? "Median generation" : "Median evaluations" });
  part("findings").replaceChildren(...findings.map((finding) => html("li", {}, finding)));
  part("groups").replaceChildren(...ranking.map((index) => row(groups[index])));
}
