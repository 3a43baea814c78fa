// Best scores, games in progress and the player's boards, kept in the browser.
//
// It is one object. A problem's key is its lattice, its rows joined by `/`, and its goal.
// An objective or marked pegs follow the goal, after a dot.
//
// format         1. Data of a newer format is left untouched.
// best           The fewest pegs left, by problem key. A pattern has an entry only once it is met.
//                With an objective, it is the longest sweep or the most pegs.
// won            True, by problem key, once the player has met the goal, and matched the best
//                that is known of any objective.
// games          By problem key: `jumps`, how many are `played` (the rest can be redone), and after
//                how many the first was `shown`, linked or pasted. A further game of one problem has
//                its number after the key, from 2.
// current, slot  The problem last played, and the number of that game if it is not 1.
// boards         The problems that were set up, pasted or played, and are not built in.
// drafts         Unfinished set-ups, by the key of the problem that each began on: `pegs`, `goal`,
//                `name` and `objective`.
// custom, draft  One board, and one set-up with its `key`, from earlier releases. They are moved
//                into `boards` and `drafts`.
// puzzles        The number of the puzzle that is next, by a board's lattice, its holes and a level.
// coach, labels  Whether the coach is on, and whether the holes' names always show.

import { aimOf, aimWord } from "./goal.js";

/** @import {Problem, Step} from "./api.js" */

/**
 * @typedef {{jumps: Step[], played: number, shown: number | null}} SavedGame
 * @typedef {{problem: Problem, slot: number}} Place A problem's games are numbered from 1.
 * @typedef {{best: Record<string, any>, games: Record<string, any>, drafts: Record<string, any>, won: Record<string, any>, puzzles: Record<string, any>, boards: Problem[], [field: string]: any}} Saved
 */

const KEY = "peglab";
const FORMAT = 1;
const GAME_KEY = /^([a-z]+) ([-01/]+) ([a-z0-9,]+)(?:\.([-a-z0-9,:]+))?(?: ([1-9]\d*))?$/;

/**
 * Changes that storage has not taken, being unavailable, full, or owned by a newer peglab.
 * @type {((saved: Saved) => void)[]}
 */
let unsaved = [];

/** @type {(value: any) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: any) => boolean} */
const isProblem = (value) =>
  Array.isArray(value?.rows) &&
  [value.name, value.lattice, value.goal, ...value.rows].every((text) => typeof text === "string");

/** @returns {any} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "");
  } catch {
    return null;
  }
}

export const isNewer = () => stored()?.format > FORMAT;

export const isFailing = () => unsaved.length > 0;

/** Read afresh each time, so that two tabs do not undo each other's changes. @returns {Saved} */
function load() {
  const found = stored();
  const data = isObject(found) && !isNewer() ? found : {};
  // Stored data may have one more set-up in `draft`, and one more board in `custom`.
  const { draft, custom, ...rest } = data;
  const table = (/** @type {string} */ name) => (isObject(data[name]) ? data[name] : {});
  const drafts = table("drafts");
  if (typeof draft?.key === "string") drafts[draft.key] = { pegs: draft.pegs, goal: draft.goal };
  const boards = [custom, ...(Array.isArray(data.boards) ? data.boards : [])].filter(isProblem);
  const saved = {
    ...rest,
    format: FORMAT,
    best: table("best"),
    won: table("won"),
    puzzles: table("puzzles"),
    games: table("games"),
    drafts,
    boards,
  };
  for (const change of unsaved) change(saved);
  return saved;
}

/** @param {(saved: Saved) => void} change */
function update(change) {
  unsaved.push(change);
  try {
    if (isNewer()) return;
    localStorage.setItem(KEY, JSON.stringify(load()));
    unsaved = [];
  } catch {
    // The change then lasts as long as the page.
  }
}

/** Calls back whenever another tab may have saved. @param {() => void} listener */
export function watch(listener) {
  // A tab that was asleep has missed its events.
  for (const event of ["storage", "pageshow", "visibilitychange"])
    addEventListener(event, listener);
}

/** A problem's name is no part of its key, so a renamed file keeps its score. @param {Problem} problem */
export const keyOf = (problem) =>
  `${problem.lattice} ${problem.rows.join("/")} ${goalWord(problem)}`;

/** @param {Problem} problem */
export const goalWord = (problem) => [problem.goal, aimWord(problem)].filter(Boolean).join(".");

/** @type {(a: Problem, b: Problem) => boolean} */
export const isSame = (a, b) => keyOf(a) === keyOf(b);

/** @param {Place} place */
const gameKey = ({ problem, slot }) => (slot === 1 ? keyOf(problem) : `${keyOf(problem)} ${slot}`);

/** @type {(problem: Problem) => number | null} */
export function best(problem) {
  const pegs = load().best[keyOf(problem)];
  return Number.isInteger(pegs) && pegs > 0 ? pegs : null;
}

/** The keys of the problems that have been won. */
export function won() {
  const { won, best } = load();
  // Stored data may have only the pegs. They tell a win, unless one peg must end in a ring.
  const tellsWin = (/** @type {string} */ key) =>
    / \w+(,\w+)+$/.test(key) || (key.endsWith(" any") && best[key] === 1);
  return new Set([...Object.keys(won), ...Object.keys(best).filter(tellsWin)]);
}

/** @param {Problem} problem */
export const isWon = (problem) => won().has(keyOf(problem));

/** @param {Problem} problem */
export const win = (problem) => update((saved) => (saved.won[keyOf(problem)] = true));

/** Keeps a result if it is the best so far. @type {(problem: Problem, result: number) => void} */
export function score(problem, result) {
  const old = best(problem);
  if (old === null || (problem.objective ? result > old : result < old))
    update((saved) => (saved.best[keyOf(problem)] = result));
}

/** The same for every problem on one board. @param {Problem} problem */
export const shapeOf = ({ lattice, rows }) => `${lattice} ${rows.join("/").replaceAll("1", "0")}`;

/** @type {(board: Problem, level: string) => number} */
export function puzzleNumber(board, level) {
  const number = load().puzzles[`${shapeOf(board)} ${level}`];
  return Number.isSafeInteger(number) && number > 0 ? number : 1;
}

/** @type {(board: Problem, level: string, number: number) => void} */
export const keepPuzzleNumber = (board, level, number) =>
  update((saved) => (saved.puzzles[`${shapeOf(board)} ${level}`] = number));

/** @type {(place: Place) => SavedGame} */
export function game(place) {
  const { jumps, played, shown } = load().games[gameKey(place)] ?? {};
  const isSound =
    Array.isArray(jumps) && Number.isInteger(played) && played >= 0 && played <= jumps.length;
  return isSound
    ? { jumps, played, shown: Number.isInteger(shown) ? shown : null }
    : { jumps: [], played: 0, shown: null };
}

/** @type {(place: Place, game: SavedGame) => void} */
export const keep = (place, game) => update((saved) => (saved.games[gameKey(place)] = game));

/** The first of a problem's slots that holds no game. @param {Problem} problem */
export function freeSlot(problem) {
  let slot = 1;
  while (game({ problem, slot }).jumps.length > 0) slot++;
  return slot;
}

/** The problems that the player has set up, pasted or played. */
const boards = () => load().boards;

/** Each of those, and every other place with a game. Its key holds all of a problem but the name. */
export function places() {
  const [named, latest] = [boards(), current()?.problem];
  const byKey = new Map(
    [latest ?? [], ...named].flat().map((problem) => [keyOf(problem), problem]),
  );
  /** @type {Map<string, Place>} */
  const places = new Map(named.map((problem) => [keyOf(problem), { problem, slot: 1 }]));
  for (const key of Object.keys(load().games)) {
    const [, lattice, rows, goal, aim, slot = 1] = GAME_KEY.exec(key) ?? [];
    if (!rows) continue;
    const unnamed = { name: "Saved position", lattice, goal, rows: rows.split("/"), ...aimOf(aim) };
    const problem = byKey.get(keyOf(unnamed)) ?? unnamed;
    places.set(key, { problem, slot: Number(slot) });
  }
  return [...places.values()];
}

/** @param {Problem} problem */
export function addBoard(problem) {
  if (!boards().some((other) => isSame(other, problem)))
    update((saved) => saved.boards.push(problem));
}

/** Gives a kept board the name that this has. @param {Problem} problem */
export const rename = (problem) =>
  update(
    (saved) => (saved.boards = saved.boards.map((old) => (isSame(old, problem) ? problem : old))),
  );

/**
 * Removes a further game, or else a board with all its games. The best score stays.
 * @param {Place} place
 * @returns {() => void} Puts back what was removed, in slots that are free by then.
 */
export function remove({ problem, slot }) {
  const isOurs = (/** @type {any} */ other) => isProblem(other) && isSame(other, problem);
  const gone = places().filter(
    (place) => isOurs(place.problem) && (slot === 1 || place.slot === slot),
  );
  const games = gone.map(game);
  update((saved) => {
    for (const place of gone) delete saved.games[gameKey(place)];
    if (slot > 1) return;
    saved.boards = saved.boards.filter((other) => !isOurs(other));
  });
  return () => {
    if (slot === 1) addBoard(problem);
    for (const [index, place] of gone.entries()) {
      const isFree = game(place).jumps.length === 0;
      keep(isFree ? place : { problem, slot: freeSlot(problem) }, games[index]);
    }
  };
}

/** The set-up that was begun on a problem, and left unfinished. @param {Problem} base */
export function draft(base) {
  const { pegs, goal, name, objective } = load().drafts[keyOf(base)] ?? {};
  return Array.isArray(pegs) && typeof goal === "string" ? { pegs, goal, name, objective } : null;
}

/** @typedef {{base: Problem, pegs: Set<string>, goal: string, name: string, objective: string}} Draft */

/** @param {Draft} draft */
export function keepDraft({ base, pegs, goal, name, objective }) {
  const kept = { pegs: [...pegs], goal, name, objective };
  update((saved) => (saved.drafts[keyOf(base)] = kept));
}

/** One that came from a link, and so was never kept, leaves the player's own. @param {Draft} ended */
export function dropDraft({ base, pegs, goal }) {
  const kept = draft(base);
  if (kept?.goal === goal && String(kept.pegs) === String([...pegs]))
    update((saved) => delete saved.drafts[keyOf(base)]);
}

/** The place last played. @type {() => Place | null} */
export function current() {
  const { current: problem, slot } = load();
  return isProblem(problem)
    ? { problem, slot: Number.isInteger(slot) && slot > 0 ? slot : 1 }
    : null;
}

/** @param {Place} place */
export function keepCurrent({ problem, slot }) {
  if (JSON.stringify(current()) !== JSON.stringify({ problem, slot }))
    update((saved) => Object.assign(saved, { current: problem, slot }));
}

/** @param {"coach" | "labels"} option */
export const isOn = (option) => load()[option] === true;

/** @type {(option: "coach" | "labels", isOn: boolean) => void} */
export const keepOn = (option, isOn) => update((saved) => (saved[option] = isOn));
