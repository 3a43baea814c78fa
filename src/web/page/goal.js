// What a problem's goal asks for. It is `any`, a hole, or a pattern of holes joined by commas.

import { counted } from "./words.js";

/** @type {(goal: string) => string[]} */
export const rings = (goal) => (goal === "any" ? [] : goal.split(","));

/** @type {(goal: string) => boolean} */
export const isPattern = (goal) => rings(goal).length > 1;

/**
 * 0 for a win. Otherwise the pegs left or, for a pattern, the wrong holes.
 * @type {(goal: string, pegs: string[]) => number}
 */
export function score(goal, pegs) {
  const placed = pegs.filter((peg) => goal === "any" || rings(goal).includes(peg)).length;
  if (isPattern(goal)) return pegs.length + rings(goal).length - 2 * placed;
  return pegs.length === 1 && placed === 1 ? 0 : pegs.length;
}

/** What a hint keeps in reach. @type {(goal: string) => string} */
export const aim = (goal) => (isPattern(goal) ? "the pattern" : "one peg");

/** What a game with some score leaves. @type {(goal: string, score: number) => string} */
export const leavings = (goal, score) => counted(score, isPattern(goal) ? "wrong hole" : "peg");
