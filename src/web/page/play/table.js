// What the Play view shows, and the state that it is drawn from.

import { Advice } from "./advice.js";
import { Board } from "../board.js";
import { button, part } from "../dom.js";
import { aim, isPattern, rings, score } from "../goal.js";
import { addButtons } from "./input.js";
import { Setup } from "./setup.js";
import * as storage from "../storage.js";
import { counted } from "../words.js";

/** @import {Jump} from "../api.js" */
/** @import {Player} from "./input.js" */
/** @import {Session} from "./session.js" */

const SPOKEN = {
  goal: "wins",
  other_hole: "leaves one peg elsewhere",
  lost: "loses",
  unknown: "is not known",
};

export class Table {
  board = new Board(part("board"));
  advice = new Advice();
  setup = new Setup((isGoalChanged) => (isGoalChanged ? this.build() : this.draw()));
  /** @type {Map<string, HTMLElement>} */
  buttons = new Map();
  /** The peg that the player has picked up. @type {string | null} */
  chosen = null;
  /** Words in place of the usual ones, until the next change. */
  remark = "";
  isHinting = false;
  /** @type {"off" | "playing" | "paused"} */
  showing = "off";

  /**
   * @param {Session} session
   * @param {Player} player
   */
  constructor(session, player) {
    this.session = session;
    this.player = player;
  }

  build() {
    this.board.build(this.session.view.layout, this.goal);
    this.buttons = addButtons(this.board, this.player);
    this.draw();
  }

  get goal() {
    return this.setup.draft ? this.setup.goal : this.session.problem.goal;
  }

  get pegs() {
    return this.setup.draft ? [...this.setup.draft.pegs] : this.session.view.pegs;
  }

  /**
   * @param {Jump} [jump] A jump to animate.
   * @param {boolean} [isDropped]
   */
  draw(jump, isDropped) {
    const isPlaying = !this.setup.draft;
    this.board.show(this.pegs, jump, isDropped);
    this.board.mark(
      isPlaying && this.isHinting ? this.advice.hint?.line[0] : undefined,
      isPlaying ? this.advice.marks : [],
    );
    this.board.root.classList.toggle("editing", !isPlaying);
    this.drawHoles(isPlaying ? this.session.view.legal : []);
    this.drawPanel(isPlaying);
  }

  /** @param {Jump[]} legal */
  drawHoles(legal) {
    for (const [name, hole] of this.buttons) {
      const isLanding = legal.some((jump) => jump.from === this.chosen && jump.to === name);
      const isMovable = legal.some((jump) => jump.from === name);
      const marks = isMovable ? this.advice.marks.filter(({ jump }) => jump.from === name) : [];
      const words = [
        name,
        this.board.pegs.has(name) ? "peg" : "empty",
        rings(this.goal).includes(name) && "goal",
        name === this.chosen ? "picked up" : isMovable && "can jump",
        isLanding && "can land here",
        ...marks.map(({ jump, prospect }) => `${jump.direction} ${SPOKEN[prospect]}`),
      ];
      hole.setAttribute("aria-label", words.filter(Boolean).join(", "));
      hole.classList.toggle("movable", isMovable);
      hole.classList.toggle("landing", isLanding);
      this.board.pegs.get(name)?.classList.toggle("chosen", name === this.chosen);
    }
  }

  /** @param {boolean} isPlaying */
  drawPanel(isPlaying) {
    const { problem, saved, view, isOver } = this.session;
    const isLost = isPattern(problem.goal)
      ? !view.rating && (isOver || view.pegs.length <= rings(problem.goal).length)
      : isOver && view.pegs.length > 1;
    const isToldSo = this.isHinting && this.advice.hint?.prospect === "lost";
    const best = storage.best(problem);
    const texts = {
      rating: view.rating ?? "",
      message: this.remark || this.usualWords(),
      pegs: String(view.pegs.length),
      moves: String(view.moves),
      // Only a win is rated on a pattern, so there is no other best to count.
      best: best && isPattern(problem.goal) ? "✓" : String(best ?? "–"),
      rewind: `Go back to where ${aim(problem.goal)} was possible`,
      show: { off: "Show me", playing: "Pause", paused: "Go on" }[this.showing],
    };
    const shown = {
      rating: isPlaying && view.rating !== null,
      rewind: isPlaying && (isLost || isToldSo) && saved.played > 0,
      playing: isPlaying,
      "setting-up": !isPlaying,
      "show-step": this.showing !== "off",
      "coach-key": storage.coach(),
      "other-hole-key": !isPattern(problem.goal),
    };
    const enabled = {
      undo: saved.played > 0,
      redo: saved.played < saved.jumps.length,
      restart: saved.played > 0,
      download: saved.played > 0,
      hint: !isOver,
      show: !isOver,
      "setup-goal": this.pegs.length > 0,
      "setup-done": this.pegs.length > 0,
    };
    // Text that is set again would be read out again.
    for (const [id, text] of Object.entries(texts))
      if (part(id).textContent !== text) part(id).textContent = text;
    for (const [id, isShown] of Object.entries(shown)) part(id).hidden = !isShown;
    for (const [id, isEnabled] of Object.entries(enabled)) button(id).disabled = !isEnabled;
  }

  usualWords() {
    const { view, isOwn } = this.session;
    if (this.setup.draft)
      return `Click holes to put pegs in or take them out. ${counted(this.pegs.length, "peg")} so far.`;
    if (isPattern(this.goal)) return this.patternWords();
    if (view.rating) {
      const place =
        view.pegs[0] === this.goal
          ? ", in the ring,"
          : this.goal === "any"
            ? ""
            : ", outside the ring,";
      const ending =
        view.pegs.length === 1
          ? `One peg${place} in ${counted(view.moves, "move")}.`
          : `No jump is left, and ${view.pegs.length} pegs remain.`;
      return isOwn ? ending : `${ending} Now try it yourself.`;
    }
    if (this.chosen) return "Now choose a lit hole.";
    return `Jump a peg over a neighbor into an empty hole. Leave just one${this.goal === "any" ? "" : ", in the ring"}.`;
  }

  patternWords() {
    const { view, isOwn, isOver } = this.session;
    if (view.rating)
      return `The pattern, in ${counted(view.moves, "move")}.${isOwn ? "" : " Now try it yourself."}`;
    if (isOver || view.pegs.length <= rings(this.goal).length)
      return `The pattern is missed, with ${counted(score(this.goal, view.pegs), "wrong hole")}.`;
    if (this.chosen) return "Now choose a lit hole.";
    return "Jump a peg over a neighbor into an empty hole. Leave a peg in each ring, and no other.";
  }
}
