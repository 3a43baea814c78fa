// What the Play view shows, and the state that it is drawn from.

import * as address from "../address.js";
import { Board, letter } from "../board.js";
import { attempt, find, html, part, setBusy, setEnabled, setShown, setTexts } from "../dom.js";
import { aim, countsHoles, rings } from "../goal.js";
import * as boardList from "../board-list.js";
import * as storage from "../storage.js";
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
  /** How many jumps, past and to come, the list last showed. */
  listedJumps = "";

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
    if (this.advice.record || countsHoles(problem)) return false;
    const isMissed = view.pegs.length === 1 && rings(problem.goal).length === 1;
    const isHinted = this.isHinting && this.advice.hint?.prospect === "other_hole";
    return this.isOffRing || isHinted || (isMissed && view.pegs[0] !== problem.goal);
  }

  /** Whether going back looks for the start's best finish, since nothing better was ever possible. */
  get seeksBestFinish() {
    const { verdict, isImpossible } = this.advice;
    return isImpossible && (countsHoles(this.session.problem) || (verdict?.score ?? 0) > 1);
  }

  /** The score that going back looks for. */
  get wantedScore() {
    if (this.seeksBestFinish) return this.advice.verdict?.score ?? 0;
    return this.seeksRing || this.advice.record || countsHoles(this.session.problem) ? 0 : 1;
  }

  /** The same in words. */
  get wanted() {
    if (this.seeksBestFinish) return "the best finish";
    if (this.advice.record) return "the best result";
    return this.seeksRing ? "the ring" : aim(this.session.problem);
  }

  /** Whether the game is known to have lost what going back looks for, and once had it. */
  get canGoBack() {
    const { advice, session } = this;
    const { hint, marks, finish } = advice;
    if (session.saved.played === 0) return false;
    const best = hint?.best ?? finish;
    const reach = session.isOver ? session.view.score : best?.score;
    if (advice.isImpossible && !this.seeksRing && (reach ?? 0) > this.wantedScore) return true;
    if (this.seeksBestFinish) return false;
    if (this.seeksRing) return !advice.isImpossible;
    const isCoachedLost = marks.length > 0 && marks.every(({ prospect }) => prospect === "lost");
    const fallsShort = session.isOver && (session.view.measure ?? 0) < advice.record;
    const isLost = messages.isPlainlyLost(session) || messages.hasLostMark(session);
    return isLost || fallsShort || hint?.prospect === "lost" || isCoachedLost;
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
    const { problem, view } = this.session;
    board.show(draft ? [...draft.pegs] : view.pegs, jump, isDropped);
    board.ring(this.goal, draft ? [] : view.marked);
    const isSwept = !draft && problem.objective === "longest-sweep" && view.sweep > 1;
    const sweep = isSwept ? view.jumps.slice(-view.sweep) : [];
    board.mark(this.isHinting ? advice.hint?.line[0] : undefined, advice.marks, sweep);
    const isListed = find("list", HTMLDetailsElement).open && !draft;
    const isLabeled = this.isHinting || isListed || find("labels", HTMLInputElement).checked;
    board.root.classList.toggle("unlabeled", !isLabeled);
    board.root.classList.toggle("won", !draft && messages.isWon(this.session, advice));
    board.root.classList.toggle("editing", draft !== null);
    this.drawHoles(draft ? [] : view.legal);
    this.drawButtons();
    this.drawWords();
    this.drawList();
  }

  /** @param {Jump[]} legal */
  drawHoles(legal) {
    const marked = this.draft ? [] : this.session.view.marked;
    for (const [name, hole] of this.buttons) {
      const isLanding = legal.some((jump) => jump.from === this.chosen && jump.to === name);
      const isMovable = legal.some((jump) => jump.from === name);
      const marks = isMovable ? this.advice.marks.filter(({ jump }) => jump.from === name) : [];
      const words = [
        this.board.hole(name).label,
        this.board.pegs.has(name) ? "peg" : "empty",
        ...marked.map(({ at }, index) => at === name && `marked ${letter(index)}`),
        rings(this.goal).includes(name) && "goal",
        ...marked.map(({ end }, index) => end === name && `for ${letter(index)}`),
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
    part("puzzles").classList.toggle("primary", messages.isWon(this.session, this.advice));
    part("playing").classList.toggle("away", draft !== null);
    part("setting-up").classList.toggle("away", draft === null);
  }

  drawWords() {
    const { draft, advice, session } = this;
    const { problem, view } = session;
    const reason = !draft && advice.verdict?.reason;
    const headline = !draft && !this.remark && messages.headline(session, advice);
    const isCoached = find("coach", HTMLInputElement).checked;
    setTexts({
      rating: headline || "",
      message: this.words(),
      pegs: String(view.pegs.length),
      moves: String(view.moves),
      best: messages.yourBest(session),
      "score-note": messages.aboutScore(session),
      "coach-state": messages.aboutCoach(advice),
    });
    setShown({
      rating: headline,
      stop: advice.search,
      "other-hole-key": !countsHoles(problem) && !advice.record && problem.goal !== "any",
      why: reason,
    });
    part("status").classList.toggle("has-why", Boolean(reason));
    // It keeps its room, or the page would shrink under a phone's scrolling.
    part("list").classList.toggle("away", draft !== null);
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
    const list = part("jumps");
    const { scrollTop } = list;
    list.replaceChildren(...view.jumps.map(item("past")), ...(hint?.line ?? []).map(item("")));
    // The list follows the game, and is otherwise left where the player has scrolled it.
    const last = list.querySelectorAll("li")[view.jumps.length - 1];
    const counts = `${view.jumps.length} ${hint?.line.length}`;
    list.scrollTop = counts === this.listedJumps ? scrollTop : (last?.offsetTop ?? 0);
    this.listedJumps = counts;
    setTexts({ "jumps-note": isOver ? "" : messages.aboutLine(this.session, this.advice) });
  }
}
