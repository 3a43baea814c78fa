// What a problem asks for. Its goal is `any`, a hole, or a pattern of holes joined by commas.
// It may also have marked pegs, or an objective: a long last move, or many pegs.

import { counted } from "./words.js";

/** @import {Problem} from "./api.js" */

/** @type {(goal: string) => string[]} */
export const rings = (goal) => (goal === "any" ? [] : goal.split(","));

/** @type {(goal: string) => boolean} */
export const isPattern = (goal) => rings(goal).length > 1;

/** Whether a lost game is judged by its wrong holes, and not by its pegs. @param {Problem} problem */
export const countsHoles = ({ goal, marked }) => isPattern(goal) || marked !== undefined;

/** What a hint keeps in reach. @param {Problem} problem */
export function aim({ goal, marked }) {
  return marked ? "the goal" : isPattern(goal) ? "the pattern" : "one peg";
}

/** What a game with some score leaves. @type {(problem: Problem, score: number) => string} */
export function leavings({ goal, marked }, score) {
  if (marked) return `${counted(score, "hole")} with a wrong or missing peg`;
  return counted(score, isPattern(goal) ? "wrong hole" : "peg");
}

/** What a win has of its objective. @type {(problem: Problem, measure: number) => string} */
export const amount = ({ objective }, measure) =>
  objective === "most-pegs" ? counted(measure, "peg") : `a sweep of ${measure}`;

/** All that a problem asks beyond its goal, in one word, or nothing. @param {Problem} problem */
export const aimWord = ({ objective, marked }) => objective ?? marked;

/** The fields that such a word stands for. @param {string} [word] */
export const aimOf = (word) =>
  !word ? {} : word.includes(":") ? { marked: word } : { objective: word };
