// What the Play view shows, and the state that it is drawn from.

import * as address from "../address.js";
import { Board } from "../board.js";
import { attempt, find, html, part, setBusy, setEnabled, setShown, setTexts } from "../dom.js";
import { aim, isPattern, rings, score } from "../goal.js";
import * as boardList from "../board-list.js";
import * as storage from "../storage.js";
import { labeled } from "../words.js";
import { Advice } from "./advice.js";
import { addButtons } from "./input.js";
import * as messages from "./messages.js";
import { written } from "./session.js";

/** @import {Jump} from "../api.js" */
/** @import {Player} from "./input.js" */
/** @import {Session} from "./session.js" */
/** @import {Draft} from "./setup.js" */

const SPOKEN = {
  goal: "wins",
  other_hole: "leaves one peg elsewhere",
  lost: "loses",
  unknown: "is not known",
};

/** One problem on the board. Another problem gets another table. */
export class Table {
  board = new Board(part("board"));
  /** The peg that the player has picked up. @type {string | null} */
  chosen = null;
  /** Words in place of the usual ones, until the next change. */
  remark = "";
  isHinting = false;
  /** Whether going back has ended where only the ring is lost. */
  isOffRing = false;
  /** @type {"off" | "playing" | "paused"} */
  showing = "off";
  /** @type {Draft | null} */
  draft = null;
  isClosed = false;

  /**
   * @param {Session} session
   * @param {Player} player
   */
  constructor(session, player) {
    this.session = session;
    this.board.build(session.view.layout, session.problem.goal);
    this.buttons = addButtons(this.board, player);
    this.advice = new Advice(session.problem, () => this.draw());
    attempt(() => this.advice.judged);
  }

  close() {
    Object.assign(this, { isClosed: true, showing: "off" });
    this.advice.close();
  }

  get goal() {
    return this.draft?.goal ?? this.session.problem.goal;
  }

  /** Whether the way back should lead to the ring, since one peg elsewhere is in reach already. */
  get seeksRing() {
    const { problem, view } = this.session;
    const isMissed = view.pegs.length === 1 && rings(problem.goal).length === 1;
    const isHinted = this.isHinting && this.advice.hint?.prospect === "other_hole";
    return this.isOffRing || isHinted || (isMissed && view.pegs[0] !== problem.goal);
  }

  /** Whether going back looks for the start's best finish, since nothing better was ever possible. */
  get seeksBestFinish() {
    const { verdict, isImpossible } = this.advice;
    return isImpossible && (isPattern(this.session.problem.goal) || (verdict?.score ?? 0) > 1);
  }

  /** The score that going back looks for. */
  get wantedScore() {
    if (this.seeksBestFinish) return this.advice.verdict?.score ?? 0;
    return this.seeksRing || isPattern(this.session.problem.goal) ? 0 : 1;
  }

  /** The same in words. */
  get wanted() {
    if (this.seeksBestFinish) return "the best finish";
    return this.seeksRing ? "the ring" : aim(this.session.problem.goal);
  }

  /** Whether the game is known to have lost what going back looks for, and once had it. */
  get canGoBack() {
    const { advice, session } = this;
    const { hint, marks, finish } = advice;
    if (session.saved.played === 0) return false;
    const best = hint?.best ?? finish;
    const reach = session.isOver ? score(session.problem.goal, session.view.pegs) : best?.score;
    if (advice.isImpossible && !this.seeksRing && (reach ?? 0) > this.wantedScore) return true;
    if (this.seeksBestFinish) return false;
    if (this.seeksRing) return !advice.isImpossible;
    const isCoachedLost = marks.length > 0 && marks.every(({ prospect }) => prospect === "lost");
    return messages.isPlainlyLost(session) || hint?.prospect === "lost" || isCoachedLost;
  }

  /** @param {string} remark */
  say(remark) {
    this.remark = remark;
    this.draw();
  }

  /** Forgets all about the position before. @param {Jump} [jump] The jump that led from there. */
  moveOn(jump) {
    this.advice.moveOn(jump);
    Object.assign(this, { chosen: null, remark: "", isHinting: false, isOffRing: false });
    this.writeAddress();
  }

  writeAddress() {
    const { problem, slot, game } = this.session;
    const fields = [["board", boardList.toWord(problem)]];
    if (game.jumps.length > 0) fields.push(["jumps", written(game.jumps)]);
    if (this.draft) fields.push(["setup", [...this.draft.pegs].join(",")], ["goal", this.goal]);
    address.write("play", fields, { slot, isGiven: boardList.isGiven(problem) });
  }

  /**
   * @param {Jump} [jump] A jump to animate.
   * @param {boolean} [isDropped]
   */
  draw(jump, isDropped) {
    if (this.isClosed) return;
    const { draft, advice, board } = this;
    board.show(draft ? [...draft.pegs] : this.session.view.pegs, jump, isDropped);
    board.ring(this.goal);
    board.mark(this.isHinting ? advice.hint?.line[0] : undefined, advice.marks);
    board.root.classList.toggle("editing", draft !== null);
    this.drawHoles(draft ? [] : this.session.view.legal);
    this.drawButtons();
    this.drawWords();
    this.drawList();
  }

  /** @param {Jump[]} legal */
  drawHoles(legal) {
    for (const [name, hole] of this.buttons) {
      const isLanding = legal.some((jump) => jump.from === this.chosen && jump.to === name);
      const isMovable = legal.some((jump) => jump.from === name);
      const marks = isMovable ? this.advice.marks.filter(({ jump }) => jump.from === name) : [];
      const words = [
        this.board.hole(name).label,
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

  /** Buttons change their words and whether they work, but never their places. */
  drawButtons() {
    const { draft } = this;
    const { saved, isOver } = this.session;
    setEnabled({
      undo: saved.played > 0,
      redo: saved.played < saved.jumps.length,
      restart: saved.played > 0,
      hint: !isOver,
      show: !isOver,
      "show-step": !isOver,
      rewind: this.canGoBack,
      download: saved.played > 0,
      "setup-done": draft?.pegs.size,
    });
    setTexts({
      rewind: `Go back to where ${this.wanted} was possible`,
      show: { off: "Show me", playing: "Pause", paused: "Go on" }[this.showing],
    });
    part("playing").classList.toggle("away", draft !== null);
    part("setting-up").classList.toggle("away", draft === null);
  }

  drawWords() {
    const { draft, advice, session } = this;
    const { problem, view } = session;
    const reason = !draft && advice.verdict?.reason;
    const isCoached = find("coach", HTMLInputElement).checked;
    setTexts({
      rating: view.rating ?? "",
      message: this.words(),
      pegs: String(view.pegs.length),
      moves: String(view.moves),
      best: messages.yourBest(session),
      "score-note": messages.aboutScore(session),
      "coach-state": messages.aboutCoach(advice),
      reason: reason ? `Why it cannot be won: ${labeled(reason, view.layout, "hole ")}` : "",
    });
    setShown({
      rating: !draft && view.rating && !this.remark,
      stop: advice.search,
      "other-hole-key": !isPattern(problem.goal) && problem.goal !== "any",
      list: !draft,
      reason,
    });
    setBusy("stop", advice.search !== null);
    part("coach-key").classList.toggle("away", !isCoached);
    part("score-note").classList.toggle("warning", storage.isFailing());
  }

  words() {
    if (this.draft) return this.draft.words();
    if (this.remark) return this.remark;
    if (this.chosen) return "Now choose a lit hole.";
    return (this.isHinting ? messages.hinted : messages.usual)(this.session, this.advice);
  }

  /** The jumps played, and those of the hint's line. */
  drawList() {
    const { view, isOver } = this.session;
    const { hint } = this.advice;
    /** @type {(className: string) => (jump: Jump) => HTMLElement} */
    const item = (className) => (jump) =>
      html("li", { className }, messages.spelledOut(jump, view.layout));
    part("jumps").replaceChildren(
      ...view.jumps.map(item("past")),
      ...(hint?.line ?? []).map(item("")),
    );
    setTexts({ "jumps-note": isOver ? "" : messages.aboutLine(this.session, this.advice) });
  }
}
