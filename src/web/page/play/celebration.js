// Confetti for a win. The board's own glow is in the style sheet, and needs no motion.

import { animate } from "../board.js";
import { html } from "../dom.js";

/** @import {Board} from "../board.js" */

const COLORS = ["#ffd257", "#ff8a5c", "#5fd0a5", "#6cc0f0", "#f7a1d0", "#fff6dc"];
const PIECES = 70;

/** Throws it from a hole. @type {(board: Board, hole: string) => Promise<void>} */
export async function confetti(board, hole) {
  const [layer, source] = [html("div", { className: "confetti" }), board.add("div", "tint", hole)];
  layer.append(source);
  board.root.append(layer);
  const flights = Array.from({ length: PIECES }, (_, index) => {
    const piece = html("i", {});
    piece.style.background = COLORS[index % COLORS.length];
    source.append(piece);
    const [angle, speed, spin] = [
      2 * Math.PI * Math.random(),
      15 + 45 * Math.random(),
      900 * Math.random(),
    ];
    const frames = [0, 0.1, 0.2, 0.35, 0.5, 0.75, 1].map((time) => {
      // The air soon stops a piece, and then it sinks.
      const far = speed * (1 - (1 - time) ** 4);
      const [x, y] = [far * Math.cos(angle), far * Math.sin(angle) + 40 * time * (time - 0.5)];
      return {
        offset: time,
        translate: `${x}cqw ${y}cqw`,
        rotate: `${spin * time}deg`,
        opacity: time < 1 ? 1 : 0,
      };
    });
    return animate(piece, frames, 1600 + 900 * Math.random()).then(() => piece.remove());
  });
  await Promise.all(flights);
  layer.remove();
}
