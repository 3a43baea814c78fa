// The words of the Play view.

import { aim, aimWord, amount, countsHoles, isPattern, leavings, rings } from "../goal.js";
import * as boardList from "../board-list.js";
import * as storage from "../storage.js";
import { capitalized, counted, labeled } from "../words.js";
import { placeOf } from "./puzzles.js";

/** @import {Best, Jump, Layout, Problem, WayBack} from "../api.js" */
/** @import {Advice} from "./advice.js" */
/** @import {Session} from "./session.js" */

const NEVER = "This start cannot be won.";
const LOOKING = "Looking for the best finish…";

/** Whether the pegs alone show that one peg, or the pattern, is out of reach. @param {Session} session */
export function isPlainlyLost({ problem, view, isOver }) {
  if (!countsHoles(problem)) return isOver && view.score > 1;
  return view.score > 0 && (isOver || view.pegs.length <= rings(problem.goal).length);
}

/** @param {Session} session */
export const hasLostMark = ({ view }) => view.marked.some(({ at }) => at === null);

/** With an objective, a game must match the record too. @type {(session: Session, advice: Advice) => boolean} */
export function isWon({ problem, view }, { verdict, record }) {
  const isBest = !problem.objective || (verdict !== null && (view.measure ?? 0) >= record);
  return view.score === 0 && view.jumps.length > 0 && isBest;
}

/** The word for a game that is over, if it has one. @type {(session: Session, advice: Advice) => string | null} */
export function headline(session, advice) {
  const { problem, view } = session;
  if (view.measure === null || view.jumps.length === 0) return view.rating;
  return isWon(session, advice) ? "Genius" : capitalized(amount(problem, view.measure));
}

/** @type {(problem: Problem, best: Best) => string} */
function bestFinish(problem, { score, measure, proven }) {
  const where = score === 1 && !countsHoles(problem) ? ", outside the ring" : "";
  const end = measure
    ? `has ${amount(problem, measure)}`
    : `leaves ${leavings(problem, score)}${where}`;
  return `The best finish ${proven ? "" : "found "}${end}.`;
}

/** @param {Session} session */
function noGame({ problem: { goal, objective }, view: { pegs, score } }) {
  if (score === 0 && objective !== "most-pegs") return "This start is the goal already";
  return isPattern(goal) && pegs.length <= rings(goal).length
    ? `This start has too few pegs for that pattern: it needs more than ${rings(goal).length}`
    : "No jump can be made from this start";
}

/** @type {(problem: Problem, advice: Advice) => string} */
const aboutRecord = (problem, { record, verdict }) =>
  record
    ? ` The best ${verdict?.proven ? "possible" : "found"} is ${amount(problem, record)}.`
    : "";

/** What a finished game is to be measured against. @type {(session: Session, advice: Advice) => string} */
function bestPossible(session, advice) {
  const [{ problem, view }, { verdict, record, fewestMoves }] = [session, advice];
  if (record && !isWon(session, advice)) return aboutRecord(problem, advice);
  if (record) return verdict?.proven ? " No game does better!" : " A short search found no better.";
  if (view.score === 0 && fewestMoves)
    return view.moves > fewestMoves
      ? ` The fewest possible is ${fewestMoves}.`
      : " No game has fewer!";
  if (!verdict || view.score === 0) return "";
  if (verdict.score === 0) return " The best possible is a win.";
  if (verdict.score >= view.score) return verdict.proven ? " That is the best possible." : "";
  return ` ${bestFinish(problem, verdict)}`;
}

/** How a finished game stands. @param {Session} session */
function result({ problem, view: { pegs, score, measure, moves } }) {
  const { goal, objective, marked } = problem;
  const manner = measure ? `with ${amount(problem, measure)}` : `in ${counted(moves, "move")}`;
  if (objective === "most-pegs") return `Stuck ${manner}.`;
  if (countsHoles(problem) && score > 0)
    return `${capitalized(aim(problem))} is missed, with ${leavings(problem, score)}.`;
  if (marked) return `Each marked peg is home, ${manner}.`;
  if (isPattern(goal)) return `The pattern, ${manner}.`;
  if (pegs.length > 1) return `No jump is left, and ${pegs.length} pegs remain.`;
  return `One peg${goal === "any" ? "" : `, ${score === 0 ? "in" : "outside"} the ring,`} ${manner}.`;
}

/** @type {(session: Session, advice: Advice) => string} */
function ending(session, advice) {
  if (session.view.jumps.length === 0) return `${noGame(session)}, so there is no game to play.`;
  return `${result(session)}${bestPossible(session, advice)}${session.isOwn ? "" : " Now try it yourself."}`;
}

/** @param {Problem} problem */
function task({ goal, objective, marked }) {
  if (objective === "most-pegs") return "Get stuck with as many pegs as you can.";
  const end = isPattern(goal)
    ? "Leave a peg in each ring, and no other"
    : `Leave just one${goal === "any" ? " peg" : " peg, in the ring"}`;
  if (marked) return `${end}. Each lettered peg must end in the ring with its letter.`;
  return objective ? `${end}. Let one peg make as many of the last jumps as it can.` : `${end}.`;
}

/** What is said when nothing else is. @type {(session: Session, advice: Advice) => string} */
export function usual(session, advice) {
  const [{ problem, view, isOver }, { verdict, finish, isImpossible }] = [session, advice];
  if (isOver || isPlainlyLost(session)) return ending(session, advice);
  if (isImpossible) return `${NEVER} ${finish ? bestFinish(problem, finish) : LOOKING}`;
  if (hasLostMark(session)) return "A lettered peg has been jumped, so the goal is out of reach.";
  if (aimWord(problem)) return task(problem) + aboutRecord(problem, advice);
  if (view.jumps.length > 0 || boardList.isBuiltIn(problem) || placeOf(problem))
    return `Jump a peg over a neighbor into an empty hole. ${task(problem)}`;
  if (!verdict) return "Working out whether this position can be won…";
  return verdict.outcome === "solved"
    ? `This position can be won. ${task(problem)}`
    : `A short search could not tell whether this position can be won. ${task(problem)}`;
}

/** @type {(session: Session, advice: Advice) => string} */
export function hinted({ problem, view }, { hint, search, isImpossible, record }) {
  if (!hint) return "Thinking…";
  const [[next], { goal }] = [hint.line, problem];
  const jump = next ? ` Jump ${next.from} ${next.direction} to ${next.to}.` : "";
  const best = (hint.best ? bestFinish(problem, hint.best) : search && LOOKING) ?? "";
  const wanted = record ? `finishing with ${amount(problem, record)}` : aim(problem);
  const lost = isImpossible ? NEVER : `${capitalized(wanted)} is no longer possible from here.`;
  const place = goal === "any" ? "with one peg" : `in the ${isPattern(goal) ? "rings" : "ring"}`;
  const words = {
    goal: `You can still finish ${record ? `with ${amount(problem, record)}` : place}.`,
    other_hole: isImpossible
      ? `${NEVER} One peg on another hole is possible.`
      : "The ring is out of reach, but one peg on another hole is still possible.",
    lost: `${lost} ${best}`,
    unknown:
      isImpossible || record
        ? `${isImpossible ? NEVER : "This position is too large to decide quickly."} ${best}`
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
  if (storage.isWon(problem)) return "Won";
  return problem.objective === "longest-sweep" ? `Sweep ${best}` : counted(best, "peg");
}

/** @param {Advice} advice */
export function aboutCoach({ coaching, marks }) {
  const open = marks.filter(({ prospect }) => prospect === "unknown").length;
  return { off: "", working: "working…", done: open ? `${open} too hard to decide` : "" }[coaching];
}

/** What the listed jumps lead to. @type {(session: Session, advice: Advice) => string} */
export function aboutLine({ problem }, { hint, search }) {
  if (!hint?.line.length) return search ? "Thinking…" : "No way on is known yet.";
  if (hint.best?.measure) return bestFinish(problem, hint.best);
  if (hint.best) return `These jumps do not win. ${bestFinish(problem, hint.best)}`;
  return hint.prospect === "goal" ? "These jumps win." : "These leave one peg, outside the ring.";
}

/** @type {(jump: Jump, layout: Layout) => string} */
export const spelledOut = ({ from, over, to }, layout) =>
  labeled(`${from} over ${over} to ${to}`, layout);
