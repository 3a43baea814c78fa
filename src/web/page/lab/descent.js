// How a walk came from its parents, in words and as strips of jumps.

import { html } from "../dom.js";
import { leavings } from "../goal.js";
import { counted, grouped, labeled } from "../words.js";
import { jumpsOf } from "./walk.js";

/** @import {Jump, Mutation, Relative, View, Walk} from "../api.js" */

/** The words and colors are those of `lineage.svg`. @type {Record<string, string>} */
const SOURCES = {
  copied: "copied",
  mutated: "mutation",
  reused: "repair: reused",
  mate: "from the 2nd parent",
  fresh: "fresh",
};

/** @type {(jump: Jump, start: View) => string} */
const short = ({ from, to }, start) => labeled(`${from}-${to}`, start.layout);

/** One of a walk's several mutations. @type {(mutation: Mutation | null, start: View) => string} */
function oneOfSeveral(mutation, start) {
  if (!mutation) return "drew the same jump again";
  const [played, replaced] = jumpsOf(mutation, start).map((jump) => short(jump, start));
  const now = mutation.place === null ? "dropped by a later one" : `now jump ${mutation.place + 1}`;
  return `played ${played} in place of ${replaced} (${now})`;
}

/** @type {(relative: Relative, start: View) => string} */
export function story({ born, walk, parents, cut, sources, mutations }, start) {
  const count = (/** @type {string} */ source) => sources.filter((one) => one === source).length;
  const result = (/** @type {Walk} */ { score }) =>
    score === 0 ? "meets the goal" : `leaves ${leavings(start.problem, score)}`;
  const copy =
    born === walk.born ? "" : `An exact copy, made in generation ${grouped(born)}. Its original: `;
  const birth = `${copy}${copy ? "born" : "Born"} in generation ${grouped(walk.born)}`;
  if (parents.length === 0)
    return `${birth}, with no parent: all its jumps were played afresh. It ${result(walk)}.`;
  const [own, old] = [walk, parents[0]].map((one) => jumpsOf(one, start)[cut]);
  const parent = parents.length > 1 ? "first parent" : "parent";
  const shared =
    cut === 0
      ? "The cut is at the very start."
      : `It copied its ${parent}’s first ${counted(cut, "jump")}, up to the cut.`;
  const each = mutations.map((one, index) => `Mutation ${index + 1} ${oneOfSeveral(one, start)}.`);
  const mutated =
    each.join(" ") ||
    `The mutation played ${short(own, start)}${old ? ` in place of ${short(old, start)}` : ""}.`;
  const rest =
    parents.length > 1
      ? `It went on with ${counted(count("mate"), "jump")} of its second parent, and ${count("fresh")} fresh.`
      : `${mutated} After the cut came ${counted(count("reused"), "jump")} reused from the parent, and ${count("fresh")} fresh.`;
  return `${birth}. ${shared} ${rest} It ${result(walk)}, where the ${parent} ${result(parents[0])}.`;
}

/**
 * A walk's jumps, each of which can be chosen.
 * @param {string} title
 * @param {Jump[]} jumps
 * @param {string[]} sources
 * @param {View} start
 */
function strip(title, jumps, sources, start) {
  /** @type {(jump: Jump, index: number) => HTMLElement} */
  const item = (jump, index) => {
    const source = sources[index] ?? "own";
    const title = [`Jump ${index + 1}`, SOURCES[source]].filter(Boolean).join(": ");
    return html("li", { className: source, title, value: index + 1 }, short(jump, start));
  };
  return [html("h3", {}, title), html("ol", { className: "strip" }, ...jumps.map(item))];
}

/** @type {(relative: Relative, start: View) => HTMLElement[]} */
export function strips({ walk, parents, cut, sources }, start) {
  const keys = Object.keys(SOURCES).filter((source) => sources.includes(source));
  const titles =
    parents.length > 1 ? ["The first parent’s", "The second parent’s"] : ["The parent’s"];
  const copied = Array(cut).fill("copied");
  return [
    ...strip("Its jumps", jumpsOf(walk, start), sources, start),
    html(
      "p",
      { className: "keys" },
      ...keys.map((key) => html("span", { className: key }, SOURCES[key])),
    ),
    ...parents.flatMap((parent, index) =>
      strip(titles[index], jumpsOf(parent, start), index === 0 ? copied : [], start),
    ),
  ];
}
