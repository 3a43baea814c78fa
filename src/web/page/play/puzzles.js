// The puzzles: an endless series for each board and level, and one for each day.
//
// A puzzle's number, or its date, is its seed. Its name says which it is.

import * as api from "../api.js";
import * as boardList from "../board-list.js";
import * as storage from "../storage.js";
import { capitalized } from "../words.js";

/** @import {Problem} from "../api.js" */

/** From Sunday. */
const DAILY_LEVELS = ["expert", "easy", "medium", "medium", "hard", "hard", "hard"];
/** A small board runs out of new puzzles, and then repeats them. */
const MOST_SKIPPED = 20;

/** @param {string} date */
const levelOn = (date) => DAILY_LEVELS[new Date(date).getUTCDay()];

/** The date on the player's own calendar, such as `2027-01-02`. */
function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** A puzzle's level and its number, which is 0 for one of the day. Any other problem has none. @param {Problem} problem */
export function placeOf({ name }) {
  const [, level, number, date] = boardList.PUZZLE_NAME.exec(name) ?? [];
  if (date) return levelOn(date) ? { level: levelOn(date), number: 0 } : null;
  return level ? { level: level.toLowerCase(), number: Number(number) } : null;
}

/** @type {(board: Problem, level: string, seed: string, name: string) => Promise<Problem>} */
const make = async (problem, level, seed, name) => ({
  ...(await api.puzzle({ problem, level, seed })).problem,
  name,
});

export const dailyLevel = () => levelOn(today());

/** By date. Its picture is shown whenever a game is chosen. @type {Record<string, Promise<Problem>>} */
const dailies = {};

export function daily() {
  const date = today();
  const [seed, name] = [date.replaceAll("-", ""), `Puzzle of ${date}`];
  return (dailies[date] ??= make(boardList.builtIn[0], levelOn(date), seed, name));
}

/**
 * The first puzzle of a series that is still to be solved.
 * @param {Problem} board
 * @param {string} level
 * @param {number} [after] The number of one to pass over.
 */
export async function next(board, level, after = 0) {
  const first = Math.max(storage.puzzleNumber(board, level), after + 1);
  for (let number = first; ; number++) {
    const puzzle = await make(
      board,
      level,
      String(number),
      `${capitalized(level)} puzzle ${number}`,
    );
    const isOld = storage.isWon(puzzle) || boardList.known(puzzle).name !== puzzle.name;
    if (isOld && number < first + MOST_SKIPPED) continue;
    storage.keepPuzzleNumber(board, level, number);
    // It is listed from now on, so that one that is skipped can be taken up later.
    storage.addBoard(puzzle);
    return puzzle;
  }
}

/** The levels of the puzzles that have been solved on a board. @param {Problem} board */
export function solved(board) {
  const won = storage.won();
  const isSolved = (/** @type {Problem} */ problem) =>
    storage.shapeOf(problem) === storage.shapeOf(board) && won.has(storage.keyOf(problem));
  const firsts = storage.places().filter(({ problem, slot }) => slot === 1 && isSolved(problem));
  return firsts.map(({ problem }) => placeOf(problem)?.level);
}
