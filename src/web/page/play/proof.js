// Why a start cannot be won, beside a board that shows what the proof speaks of.

import { Board } from "../board.js";
import { find, html, part, setShown, setTexts } from "../dom.js";
import * as api from "../api.js";
import { labeled } from "../words.js";

const COLORS = [
  { letter: "R", color: "#e0483a" },
  { letter: "G", color: "#1f9450" },
  { letter: "B", color: "#2f72dd" },
];

/** @type {(problem: api.Problem, verdict: api.Best) => Promise<void>} */
export async function showProof(problem, { reason, colors }) {
  const { layout, pegs, marked } = await api.view({ problem, jumps: [] });
  const board = new Board(part("proof-board"));
  board.build(layout, problem.goal);
  for (const [index, number] of (colors ?? []).entries()) {
    const [{ name }, { letter, color }] = [layout.holes[index], COLORS[number]];
    board.add("div", "tint", name).style.setProperty("--color", color);
    board.labels.get(name)?.append(html("b", {}, letter));
  }
  board.show(pegs);
  board.ring(problem.goal, marked);
  setTexts({ reason: labeled(reason ?? "", layout, "hole ") });
  setShown({ "proof-key": colors });
  find("proof-dialog", HTMLDialogElement).showModal();
}
