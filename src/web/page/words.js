// How boards and numbers are put to the player.

/** @import {Problem} from "./api.js" */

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

/** The built-in boards come in this order, with the server's others after them. */
const SHELVES = [
  { label: "Classic", size: 3 },
  { label: "Practice", size: 4 },
  { label: "More", size: Infinity },
];

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalized = (text) => text.replace(/^[a-z]/, (first) => first.toUpperCase());

/**
 * Fills a list of boards, whose values are their indices.
 * @param {HTMLSelectElement} list
 * @param {Problem[]} problems
 */
export function listBoards(list, problems) {
  const title = (/** @type {string} */ name) => TITLES.get(name) ?? capitalized(name);
  const options = problems.map((problem, index) => new Option(title(problem.name), String(index)));
  const groups = SHELVES.map(({ label, size }) => {
    const group = Object.assign(document.createElement("optgroup"), { label });
    group.append(...options.splice(0, size));
    return group;
  });
  list.replaceChildren(...groups);
}
