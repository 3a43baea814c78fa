// The words of the Play view.

import { aim, isPattern, leavings, rings, score } from "../goal.js";
import * as boardList from "../board-list.js";
import * as storage from "../storage.js";
import { capitalized, counted, labeled } from "../words.js";

/** @import {Best, Jump, Layout, WayBack} from "../api.js" */
/** @import {Advice} from "./advice.js" */
/** @import {Session} from "./session.js" */

const NEVER = "This start cannot be won; the reason is below.";
const LOOKING = "Looking for the best finish…";

/** Whether the pegs alone show that one peg, or the pattern, is out of reach. @param {Session} session */
export function isPlainlyLost({ problem: { goal }, view, isOver }) {
  if (!isPattern(goal)) return isOver && view.pegs.length > 1;
  return score(goal, view.pegs) > 0 && (isOver || view.pegs.length <= rings(goal).length);
}

/** @type {(goal: string, best: Best) => string} */
function bestFinish(goal, { score, proven }) {
  const where = score === 1 && !isPattern(goal) ? ", outside the ring" : "";
  return `The best finish ${proven ? "" : "found "}leaves ${leavings(goal, score)}${where}.`;
}

/** @type {(goal: string, pegs: string[]) => string} */
function noGame(goal, pegs) {
  if (score(goal, pegs) === 0) return "This start is the goal already";
  return isPattern(goal) && pegs.length <= rings(goal).length
    ? `This start has too few pegs for that pattern: it needs more than ${rings(goal).length}`
    : "No jump can be made from this start";
}

/** What a lost game is to be measured against. @type {(session: Session, best: Best | null) => string} */
function bestPossible({ problem: { goal }, view }, best) {
  const own = score(goal, view.pegs);
  if (!best || own === 0) return "";
  if (best.score === 0) return " The best possible is a win.";
  if (best.score >= own) return best.proven ? " That is the best possible." : "";
  return ` ${bestFinish(goal, best)}`;
}

/** @type {(session: Session, verdict: Best | null) => string} */
function ending(session, verdict) {
  const { problem, view, isOwn } = session;
  const [{ goal }, best] = [problem, bestPossible(session, verdict)];
  const moves = counted(view.moves, "move");
  const place = view.pegs[0] === goal ? ", in the ring," : ", outside the ring,";
  if (view.jumps.length === 0) return `${noGame(goal, view.pegs)}, so there is no game to play.`;
  if (isPattern(goal) && !view.rating)
    return `The pattern is missed, with ${leavings(goal, score(goal, view.pegs))}.${best}`;
  const words = isPattern(goal)
    ? `The pattern, in ${moves}.`
    : view.pegs.length === 1
      ? `One peg${goal === "any" ? "" : place} in ${moves}.`
      : `No jump is left, and ${view.pegs.length} pegs remain.`;
  return `${words}${best}${isOwn ? "" : " Now try it yourself."}`;
}

/** What is said when nothing else is. @type {(session: Session, advice: Advice) => string} */
export function usual(session, { verdict, finish, isImpossible }) {
  const { problem, view, isOver } = session;
  const { goal } = problem;
  if (isOver || isPlainlyLost(session) || score(goal, view.pegs) === 0)
    return ending(session, verdict);
  if (isImpossible) return `${NEVER} ${finish ? bestFinish(goal, finish) : LOOKING}`;
  const task = isPattern(goal)
    ? "Leave a peg in each ring, and no other."
    : `Leave just one${goal === "any" ? "" : ", in the ring"}.`;
  if (view.jumps.length > 0 || boardList.isBuiltIn(problem))
    return `Jump a peg over a neighbor into an empty hole. ${task}`;
  if (!verdict) return "Working out whether this position can be won…";
  return verdict.outcome === "solved"
    ? `This position can be won. Hint shows the next jump, and “List the jumps” all of them.`
    : `A short search could not tell whether this position can be won. ${task}`;
}

/** @type {(session: Session, advice: Advice) => string} */
export function hinted({ problem: { goal }, view }, { hint, search, isImpossible }) {
  if (!hint) return "Thinking…";
  const [next] = hint.line;
  const jump = next ? ` Jump ${next.from} ${next.direction} to ${next.to}.` : "";
  const best = hint.best ? bestFinish(goal, hint.best) : search && LOOKING;
  const lost = isImpossible ? NEVER : `${capitalized(aim(goal))} is no longer possible from here.`;
  const ring = isPattern(goal) ? "rings" : "ring";
  const words = {
    goal: `You can still finish ${goal === "any" ? "with one peg" : `in the ${ring}`}.`,
    other_hole: isImpossible
      ? `${NEVER} One peg on another hole is possible.`
      : "The ring is out of reach, but one peg on another hole is still possible.",
    lost: `${lost} ${best ?? ""}`,
    unknown: isImpossible
      ? `${NEVER} ${best ?? ""}`
      : "Not known: this position is too large to decide quickly. Make a jump and ask again.",
  };
  return labeled(words[hint.prospect] + jump, view.layout);
}

/**
 * @param {WayBack} way
 * @param {string} wanted Such as “one peg”.
 * @param {number} before The jumps that had been played.
 * @param {Advice} advice
 */
export function wentBack({ played, score, certain }, wanted, before, { isImpossible }) {
  if (played === null)
    return certain
      ? `${capitalized(wanted)} was never possible from this start.`
      : "No earlier position could be decided in time.";
  if (played === before) return `There is no need to go back: ${wanted} is still possible.`;
  const back = `Back ${counted(before - played, "jump")}, to the last position where ${wanted} ${certain ? "was" : "is known to be"} possible.`;
  const isRingLost = score === 1 && !isImpossible;
  return isRingLost ? `${back} The ring was lost earlier: go back again for that.` : back;
}

/** Why the score does not count or is not kept, if so. @param {Session} session */
export function aboutScore({ isOwn, saved }) {
  if (storage.isNewer())
    return "Your saved games are from a newer peglab. They are left alone, and nothing is saved.";
  if (storage.isFailing())
    return "This browser is not saving. Games and scores last only until the page is closed.";
  return isOwn
    ? ""
    : `Jump ${(saved.shown ?? 0) + 1} was not your own, so this game earns no best score unless you undo it.`;
}

/** @param {Session} session */
export function yourBest({ problem, view, isOver }) {
  // A start without a jump has no score, whatever is stored.
  const best = isOver && view.jumps.length === 0 ? null : storage.best(problem);
  if (best === null) return "–";
  // Stored data may have only the pegs. They tell a win, unless one peg must end in a ring.
  const tellsWin = isPattern(problem.goal) || (problem.goal === "any" && best === 1);
  return tellsWin || storage.isWon(problem) ? "Won" : counted(best, "peg");
}

/** @param {Advice} advice */
export function aboutCoach({ coaching, marks }) {
  const open = marks.filter(({ prospect }) => prospect === "unknown").length;
  return { off: "", working: "working…", done: open ? `${open} too hard to decide` : "" }[coaching];
}

/** What the listed jumps lead to. @type {(session: Session, advice: Advice) => string} */
export function aboutLine({ problem }, { hint, search }) {
  if (!hint?.line.length) return search ? "Thinking…" : "No way on is known yet.";
  if (hint.best) return `These jumps do not win. ${bestFinish(problem.goal, hint.best)}`;
  return hint.prospect === "goal" ? "These jumps win." : "These leave one peg, outside the ring.";
}

/** @type {(jump: Jump, layout: Layout) => string} */
export const spelledOut = ({ from, over, to }, layout) =>
  labeled(`${from} over ${over} to ${to}`, layout);
