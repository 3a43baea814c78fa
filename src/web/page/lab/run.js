// One evolution, as far as the page has seen it.

import * as api from "../api.js";
import { isPattern, leavings } from "../goal.js";
import { counted, grouped, labeled } from "../words.js";

/** @import {Generation, RunRequest, Scores, View} from "../api.js" */

export class Run {
  turn = Promise.resolve();

  /**
   * @param {RunRequest} request
   * @param {View} start
   * @param {Generation} latest
   * @param {AbortSignal} signal
   */
  constructor(request, start, latest, signal) {
    this.request = request;
    this.start = start;
    this.latest = latest;
    this.signal = signal;
    /** @type {Scores[]} */
    this.history = latest.history;
  }

  /** Breeds generation 0. @type {(request: RunRequest, signal: AbortSignal) => Promise<Run>} */
  static async begin(request, signal) {
    const [start, first] = await Promise.all([
      api.view({ problem: request.problem, jumps: [] }, signal),
      api.generation({ ...request, from: 0, to: 0 }, signal),
    ]);
    return new Run(request, start, first, signal);
  }

  get generation() {
    return this.history.length - 1;
  }

  /** Breeds some more generations, or as many of them as take a moment. @param {number} more */
  advance(more) {
    const breed = async () => {
      if (this.latest.record) return;
      const to = Math.min(this.generation + more, this.request.settings.generations);
      const range = { from: this.generation + 1, to };
      this.latest = await api.generation({ ...this.request, ...range }, this.signal);
      for (const scores of this.latest.history) this.history.push(scores);
    };
    return (this.turn = this.turn.then(breed, breed));
  }

  get progress() {
    const [budget, { evaluations }] = [
      this.request.settings.generations,
      this.history[this.generation],
    ];
    return `Generation ${grouped(this.generation)} of at most ${grouped(budget)} · ${counted(evaluations, "evaluation")}`;
  }

  get verdict() {
    const { record, best, reason } = this.latest;
    const impossible = reason ? "The goal is impossible; the reason is below." : "";
    if (!record || !best) return impossible;
    if (record.outcome === "solved")
      return `Solved in generation ${grouped(record.generation)}, in ${counted(record.moves, "move")}.`;
    const spent = "The budget is spent, so it is unknown whether the goal can be reached.";
    return `${impossible || spent} The best walk leaves ${leavings(record.problem.goal, best.walk.score)}.`;
  }

  get reason() {
    const { reason } = this.latest;
    return reason
      ? `Why the goal is impossible: ${labeled(reason, this.start.layout, "hole ")}`
      : "";
  }

  get scoreTitle() {
    const isForPattern = isPattern(this.request.problem.goal);
    return `Score: ${isForPattern ? "wrong holes" : "pegs left, or 0 for the goal"}`;
  }
}
