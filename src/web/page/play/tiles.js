// The pictures that a game is chosen from.

import { html } from "../dom.js";
import { thumbnail } from "../thumbnail.js";
import { capitalized, counted } from "../words.js";
import { gradeOf } from "./grades.js";
import { placeOf } from "./puzzles.js";

/** @import {Problem} from "../api.js" */

const HARDEST = 5;

/** @param {number} difficulty */
function dots(difficulty) {
  const words = `Difficulty ${difficulty} of ${HARDEST}`;
  const made = html(
    "span",
    { className: "dots", title: words },
    "●".repeat(difficulty) + "○".repeat(HARDEST - difficulty),
  );
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", words);
  return made;
}

/** @param {Problem} problem */
function aimName({ objective, marked }) {
  return marked ? "Lettered pegs" : objective?.replace("-", " ");
}

export class Tile {
  picture = html("span", { className: "picture" });
  about = html("span", { className: "small" });

  /** @param {string} title @param {() => unknown} choose */
  constructor(title, choose) {
    this.button = html(
      "button",
      { className: "tile" },
      this.picture,
      html("b", {}, title),
      this.about,
    );
    this.button.addEventListener("click", choose);
  }

  /** @type {(problem: Problem, isWon: boolean) => void} */
  show(problem, isWon) {
    this.picture.replaceChildren(thumbnail(problem));
    if (isWon) this.button.append(html("span", { className: "won" }, "✓ Won"));
  }

  /** @param {Problem} problem */
  async grade(problem) {
    const kind = aimName(problem) ?? placeOf(problem)?.level;
    if (kind) return this.about.append(capitalized(kind));
    const { difficulty } = await gradeOf(problem);
    return this.about.append(difficulty ? dots(difficulty) : "Cannot be won");
  }

  /** @type {(stars: number, solved: number) => void} */
  showLevel(stars, solved) {
    this.button.classList.add("level");
    this.picture.append(html("span", { ariaHidden: "true" }, "★".repeat(stars)));
    this.about.append(solved ? `${counted(solved, "puzzle")} solved` : "");
  }
}
