// Best scores and games in progress, kept in the browser. docs/formats.md describes the data.

/** @import {Problem, Step} from "./api.js" */

/**
 * @typedef {{jumps: Step[], played: number, shown: number | null}} SavedGame
 * @typedef {{format: number, best: Record<string, any>, games: Record<string, any>, current?: any, custom?: any, coach?: any}} Saved
 */

const KEY = "peglab";
const FORMAT = 1;

/**
 * Stands in for storage that is unavailable, full, or owned by a newer peglab.
 * @type {Saved | null}
 */
let unsaved = null;

/** @type {(value: any) => boolean} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @returns {any} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "");
  } catch {
    return null;
  }
}

export const isNewer = () => stored()?.format > FORMAT;

/** Read afresh each time, so that two tabs do not undo each other's scores. @returns {Saved} */
function load() {
  const found = stored();
  const data = isObject(found) && !isNewer() ? found : {};
  const [best, games] = [data.best, data.games].map((table) => (isObject(table) ? table : {}));
  return unsaved ?? { ...data, format: FORMAT, best, games };
}

/** @param {(saved: Saved) => void} change */
function update(change) {
  const saved = load();
  change(saved);
  unsaved = saved;
  try {
    if (isNewer()) return;
    localStorage.setItem(KEY, JSON.stringify(saved));
    unsaved = null;
  } catch {
    // The data then lasts as long as the page.
  }
}

/** A problem's name is no part of its key, so a renamed file keeps its score. @param {Problem} problem */
export const keyOf = ({ lattice, rows, goal }) => `${lattice} ${rows.join("/")} ${goal}`;

/** @type {(problem: Problem) => number | null} */
export function best(problem) {
  const pegs = load().best[keyOf(problem)];
  return Number.isInteger(pegs) && pegs > 0 ? pegs : null;
}

/** @type {(problem: Problem, pegs: number) => void} */
export function score(problem, pegs) {
  update((saved) => (saved.best[keyOf(problem)] = Math.min(pegs, best(problem) ?? pegs)));
}

/** @type {(problem: Problem) => SavedGame} */
export function game(problem) {
  const { jumps, played, shown } = load().games[keyOf(problem)] ?? {};
  const isSound =
    Array.isArray(jumps) && Number.isInteger(played) && played >= 0 && played <= jumps.length;
  return isSound
    ? { jumps, played, shown: Number.isInteger(shown) ? shown : null }
    : { jumps: [], played: 0, shown: null };
}

/** @type {(problem: Problem, game: SavedGame) => void} */
export function keep(problem, game) {
  update((saved) => {
    saved.current = problem;
    saved.games[keyOf(problem)] = game;
    if (game.jumps.length === 0) delete saved.games[keyOf(problem)];
  });
}

/** @type {(which: "current" | "custom") => Problem | null} */
export function problem(which) {
  const found = load()[which];
  const texts =
    isObject(found) && Array.isArray(found.rows)
      ? [found.name, found.lattice, found.goal, ...found.rows]
      : [null];
  return texts.every((text) => typeof text === "string") ? found : null;
}

/** @param {Problem} custom */
export const keepCustom = (custom) => update((saved) => (saved.custom = custom));

export const coach = () => load().coach === true;

/** @param {boolean} isOn */
export const keepCoach = (isOn) => update((saved) => (saved.coach = isOn));
