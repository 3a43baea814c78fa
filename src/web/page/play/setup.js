// A position that is being set up by hand, to copy a real board.

import { isPattern, rings } from "../goal.js";
import { PUZZLE_NAME, isBuiltIn } from "../board-list.js";
import { counted } from "../words.js";

/** @import {Problem, View} from "../api.js" */

/** What a click on a hole does: it changes `pegs`, the `last` hole, or a `pattern`. */
function tool() {
  const chosen = document.querySelector("input[name=tool]:checked");
  return chosen instanceof HTMLInputElement ? chosen.value : "pegs";
}

/** A built-in goal may suit only its own start. The player's own goal stays. @param {View} view */
const usualGoal = (view) =>
  isBuiltIn(view.problem) ? view.goal_for_other_pegs : view.problem.goal;

export class Draft {
  name = "";

  /**
   * @param {View} view The game that it starts from.
   * @param {string[]} [pegs]
   * @param {string} [goal]
   */
  constructor(view, pegs = view.pegs, goal = usualGoal(view)) {
    this.base = view.problem;
    this.objective = view.problem.objective ?? "";
    this.holes = view.layout.holes;
    this.pegs = new Set(pegs);
    this.rings = new Set(rings(goal));
    const isHole = (/** @type {string} */ name) => this.holes.some((hole) => hole.name === name);
    const stray = [...this.pegs, ...this.rings].find((name) => !isHole(name));
    if (stray !== undefined) throw new Error(`the board has no hole “${stray.slice(0, 40)}”`);
  }

  get goal() {
    const names = this.holes.map((hole) => hole.name);
    return names.filter((name) => this.rings.has(name)).join(",") || "any";
  }

  /** @param {string} hole */
  toggle(hole) {
    const holes = tool() === "pegs" ? this.pegs : this.rings;
    const wasOn = holes.has(hole) && !(tool() === "last" && holes.size > 1);
    if (tool() === "last") holes.clear();
    if (wasOn) holes.delete(hole);
    else holes.add(hole);
  }

  fill() {
    this.pegs = new Set(this.holes.map((hole) => hole.name));
  }

  clear() {
    (tool() === "pegs" ? this.pegs : this.rings).clear();
  }

  words() {
    const ring = isPattern(this.goal) ? `a peg in each of ${this.rings.size} rings` : "the ring";
    const end = this.goal === "any" ? "one peg anywhere" : ring;
    const goal = `The goal is ${this.objective === "most-pegs" ? "to get stuck soon" : end}.`;
    if (tool() === "pegs")
      return `Click holes to put pegs in or take them out. ${counted(this.pegs.size, "peg")} so far. ${goal}`;
    return tool() === "last"
      ? `Click the hole for the last peg, or its ring to allow any. ${goal}`
      : `Click each hole that must end with a peg. ${goal}`;
  }

  /** @returns {Problem} */
  problem() {
    const rows = this.base.rows.map((row) => [...row]);
    for (const { name, row, column } of this.holes)
      rows[row][column] = this.pegs.has(name) ? "1" : "0";
    // A puzzle is known by its name, which must not be borrowed.
    const name = this.name.trim() || "Your position";
    return {
      name: PUZZLE_NAME.test(name) ? `${name}, set up` : name,
      lattice: this.base.lattice,
      goal: this.goal,
      objective: this.objective || undefined,
      rows: rows.map((row) => row.join("")),
    };
  }
}
