// One run, as far as the page has seen it. For a rival, a generation here is 100 evaluations.

import * as api from "../api.js";
import { isPattern, leavings } from "../goal.js";
import { counted, grouped, labeled } from "../words.js";

/** @import {Generation, RunRequest, Scores, View} from "../api.js" */

/** More than any budget of the page. */
const MOST_GENERATIONS = 1_000_000;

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
    return this.history[this.history.length - 1].number;
  }

  get evaluations() {
    return this.history[this.history.length - 1].evaluations;
  }

  /** Whether it is one of the genetic algorithm's. Only those have survivors and parents. */
  get hasGenerations() {
    return this.history[0].evaluations > 1;
  }

  /** Breeds some more generations, or as many of them as take a moment. @param {number} more */
  advance(more) {
    const breed = async () => {
      if (this.latest.record) return;
      const to = Math.min(this.generation + more, MOST_GENERATIONS);
      const range = { from: this.generation + 1, to };
      this.latest = await api.generation({ ...this.request, ...range }, this.signal);
      for (const scores of this.latest.history) this.history.push(scores);
    };
    return (this.turn = this.turn.then(breed, breed));
  }

  get progress() {
    const { generations, evaluations } = this.request.settings;
    if (!this.hasGenerations)
      return `Evaluation ${grouped(this.evaluations)} of at most ${grouped(evaluations)}`;
    return `Generation ${grouped(this.generation)} of at most ${grouped(generations)} · ${counted(this.evaluations, "evaluation")}`;
  }

  get verdict() {
    const { record, best, reason, is_unbeatable: isUnbeatable } = this.latest;
    const impossible = reason ? "The goal is impossible; the reason is below." : "";
    if (!record || !best) return impossible;
    const when = this.hasGenerations
      ? `in generation ${grouped(record.generation)}`
      : `at evaluation ${grouped(this.evaluations)}`;
    if (record.outcome === "solved") return `Solved ${when}, in ${counted(record.moves, "move")}.`;
    const left = leavings(record.problem, best.walk.score);
    if (isUnbeatable)
      return `The run has ended, since no game does better than ${left}. ${impossible}`;
    const spent = "The budget is spent, so it is unknown whether the goal can be reached.";
    return `${impossible || spent} The best walk leaves ${left}.`;
  }

  /** Such as `classic on english with seed 42, which won after 1,900 evaluations`. */
  get summary() {
    const { problem, settings, seed } = this.request;
    const end = this.latest.record?.outcome === "solved" ? "won" : "had not won";
    return `${settings.strategy} on ${problem.name} with seed ${seed}, which ${end} after ${counted(this.evaluations, "evaluation")}`;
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
