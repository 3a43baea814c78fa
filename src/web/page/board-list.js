// The boards to choose from, their titles, and how an address names one.

import * as api from "./api.js";
import { html } from "./dom.js";
import { aimOf, aimWord } from "./goal.js";
import * as storage from "./storage.js";
import { capitalized } from "./words.js";

/** @import {Problem} from "./api.js" */

/**
 * @typedef {{problem: Problem, slot: number | null}} Choice A game from a link has no slot yet.
 * @typedef {Choice & {title: string, group: string}} Entry
 */

/** @type {Map<string, string>} */
const TITLES = new Map([
  ["french-center", "French, from the center"],
  ["triangle21", "Large triangle"],
  ["diamond41", "Large diamond"],
  ["french-pair", "French, to a pair"],
  ["square81", "Square of 81"],
  ["triangle66", "Triangle of 66"],
  ["triangle78", "Triangle of 78"],
  ["star121", "Star of 121"],
]);
/** A name has at most 200 characters, and a number may have to follow. */
const LONGEST_STEM = 190;
export const YOURS = "Yours";
export const PUZZLES = "Your latest puzzles";
const MOST_PUZZLES = 24;
/** Such as `Hard puzzle 3` or `Puzzle of 2027-01-02`. */
export const PUZZLE_NAME =
  /^(?:(Easy|Medium|Hard|Expert) puzzle (\d{1,9})|Puzzle of (\d{4}-\d\d-\d\d))$/;

/** @type {Problem[]} */
export let builtIn = [];
/** The board that `peglab play` was given. @type {Problem | null} */
export let given = null;
/** @type {string[]} */
export let lattices = [];
/** @type {string[]} */
export let levels = [];
/** Problems with an objective or marked pegs. @type {Problem[]} */
let challenges = [];

/** The problems that come with the page, and so need no keeping. */
export const offered = () => [...builtIn, ...challenges];

export async function load() {
  const listed = await api.boards();
  ({ lattices, levels, challenges } = listed);
  builtIn = listed.boards.slice(0, listed.built_in);
  given = listed.given === null ? null : unbounded(listed.boards[listed.given]);
}

/** A player always aims at the best, whatever would do for an evolution. @param {Problem} problem */
export const unbounded = (problem) => ({ ...problem, at_least: undefined });

/** @type {(a: Problem, b: Problem) => boolean} */
const isNamesake = (a, b) => a.name === b.name && storage.isSame(a, b);

/** @param {Problem} problem */
export const isBuiltIn = (problem) => offered().some((other) => isNamesake(other, problem));

/** @param {Problem} problem */
export const isGiven = (problem) => given !== null && isNamesake(given, problem);

/** @type {(choice: Choice) => string} */
function titleOf({ problem, slot }) {
  const isItsBoard = (/** @type {Problem} */ other) =>
    storage.shapeOf(other) === storage.shapeOf(problem);
  const board = PUZZLE_NAME.test(problem.name) && builtIn.find(isItsBoard);
  const isTaken = offered().some((other) => other.name === problem.name);
  return [
    TITLES.get(problem.name) ?? capitalized(problem.name),
    board && board !== builtIn[0] && titleOf({ problem: board, slot: 1 }),
    isTaken && !isBuiltIn(problem) && "changed",
    slot === null ? "not saved" : slot > 1 && `game ${slot}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * Everything that can be chosen, each with a title of its own.
 * @param {Choice[]} wanted These are listed, whether or not they are kept anywhere.
 */
export function entries(wanted) {
  /** @type {Entry[]} */
  const listed = [];
  /** @type {(choice: Choice, group: string) => void} */
  const list = (choice, group) => {
    if (indexOf(listed, choice) >= 0) return;
    let title = titleOf(choice);
    for (let number = 2; listed.some((other) => other.title === title); number++)
      title = `${titleOf(choice)} (${number})`;
    listed.push({ problem: choice.problem, slot: choice.slot, title, group });
  };
  for (const [index, problem] of builtIn.entries())
    list({ problem, slot: 1 }, index < 3 ? "Classic" : index < 7 ? "Practice" : "More");
  for (const problem of challenges) list({ problem, slot: 1 }, "Other goals");
  if (given) list({ problem: given, slot: 1 }, "From the command line");
  const [places, won] = [storage.places(), storage.won()];
  const isPuzzle = (/** @type {Choice} */ { problem }) => PUZZLE_NAME.test(problem.name);
  for (const { problem, slot } of places.filter((place) => !isPuzzle(place)))
    list({ problem: known(problem, places), slot }, YOURS);
  for (const choice of wanted.filter((choice) => !isPuzzle(choice))) list(choice, YOURS);
  // Solved puzzles would soon crowd out all else, so only the latest of those are listed.
  for (const [age, place] of places.filter(isPuzzle).reverse().entries())
    if (age < MOST_PUZZLES || !won.has(storage.keyOf(place.problem))) list(place, PUZZLES);
  for (const choice of wanted) list(choice, PUZZLES);
  return listed;
}

/** The same, once for each problem, without puzzles and objectives. @param {Problem[]} wanted */
export const problems = (wanted) =>
  entries(wanted.map((problem) => ({ problem, slot: 1 }))).filter(({ problem, slot, group }) => {
    const isWanted = wanted.some((other) => isNamesake(other, problem));
    return slot === 1 && (isWanted || (group !== PUZZLES && !aimWord(problem)));
  });

/** @type {(listed: Choice[], choice: Choice) => number} */
export const indexOf = (listed, { problem, slot }) =>
  listed.findIndex((entry) => entry.slot === slot && isNamesake(entry.problem, problem));

/** The problem that is listed already with this one's holes, pegs and goal. @param {Problem} problem */
function listedAs(problem, places = storage.places()) {
  const all = [...offered(), given, ...places.map((place) => place.problem)];
  return all.find((other) => other && storage.isSame(other, problem));
}

/** The two would share their saved games, so they must not pass for two. @param {Problem} problem */
export const known = (problem, places = storage.places()) =>
  isGiven(problem) ? problem : (listedAs(problem, places) ?? problem);

/** The same, but a new problem gets a name that no other has. @param {Problem} problem */
export function named(problem) {
  const taken = entries([]).map((entry) => entry.problem.name);
  let { name } = problem;
  for (let number = 2; taken.includes(name); number++)
    name = `${[...problem.name].slice(0, LONGEST_STEM).join("")} ${number}`;
  return listedAs(problem) ?? { ...problem, name };
}

/**
 * Fills a list, whose values are indices. One that is right already is left alone, since making it
 * anew would drop the keys that are pressed meanwhile.
 * @type {(list: HTMLSelectElement, listed: Entry[]) => void}
 */
export function fill(list, listed) {
  const titles = [...list.options].map((option) => option.textContent);
  if (JSON.stringify(titles) === JSON.stringify(listed.map((entry) => entry.title))) return;
  const options = listed.map(({ title }, index) => new Option(title, String(index)));
  const group = (/** @type {string} */ label) =>
    html("optgroup", { label }, ...options.filter((_, index) => listed[index].group === label));
  list.replaceChildren(...[...new Set(listed.map((entry) => entry.group))].map(group));
}

/** A built-in problem's name, or else all of the problem. @param {Problem} problem */
export function toWord(problem) {
  const { lattice, rows, name } = problem;
  const isNamed = isBuiltIn(problem) && !aimWord(problem);
  return isNamed ? name : [lattice, storage.goalWord(problem), rows.join("/"), name].join("~");
}

/** The problem that such a word stands for, checked by the rules. @param {string} word */
export async function fromWord(word) {
  const usual = builtIn.find((problem) => problem.name === word.toLowerCase());
  if (usual) return usual;
  const [lattice, end, rows, ...name] = word.split("~");
  if (name.length === 0) throw new Error(`there is no board “${word.slice(0, 40)}”`);
  const [goal, aim] = end.split(".");
  const problem = { name: name.join("~"), lattice, goal, rows: rows.split("/"), ...aimOf(aim) };
  return known((await api.view({ problem, jumps: [] })).problem);
}
