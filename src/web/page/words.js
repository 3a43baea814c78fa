// How numbers and holes are put to the player.

/** @import {Layout} from "./api.js" */

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalized = (text) => text.replace(/^[a-z]/, (first) => first.toUpperCase());

/**
 * Calls the holes in some text what the board and its pictures call them: on a triangle, numbers.
 * @param {string} text
 * @param {Layout} layout
 * @param {string} [noun] Goes before a number, in a text that has other numbers too.
 */
export const labeled = (text, { holes }, noun = "") =>
  text.replace(/\b[a-z]+\d+\b/g, (name) => {
    const label = holes.find((hole) => hole.name === name)?.label ?? name;
    return label === name ? name : noun + label;
  });
