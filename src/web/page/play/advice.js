// What the solver has said about the game on the board, and the searches that are under way.

import * as api from "../api.js";
import { gradeOf } from "./grades.js";
import { written } from "./session.js";

/** @import {Best, Game, Hint, Jump, Mark, Problem} from "../api.js" */

export class Advice {
  /** What can be done from the start. @type {Best | null} */
  verdict = null;
  /** Where the start cannot be won, the best finish from the position on the board. @type {Best | null} */
  finish = null;
  finishing = new AbortController();
  /** It is asked for once the game is won. @type {number | null} */
  fewestMoves = null;
  /**
   * Kept while the player follows its line, so that following hints cannot run out of answers.
   * Where the goal is lost, the line is that of the `best` finish.
   * @type {Hint & {best?: Best} | null}
   */
  hint = null;
  /** @type {Mark[]} */
  marks = [];
  /** @type {"off" | "working" | "done"} */
  coaching = "off";
  /** The search that the player is waiting for, if any. @type {AbortController | null} */
  search = null;
  /** @type {Promise<void> | null} */
  finding = null;
  coach = new AbortController();
  /** For the work that is about the problem, and not one position. */
  background = new AbortController();
  /** Whether the problem has a map, once that is settled. @type {Promise<boolean> | null} */
  mapping = null;

  /**
   * @param {Problem} problem
   * @param {() => void} changed
   */
  constructor(problem, changed) {
    this.start = { problem, jumps: [] };
    this.changed = changed;
    this.judged = api.best(this.start, this.background.signal).then((verdict) => {
      this.verdict = verdict;
      changed();
    });
  }

  get isImpossible() {
    return this.verdict?.outcome === "impossible";
  }

  /** The longest sweep or the most pegs that the start is known to allow, if that is the objective. */
  get record() {
    return this.verdict?.measure ?? 0;
  }

  /** A game as hints should see it: with an objective, only the record counts as a win. @param {Game} game */
  async aimed(game) {
    if (!game.problem.objective) return game;
    await this.judged;
    const aim = this.record ? { at_least: this.record } : { objective: undefined };
    return { ...game, problem: { ...game.problem, ...aim } };
  }

  async findFewestMoves() {
    this.fewestMoves = (await gradeOf(this.start.problem)).fewest_moves;
    this.changed();
  }

  /** A map takes a second or two of work, so it waits for a sign that somebody is playing. */
  map() {
    // Hints do without one, so a failure needs no word.
    return (this.mapping ??= api.map(this.start, this.background.signal).then(
      ({ mapped }) => mapped,
      () => false,
    ));
  }

  /**
   * Calls off the searches about the position before.
   * @param {Jump} [jump] The jump that led from there, if one did.
   */
  moveOn(jump) {
    const [next, ...line] = this.hint?.line ?? [];
    const isFollowed = jump && next?.from === jump.from && next.to === jump.to;
    this.hint = this.hint && isFollowed ? { ...this.hint, line } : null;
    this.finishing.abort();
    Object.assign(this, { finishing: new AbortController(), finish: null });
    this.stopSearch();
    this.stopCoach();
  }

  /** @param {Game} game */
  async findFinish(game) {
    const { signal } = this.finishing;
    await this.judged;
    signal.throwIfAborted();
    if (!this.isImpossible || this.finish) return;
    this.finish = game.jumps.length === 0 ? this.verdict : await api.best(game, signal);
    this.changed();
  }

  stopSearch() {
    this.search?.abort();
    this.search = this.finding = null;
  }

  stopCoach() {
    this.coach.abort();
    Object.assign(this, { coach: new AbortController(), marks: [], coaching: "off" });
  }

  close() {
    this.moveOn();
    this.background.abort();
  }

  /**
   * Runs a search in place of any other. One that is called off throws an `AbortError`.
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} work
   */
  async wait(work) {
    this.stopSearch();
    const search = (this.search = new AbortController());
    this.changed();
    try {
      return await work(search.signal);
    } finally {
      if (this.search === search) this.search = this.finding = null;
      this.changed();
    }
  }

  /** @param {Game} game */
  async findHint(game) {
    this.map();
    if (!this.hint?.line.length) this.finding ??= this.wait((signal) => this.think(game, signal));
    await this.finding;
    return this.hint;
  }

  /** The rest of the record's game, if this is its beginning. A search might not find it again. @param {Game} game */
  recordAfter({ jumps }) {
    const line = (this.record && this.verdict?.line) || [];
    const isOnIt = written(line.slice(0, jumps.length)) === written(jumps) && line.length > 0;
    return isOnIt
      ? /** @type {Hint} */ ({ prospect: "goal", line: line.slice(jumps.length) })
      : null;
  }

  /** @type {(played: Game, signal: AbortSignal) => Promise<void>} */
  async think(played, signal) {
    const game = await this.aimed(played);
    let hint = this.recordAfter(game) ?? (await api.hint(game, signal));
    // A slow device may run out of time on a position that the map will settle.
    if (hint.prospect === "unknown" && (await this.map())) hint = await api.hint(game, signal);
    if (hint.prospect !== "goal") await this.judged;
    signal.throwIfAborted();
    this.hint = hint;
    const hasFallback = this.isImpossible || this.record > 0;
    if (hint.prospect !== "lost" && !(hint.prospect === "unknown" && hasFallback)) return;
    this.changed();
    const best = this.finish ?? (await api.best(game, signal));
    this.hint = { ...hint, line: best.line, best };
  }

  /** @param {Game} played */
  async findMarks(played) {
    this.stopCoach();
    this.map();
    const { signal } = this.coach;
    this.coaching = "working";
    this.changed();
    const game = await this.aimed(played);
    this.marks = (await api.coach(game, signal)).marks;
    // The jumps shared one search's time. Each that is left gets a search of its own.
    for (const mark of this.marks.filter(({ prospect }) => prospect === "unknown")) {
      this.changed();
      const jumps = [...game.jumps, mark.jump];
      mark.prospect = (await api.hint({ ...game, jumps }, signal)).prospect;
    }
    this.coaching = "done";
    this.changed();
  }
}
