// One game with its undone jumps, checked by the rules and saved at every change.

import * as api from "../api.js";
import * as boardList from "../board-list.js";
import * as storage from "../storage.js";

/** @import {Game, Step, View} from "../api.js" */
/** @import {Place, SavedGame} from "../storage.js" */

/** @type {(game: SavedGame) => Step[]} */
const played = ({ jumps, played }) => jumps.slice(0, played);

/** @type {(jumps: Step[]) => string} */
export const written = (jumps) => jumps.map((jump) => `${jump?.from}-${jump?.to}`).join(",");

export class Session {
  /**
   * @param {number | null} slot A game from a link takes a free one when it is first changed.
   * @param {SavedGame} saved `shown` is the number of jumps before the first that was not the player's.
   * @param {View} view
   */
  constructor(slot, saved, view) {
    this.problem = view.problem;
    this.slot = slot;
    this.saved = saved;
    this.view = view;
    /** What its slot held when this tab last looked. */
    this.seen = this.stored;
  }

  /** Resumes a saved game, or starts afresh if that is not a legal one. @param {Place} place */
  static async resume(place) {
    const { problem, slot } = place;
    const saved = storage.game(place);
    try {
      if (saved.played < saved.jumps.length) await api.view({ problem, jumps: saved.jumps });
      return new Session(slot, saved, await api.view({ problem, jumps: played(saved) }));
    } catch (error) {
      if (!(error instanceof api.Refusal)) throw error;
      const fresh = { jumps: [], played: 0, shown: null };
      return new Session(slot, fresh, await api.view({ problem, jumps: [] }));
    }
  }

  /** Shows a game from elsewhere. No saved game gives way to it. @param {Game} game */
  static async visit(game) {
    const view = await api.view(game);
    const { problem } = view;
    const jumps = view.jumps.map(({ from, to }) => ({ from, to }));
    const places = storage.places().filter((place) => storage.isSame(place.problem, problem));
    // One with jumps to redo would lose them to the next jump, so it is another game.
    const isThisGame = (/** @type {SavedGame} */ saved) =>
      saved.played === saved.jumps.length && written(saved.jumps) === written(jumps);
    const slot = [1, ...places.map((place) => place.slot)].find((slot) =>
      isThisGame(storage.game({ problem, slot })),
    );
    if (slot) return Session.resume({ problem, slot });
    return new Session(null, { jumps, played: jumps.length, shown: jumps.length ? 0 : null }, view);
  }

  /** @returns {Game} */
  get game() {
    return { problem: this.problem, jumps: played(this.saved) };
  }

  /** Whether the goal is met or no jump is left. A missed pattern has no rating to say so. */
  get isOver() {
    return this.view.legal.length === 0;
  }

  /** Whether the player made every jump so far. */
  get isOwn() {
    return this.saved.played <= (this.saved.shown ?? Infinity);
  }

  get stored() {
    return JSON.stringify(this.slot && storage.game({ problem: this.problem, slot: this.slot }));
  }

  /** Whether another tab has played on. */
  get isStale() {
    return this.stored !== this.seen;
  }

  /** @param {SavedGame} saved */
  async change(saved) {
    const { problem } = this;
    this.view = await api.view({ problem, jumps: played(saved) });
    this.saved = saved;
    // Another tab may have saved while this one waited. Both games are then kept.
    if (this.slot === null || this.isStale) this.slot = storage.freeSlot(problem);
    if (!boardList.offered().some((other) => storage.isSame(other, problem)))
      storage.addBoard(problem);
    storage.keep({ problem, slot: this.slot }, saved);
    storage.keepCurrent({ problem, slot: this.slot });
    this.seen = this.stored;
    const { rating, pegs, score, measure } = this.view;
    if (!this.isOwn || saved.played === 0) return;
    const result = problem.objective ? measure : rating && pegs.length;
    if (result) storage.score(problem, result);
    if (score === 0 && !problem.objective) storage.win(problem);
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
    return this.change({ ...this.saved, played });
  }
}
