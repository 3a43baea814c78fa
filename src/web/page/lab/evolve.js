// The Evolve view: a run of the command line's algorithm, shown generation by generation.

import * as api from "../api.js";
import { Board } from "../board.js";
import { curve, survivor } from "./curve.js";
import { attempt, button, find, onClick, part, pause, select } from "../dom.js";
import { isPattern } from "../goal.js";
import { counted, listBoards } from "../words.js";

/** @import {Batch, GameRecord, Problem, View} from "../api.js" */

const PLAYBACK_PAUSE = 620;
const board = new Board(part("winner"));

class Run {
  stop = new AbortController();
  /** How many generations have been shown. */
  shown = 0;
  /** The loop that is advancing the run, if any. @type {object | null} */
  runner = null;
  /** The loop that is playing its game back, if any. @type {object | null} */
  player = null;

  /** @param {Problem} problem */
  constructor(problem) {
    this.request = {
      problem,
      strategy: select("strategy").value,
      seed: find("seed", HTMLInputElement).value,
    };
    /** @type {Promise<[View, Batch]>} */
    this.loaded = Promise.all([
      api.view({ problem, jumps: [] }),
      api.evolve({ ...this.request, from: 0 }, this.stop.signal),
    ]);
  }

  /** @param {number} generations How many more to show. */
  async advance(generations) {
    const [view, known] = await this.loaded;
    while (known.generations.length < this.shown + generations && !known.record) {
      const from = known.generations.length;
      const batch = await api.evolve({ ...this.request, from }, this.stop.signal);
      if (known.generations.length === from)
        Object.assign(known, {
          record: batch.record,
          generations: [...known.generations, ...batch.generations],
        });
    }
    this.stop.signal.throwIfAborted();
    this.shown = Math.min(this.shown + generations, known.generations.length);
    const record = this.shown === known.generations.length ? known.record : null;
    if (record) this.runner = null;
    this.draw(view, known, record);
    return record;
  }

  /** @type {(view: View, known: Batch, record: GameRecord | null) => void} */
  draw(view, { generations, command_to_type: command, reason }, record) {
    const [latest, { goal }] = [generations[this.shown - 1], this.request.problem];
    if (!latest) {
      board.build(view.layout, goal);
      board.show(view.pegs);
      part("score-title").textContent =
        `Score: ${isPattern(goal) ? "wrong holes" : "pegs left, or 0 for the goal"}`;
    }
    part("survivors").replaceChildren(
      ...Array.from({ length: 10 }, (_, rank) =>
        survivor(view.layout, goal, latest?.survivors[rank]),
      ),
    );
    find("curve", SVGElement).replaceChildren(...curve(generations.slice(0, this.shown)));
    part("command").textContent = command;
    part("generation").textContent = latest
      ? `Generation ${latest.number} · ${counted(latest.evaluations, "evaluation")}`
      : "Ready";
    const message = [
      record && verdict(record, generations[record.generation].best),
      reason && `The goal is impossible. ${reason}`,
    ]
      .filter(Boolean)
      .join(" ");
    if (part("evolve-message").textContent !== message)
      part("evolve-message").textContent = message;
    part("winner-title").textContent = record
      ? record.outcome === "solved"
        ? "The winner"
        : "The best game"
      : "The start";
    button("evolve-run").textContent = this.runner
      ? "Pause"
      : latest && !record
        ? "Go on"
        : "Start";
    button("evolve-run").disabled = button("evolve-step").disabled = record !== null;
    button("winner-play").disabled = button("winner-download").disabled = record === null;
  }

  async toggle() {
    const runner = (this.runner = this.runner ? null : {});
    try {
      await this.advance(0);
      while (runner && this.runner === runner) {
        const pace = Number(select("pace").value);
        const batch = Math.ceil(pace / 30);
        if (await this.advance(batch)) return await this.playBack();
        await pause((1000 * batch) / pace);
      }
    } finally {
      if (this.runner === runner) this.runner = null;
    }
    return undefined;
  }

  async playBack() {
    const [{ pegs }, { record }] = await this.loaded;
    const player = (this.player = {});
    if (!record) return;
    board.show(pegs);
    for (const [index, jump] of record.jumps.entries()) {
      await pause(PLAYBACK_PAUSE);
      const view = await api.view({
        problem: record.problem,
        jumps: record.jumps.slice(0, index + 1),
      });
      if (this.player !== player || this.stop.signal.aborted) return;
      board.show(view.pegs, jump);
    }
  }
}

/** @type {(record: GameRecord, score: number) => string} */
function verdict({ problem, outcome, generation, moves, pegs_left: pegs }, score) {
  if (outcome === "solved")
    return `Solved in generation ${generation}, in ${counted(moves, "move")}.`;
  const left = isPattern(problem.goal) ? counted(score, "wrong hole") : counted(pegs, "peg");
  const best = `The best game leaves ${left}.`;
  return outcome === "unknown"
    ? `The budget is spent, so it is unknown whether the goal can be reached. ${best}`
    : best;
}

/**
 * @param {Problem[]} problems
 * @param {number} first
 */
export function startEvolve(problems, first) {
  listBoards(select("evolve-board"), problems);
  select("evolve-board").value = String(first);
  const fresh = () => new Run(problems[Number(select("evolve-board").value)]);
  let run = fresh();
  const reset = () => {
    run.stop.abort();
    run = fresh();
    return run.advance(0);
  };
  for (const id of ["evolve-board", "strategy", "seed"])
    part(id).addEventListener("input", () => attempt(reset));
  part("evolve-form").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => run.toggle());
  });
  onClick("evolve-step", async () => {
    run.runner = null;
    if (await run.advance(1)) await run.playBack();
  });
  onClick("evolve-reset", reset);
  onClick("winner-play", () => run.playBack());
  onClick("winner-download", async () => {
    const [, { record }] = await run.loaded;
    if (record) await api.downloadGif(record);
  });
  return run.advance(0);
}
