// What a run with some settings does, in a few sentences.

import { counted, grouped } from "../words.js";

/** @import {Settings} from "../api.js" */

/** @type {Record<string, (settings: Settings) => string>} */
const RIVALS = {
  climb: ({ patience }) =>
    `Hill climbing keeps one walk, and no population. It mutates that walk, and keeps the mutant if it is no worse. After ${counted(patience, "mutant")} in a row with no gain, it starts again from a random walk.`,
  anneal: ({ temperature }) =>
    `Simulated annealing keeps one walk, and no population. It mutates that walk, and keeps the mutant if it is no worse. Now and then it keeps a worse one too, more often when the temperature is high. The temperature falls from ${temperature} to 0, again and again.`,
  mcts: () =>
    "Monte Carlo tree search grows a tree of openings. Each walk follows the openings that have done well or have seldom been tried, and then plays on at random.",
  nrpa: ({ level, iterations }) =>
    `Nested rollout policy adaptation learns a weight for each jump, by shifting the weights toward its best walk so far. It has ${counted(level, "level")}, and each runs the one below ${counted(iterations, "time")}.`,
};

/** @param {Settings} settings */
export function describe(settings) {
  const { strategy, population, survivors, variation, selection, crossover, mutations } = settings;
  if (strategy in RIVALS) return RIVALS[strategy](settings);
  const [walks, children] = [population, population - survivors].map((n) => counted(n, "walk"));
  const kept = survivors === 1 ? "the best one survives" : `the ${grouped(survivors)} best survive`;
  const rest =
    variation === "repair" ? "replays the parent’s later jumps where they fit" : "plays on afresh";
  if (strategy === "random")
    return `The control, with no parents and no mutation. After the first ${walks}, each generation plays ${children} at random. The best are kept only to be looked at.`;
  if (strategy === "guided")
    return `The first ${walks} are not random: they prefer jumps that keep the pegs together. In each generation ${kept}, judged by where their pegs end, and breed ${children} by a cut and a changed jump. It learns to avoid jumps that must lose, and starts afresh when stuck.`;
  if (strategy === "classic")
    return `First come ${walks}, which are games played at random to their end. In each generation ${kept}, and breed ${children}: each copies a survivor up to a cut, plays a random jump there, and ${rest}.`;
  const rank =
    settings.fitness === "distance" ? ", judged also by their pegs’ distance from the goal" : "";
  const parent = {
    top: "any survivor",
    tournament: "the best of three drawn from the whole population",
    roulette: "drawn from the whole population, with better odds for better walks",
  }[/** @type {"top"} */ (selection)];
  const times = mutations === 1 ? "" : `, ${grouped(mutations)} times over`;
  const mutated =
    mutations === 0 ? "is an exact copy" : `is cut, given a random jump, and ${rest}${times}`;
  return [
    `First come ${walks}, which are games played at random to their end. In each generation ${kept}${rank}, and ${children} ${population - survivors === 1 ? "is" : "are"} bred. A parent is ${parent}.`,
    crossover > 0 &&
      `${grouped(100 * crossover)}% of children copy one parent up to a cut, and go on with another’s jumps.`,
    crossover < 1 && `${crossover > 0 ? "Any other" : "A"} child ${mutated}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
