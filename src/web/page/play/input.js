// A button on each hole, worked by mouse, touch or keyboard.

/** @import {Board} from "../board.js" */

/**
 * @typedef {object} Player
 * @property {(hole: string) => void} press A click, a tap, Enter or Space.
 * @property {(hole: string) => void} lift A drag has begun.
 * @property {(from: string, to: string | undefined) => Promise<unknown>} drop
 */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Puts a dragged peg back where it stood, if there is one. */
export let cancelDrag = () => {};

/**
 * Adds the buttons to a board that was just built.
 * @param {Board} board
 * @param {Player} player
 */
export function addButtons(board, player) {
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();
  for (const name of board.holes.keys()) {
    const button = board.add("button", "hole", name);
    button.dataset.hole = name;
    button.tabIndex = buttons.size === 0 ? 0 : -1;
    // The board is one stop for the Tab key.
    button.addEventListener("focus", () =>
      buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1)),
    );
    button.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
      buttons.get(neighbor(board, name, arrow))?.focus();
      event.preventDefault();
    });
    follow(button, name, board, player);
    buttons.set(name, button);
  }
  return buttons;
}

/**
 * The nearest hole that lies a given way, preferring those in line.
 * @param {Board} board
 * @param {string} name
 * @param {number[]} way
 */
function neighbor(board, name, [right, down]) {
  const from = board.hole(name);
  let [nearest, least] = [name, Infinity];
  for (const hole of board.holes.values()) {
    const [x, y] = [hole.x - from.x, hole.y - from.y];
    const [ahead, aside] = [x * right + y * down, x * down - y * right];
    // Between two slanting neighbors, down goes left and up goes right, so that one undoes the other.
    const cost = ahead + 1.2 * Math.abs(aside) + 0.01 * aside;
    if (ahead > 0.1 && cost < least) [nearest, least] = [hole.name, cost];
  }
  return nearest;
}

/**
 * Tells clicks from drags, and carries a dragged peg under the pointer.
 * @param {HTMLElement} button
 * @param {string} name
 * @param {Board} board
 * @param {Player} player
 */
function follow(button, name, board, player) {
  /** @type {{x: number, y: number, peg: HTMLElement, isDragged: boolean} | null} */
  let grip = null;
  let wasDragged = false;
  button.addEventListener("pointerdown", (event) => {
    const peg = board.pegs.get(name);
    wasDragged = false;
    if (!peg || event.button !== 0 || !button.classList.contains("movable")) return;
    grip = { x: event.clientX, y: event.clientY, peg, isDragged: false };
    button.setPointerCapture(event.pointerId);
    cancelDrag = () => {
      wasDragged ||= grip !== null;
      grip = null;
      peg.style.translate = "";
    };
  });
  button.addEventListener("pointermove", (event) => {
    if (!grip) return;
    const [x, y] = [event.clientX - grip.x, event.clientY - grip.y];
    if (!grip.isDragged && Math.hypot(x, y) < button.offsetWidth / 4) return;
    if (!grip.isDragged) player.lift(name);
    grip.isDragged = true;
    grip.peg.style.translate = `${x}px ${y}px`;
  });
  /** @param {PointerEvent} event */
  const release = async (event) => {
    const held = grip;
    grip = null;
    if (!held?.isDragged) return;
    wasDragged = true;
    const { left, top, width } = button.getBoundingClientRect();
    const x = board.hole(name).x + (event.clientX - left) / width - 0.5;
    const y = board.hole(name).y + (event.clientY - top) / width - 0.5;
    const near = [...board.holes.values()].filter(
      (hole) => Math.hypot(hole.x - x, hole.y - y) < 0.75,
    );
    near.sort((a, b) => Math.hypot(a.x - x, a.y - y) - Math.hypot(b.x - x, b.y - y));
    await player.drop(name, event.type === "pointerup" ? near[0]?.name : undefined);
    held.peg.style.translate = "";
  };
  button.addEventListener("pointerup", release);
  button.addEventListener("pointercancel", release);
  button.addEventListener("click", (event) => {
    // The pointer's click at the end of a drag is not a press.
    if (!wasDragged || event.detail === 0) player.press(name);
  });
}
