// Setting up a position by hand, to copy a real board.

import { onClick, select } from "../dom.js";
import { isPattern, rings } from "../goal.js";

/** @import {Hole, Problem} from "../api.js" */

export class Setup {
  /** @type {{holes: Hole[], pegs: Set<string>, base: Problem} | null} */
  draft = null;

  /** @param {(isGoalChanged: boolean) => void} changed */
  constructor(changed) {
    this.changed = changed;
    onClick("fill", () => this.fill(true));
    onClick("clear", () => this.fill(false));
    onClick("setup-goal", () => this.aimAtPegs());
    select("goal").addEventListener("change", () => changed(true));
  }

  /**
   * @param {Problem} base
   * @param {Hole[]} holes
   * @param {string[]} pegs
   */
  begin(base, holes, pegs) {
    this.draft = { holes, pegs: new Set(pegs), base };
    this.offer(base.goal);
  }

  /** Lists the goals to choose from, with this one chosen. @param {string} goal */
  offer(goal) {
    select("goal").replaceChildren(
      ...(isPattern(goal) ? [new Option(`the ${rings(goal).length} ringed holes`, goal)] : []),
      new Option("any hole", "any"),
      ...(this.draft?.holes ?? []).map((hole) => new Option(hole.name)),
    );
    select("goal").value = goal;
  }

  aimAtPegs() {
    const holes = this.draft?.holes.filter((hole) => this.draft?.pegs.has(hole.name)) ?? [];
    this.offer(holes.map((hole) => hole.name).join(","));
    this.changed(true);
  }

  get goal() {
    return select("goal").value;
  }

  /** @param {boolean} isFull */
  fill(isFull) {
    if (this.draft)
      this.draft.pegs = new Set(isFull ? this.draft.holes.map((hole) => hole.name) : []);
    this.changed(false);
  }

  /** @param {string} hole */
  toggle(hole) {
    if (!this.draft?.pegs.delete(hole)) this.draft?.pegs.add(hole);
    this.changed(false);
  }

  /** @returns {Problem | null} */
  problem() {
    if (!this.draft) return null;
    const rows = this.draft.base.rows.map((row) => [...row]);
    for (const { name, row, column } of this.draft.holes)
      rows[row][column] = this.draft.pegs.has(name) ? "1" : "0";
    return {
      ...this.draft.base,
      name: "Your position",
      goal: this.goal,
      rows: rows.map((row) => row.join("")),
    };
  }
}
