// One game with its undone jumps, checked by the server and saved at every change.

import * as api from "../api.js";
import * as storage from "../storage.js";

/** @import {Game, Problem, Step, View} from "../api.js" */

export class Session {
  /**
   * @param {Problem} problem
   * @param {storage.SavedGame} saved `shown` is the number of jumps before “Show me” first played one.
   * @param {View} view
   */
  constructor(problem, saved, view) {
    this.problem = problem;
    this.saved = saved;
    this.view = view;
  }

  /**
   * Resumes the saved game, or starts afresh if that is not a legal one.
   * @param {Problem} problem
   */
  static async open(problem) {
    const saved = storage.game(problem);
    const session = new Session(problem, saved, await api.view({ problem, jumps: [] }));
    try {
      await api.view({ problem, jumps: saved.jumps });
      await session.change(saved);
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      await session.change({ jumps: [], played: 0, shown: null });
    }
    return session;
  }

  /** @returns {Game} */
  get game() {
    return { problem: this.problem, jumps: this.saved.jumps.slice(0, this.saved.played) };
  }

  /** Whether the goal is met or no jump is left. A missed pattern has no rating to say so. */
  get isOver() {
    return this.view.legal.length === 0;
  }

  /** Whether the player made every jump so far. */
  get isOwn() {
    return this.saved.played <= (this.saved.shown ?? Infinity);
  }

  /** @param {storage.SavedGame} saved */
  async change(saved) {
    this.view = await api.view({
      problem: this.problem,
      jumps: saved.jumps.slice(0, saved.played),
    });
    this.saved = saved;
    storage.keep(this.problem, saved);
    if (this.view.rating && this.isOwn) storage.score(this.problem, this.view.pegs.length);
  }

  /**
   * @param {Step} step
   * @param {boolean} isShown
   */
  play({ from, to }, isShown) {
    const { played } = this.saved;
    const shown = this.isOwn ? (isShown ? played : null) : this.saved.shown;
    return this.change({ jumps: [...this.game.jumps, { from, to }], played: played + 1, shown });
  }

  /** @param {number} played */
  goTo(played) {
    return this.change({
      ...this.saved,
      played: Math.max(0, Math.min(played, this.saved.jumps.length)),
    });
  }
}
