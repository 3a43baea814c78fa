// Each problem's difficulty and fewest moves, asked for once.

import * as api from "../api.js";
import { keyOf } from "../storage.js";

/** @type {Map<string, Promise<api.Grade>>} */
const asked = new Map();

/** @param {api.Problem} problem */
export function gradeOf(problem) {
  const grade = asked.get(keyOf(problem)) ?? api.grade({ problem });
  asked.set(keyOf(problem), grade);
  return grade;
}
