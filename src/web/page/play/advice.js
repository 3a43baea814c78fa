// Hints and the coach's marks for the position on the board, and the words for them.

import * as api from "../api.js";
import { aim, isPattern } from "../goal.js";
import { capitalized } from "../words.js";

/** @import {Game, Hint, Jump, Mark, Problem} from "../api.js" */

export class Advice {
  /**
   * Kept while the player follows its line, so that following hints cannot run out of answers.
   * @type {Hint | null}
   */
  hint = null;
  /** @type {Mark[]} */
  marks = [];
  questions = new AbortController();

  /**
   * Calls off the searches about the position before.
   * @param {Jump} [jump] The jump that led from there, if one did.
   */
  moveOn(jump) {
    const [next, ...line] = this.hint?.line ?? [];
    const isFollowed = jump && next?.from === jump.from && next.to === jump.to;
    this.hint = this.hint && isFollowed ? { ...this.hint, line } : null;
    this.marks = [];
    this.questions.abort();
    this.questions = new AbortController();
  }

  /**
   * An answer about a position that has since changed throws an `AbortError`.
   * @template T
   * @param {(game: Game, signal: AbortSignal) => Promise<T>} route
   * @param {Game} game
   */
  async ask(route, game) {
    const { signal } = this.questions;
    const answer = await route(game, signal);
    signal.throwIfAborted();
    return answer;
  }

  /** @param {Game} game */
  async findHint(game) {
    if (!this.hint || this.hint.prospect === "unknown") this.hint = await this.ask(api.hint, game);
    return this.hint;
  }
}

/**
 * @param {Hint} hint
 * @param {Problem} problem
 */
export function describe({ prospect, line: [next] }, problem) {
  const jump = next ? ` Jump ${next.from} ${next.direction} to ${next.to}.` : "";
  const ring = isPattern(problem.goal) ? "rings" : "ring";
  return {
    goal: `You can still finish ${problem.goal === "any" ? "with one peg" : `in the ${ring}`}.${jump}`,
    other_hole: `The ring is out of reach, but one peg on another hole is still possible.${jump}`,
    lost: `${capitalized(aim(problem.goal))} is no longer possible from here.`,
    unknown:
      "Not known yet: this position is too large to decide quickly. Make a jump and ask again.",
  }[prospect];
}
