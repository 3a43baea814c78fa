// A board on the page: its pegs, their motion, and the marks drawn over them.

import { html, svg } from "./dom.js";
import { rings } from "./goal.js";
import { woodenBoard } from "./wooden-board.js";

/** @import {Hole, Jump, Layout, Mark, MarkedPeg} from "./api.js" */

const BADGES = { goal: "✓", other_hole: "1", lost: "✕", unknown: "?" };

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} duration
 */
export function animate(element, frames, duration) {
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return isStill
    ? Promise.resolve()
    : element.animate(frames, { duration, easing: "ease-in-out" }).finished.catch(() => {});
}

/** What a marked peg is called. @param {number} index */
export const letter = (index) => String.fromCharCode(65 + index);

export class Board {
  /** @type {Map<string, Hole>} */
  holes = new Map();
  /** @type {Map<string, HTMLElement>} */
  pegs = new Map();
  /** @type {Map<string, HTMLElement>} */
  labels = new Map();
  marks = svg("svg", {});
  trail = svg("path", { class: "trail" });

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /**
   * Starts again with an empty board.
   * @param {Layout} layout
   * @param {string} goal
   */
  build(layout, goal) {
    const side = 2 * Math.max(...layout.reach, 2.4) + 0.3;
    const frame = { viewBox: `${-side / 2} ${-side / 2} ${side} ${side}`, "aria-hidden": "true" };
    this.holes = new Map(layout.holes.map((hole) => [hole.name, hole]));
    this.pegs.clear();
    this.marks = svg("svg", { ...frame, class: "marks" });
    this.root.style.setProperty("--pitch", `${100 / side}cqw`);
    this.root.replaceChildren(
      svg("svg", { ...frame, class: "wooden-board" }, ...woodenBoard(layout)),
      svg("svg", frame, this.trail),
      this.marks,
    );
    this.labels.clear();
    for (const { name, label } of layout.holes) {
      const made = this.add("div", "label", name);
      this.labels.set(name, Object.assign(made, { textContent: label, ariaHidden: "true" }));
    }
    this.ring(goal);
  }

  /**
   * Draws the goal's rings in place of those before, and gives each marked peg and its ring a color.
   * @param {string} goal
   * @param {MarkedPeg[]} [marked]
   */
  ring(goal, marked = []) {
    /** @type {(element: HTMLElement, index: number) => void} */
    const paint = (element, index) => {
      element.style.setProperty("--color", marked[index]?.color ?? "");
      if (index < 0) delete element.dataset.letter;
      else element.dataset.letter = letter(index);
    };
    this.root.querySelectorAll(".ring").forEach((ring) => ring.remove());
    for (const name of rings(goal))
      paint(
        this.add("div", "ring", name),
        marked.findIndex(({ end }) => end === name),
      );
    for (const [name, label] of this.labels)
      label.classList.toggle(
        "on-mark",
        marked.some(({ at }) => at === name),
      );
    for (const [name, peg] of this.pegs)
      paint(
        peg,
        marked.findIndex(({ at }) => at === name),
      );
  }

  /** @param {string} name */
  hole(name) {
    return /** @type {Hole} */ (this.holes.get(name));
  }

  /**
   * Puts a new element on a hole.
   * @param {"div" | "button"} tag
   * @param {string} className
   * @param {string} name
   * @returns {HTMLElement}
   */
  add(tag, className, name) {
    const made = html(tag, { className });
    made.style.setProperty("--x", String(this.hole(name).x));
    made.style.setProperty("--y", String(this.hole(name).y));
    this.root.append(made);
    return made;
  }

  /**
   * Shows a position. The motion of a jump that led to it is decoration, which nothing waits for.
   * @param {string[]} pegs
   * @param {Jump} [jump]
   * @param {boolean} [isDropped] The player has carried the peg there already.
   */
  show(pegs, jump, isDropped) {
    for (const [name, peg] of this.pegs) {
      if (pegs.includes(name)) continue;
      this.pegs.delete(name);
      if (name !== jump?.over) peg.remove();
      else
        animate(
          peg,
          [{}, { offset: isDropped ? 0 : 0.5, scale: 1, opacity: 1 }, { scale: 0.4, opacity: 0 }],
          380,
        ).then(() => peg.remove());
    }
    for (const name of pegs) {
      if (!this.pegs.has(name)) this.pegs.set(name, this.add("div", "peg", name));
    }
    for (const [name, label] of this.labels) label.classList.toggle("on-peg", this.pegs.has(name));
    const flyer = jump && !isDropped && this.pegs.get(jump.to);
    if (!flyer) return;
    const [from, to] = [this.hole(jump.from), this.hole(jump.to)];
    const frames = [0, 0.2, 0.4, 0.6, 0.8, 1].map((time) => {
      const height = 4 * time * (1 - time);
      const [x, y] = [(from.x - to.x) * (1 - time), (from.y - to.y) * (1 - time) - 0.36 * height];
      return { translate: `${100 * x}% ${100 * y}%`, scale: 1 + 0.2 * height };
    });
    flyer.classList.add("flying");
    animate(flyer, frames, 340).then(() => flyer.classList.remove("flying"));
  }

  /** @param {string} name */
  shake(name) {
    const peg = this.pegs.get(name);
    if (peg)
      animate(
        peg,
        [0, -6, 6, -4, 0].map((shift) => ({ translate: `${shift}% 0` })),
        280,
      );
  }

  /**
   * Draws the hint's arrow, the coach's marks and a sweep's path, in place of those before.
   * @param {Jump | undefined} hinted
   * @param {Mark[]} marks
   * @param {Jump[]} [sweep]
   */
  mark(hinted, marks, sweep = []) {
    /** @type {(jump: Jump) => string} */
    const along = (jump) => {
      const [from, to] = [this.hole(jump.from), this.hole(jump.to)];
      return `translate(${from.x} ${from.y}) rotate(${(Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI})`;
    };
    /** @type {(jump: Jump) => number} */
    const length = (jump) =>
      Math.hypot(
        this.hole(jump.to).x - this.hole(jump.from).x,
        this.hole(jump.to).y - this.hole(jump.from).y,
      );
    const arrows = (hinted ? [hinted] : []).map((jump) => {
      // It stops short at both ends, so that the holes' names can be read.
      const d = `M0.26 0H${length(jump) - 0.26}m-0.26 -0.22l0.26 0.22l-0.26 0.22`;
      return svg(
        "g",
        { class: "arrow", transform: along(jump) },
        svg("path", { d, class: "edge" }),
        svg("path", { d, class: "core" }),
      );
    });
    const badges = marks.map(({ jump, prospect }) => {
      const [from, to, share] = [this.hole(jump.from), this.hole(jump.to), 0.33 / length(jump)];
      const transform = `translate(${from.x + share * (to.x - from.x)} ${from.y + share * (to.y - from.y)})`;
      return svg(
        "g",
        { class: `badge ${prospect}`, transform },
        svg("circle", { r: 0.16 }),
        svg("text", { y: 0.085 }, BADGES[prospect]),
      );
    });
    const point = (/** @type {string} */ name) => `${this.hole(name).x} ${this.hole(name).y}`;
    const path = sweep.map(({ from, to }) => `M${point(from)}L${point(to)}`).join("");
    this.trail.setAttribute("d", path);
    this.marks.replaceChildren(...arrows, ...badges);
  }
}
