// The server's routes, and the shapes of what they take and give.

/**
 * @typedef {{name: string, lattice: string, goal: string, rows: string[]}} Problem
 * @typedef {{from: string, to: string}} Step
 * @typedef {Step & {over: string, direction: string}} Jump
 * @typedef {{problem: Problem, jumps: Step[]}} Game
 * @typedef {{name: string, row: number, column: number, x: number, y: number}} Hole
 * @typedef {{holes: Hole[], links: number[][], corners: number[][], rim: number, reach: number[]}} Layout
 * @typedef {{layout: Layout, pegs: string[], legal: Jump[], jumps: Jump[], moves: number, rating: string | null}} View
 * @typedef {"goal" | "other_hole" | "lost" | "unknown"} Prospect
 * @typedef {{prospect: Prospect, line: Jump[]}} Hint
 * @typedef {{jump: Jump, prospect: Prospect}} Mark
 * @typedef {{number: number, evaluations: number, best: number, mean: number, worst: number, survivors: string[][]}} Generation
 * @typedef {{problem: Problem, jumps: Jump[], outcome: string, pegs_left: number, moves: number, generation: number}} GameRecord
 * @typedef {{command_to_type: string, reason: string | null, generations: Generation[], record: GameRecord | null}} Batch
 */

/** The server understood a request and turned it down. */
export class Refusal extends Error {}

/**
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function call(route, body, signal) {
  const headers = { "content-type": "application/json" };
  const request = body ? { method: "POST", headers, body: JSON.stringify(body), signal } : {};
  const response = await fetch(`/api/${route}`, request).catch((error) => {
    throw signal?.aborted
      ? error
      : new Error("peglab is not answering. Run “peglab play” again; your game is kept.");
  });
  if (response.ok) return response;
  const message = `peglab says: ${await response.text()}`;
  throw response.status < 500 ? new Refusal(message) : new Error(message);
}

/** @type {(route: string, body?: object, signal?: AbortSignal) => Promise<any>} */
const ask = async (route, body, signal) => (await call(route, body, signal)).json();

/** @type {() => Promise<{boards: Problem[], given: number | null}>} */
export const boards = () => ask("boards");

/** @type {(game: Game) => Promise<View>} */
export const view = (game) => ask("game", game);

/** @type {(game: Game, signal: AbortSignal) => Promise<Hint>} */
export const hint = (game, signal) => ask("hint", game, signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<{marks: Mark[]}>} */
export const coach = (game, signal) => ask("coach", game, signal);

/** @type {(game: Game, signal: AbortSignal) => Promise<{played: number | null, certain: boolean}>} */
export const rewind = (game, signal) => ask("rewind", game, signal);

/** @type {(run: {problem: Problem, strategy: string, seed: string, from: number}, signal: AbortSignal) => Promise<Batch>} */
export const evolve = (run, signal) => ask("evolve", run, signal);

/** @param {Game} game */
export async function downloadGif({ problem, jumps }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await call("gif", { problem, jumps })).blob());
  link.download = `${
    problem.name
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 40) || "game"
  }.gif`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
