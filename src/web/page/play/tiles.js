// The pictures that a game is chosen from.

import { html } from "../dom.js";
import { thumbnail } from "../thumbnail.js";
import { capitalized, counted } from "../words.js";
import { gradeOf } from "./grades.js";

/** @import {Problem} from "../api.js" */

const HARDEST = 5;

/** @type {(filled: number, all: number, words: string) => HTMLElement} */
function dots(filled, all, words) {
  const made = html(
    "span",
    { className: "dots", title: words },
    "●".repeat(filled) + "○".repeat(all - filled),
  );
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", words);
  return made;
}

/** @param {Problem} problem */
function aimName({ objective, marked }) {
  return marked ? "Marked pegs" : objective && capitalized(objective.replace("-", " "));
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
    const aim = aimName(problem);
    if (aim) return this.about.append(aim);
    const { difficulty } = await gradeOf(problem);
    const rating =
      difficulty && dots(difficulty, HARDEST, `Difficulty ${difficulty} of ${HARDEST}`);
    return this.about.append(rating || "Cannot be won");
  }

  /** @type {(level: number, levels: number, solved: number) => void} */
  showLevel(level, levels, solved) {
    this.button.classList.add("level");
    this.picture.append(dots(level, levels, `Level ${level} of ${levels}`));
    this.about.append(solved ? `${counted(solved, "puzzle")} solved` : "");
  }
}
