// The games that addresses of the Play view stand for.

import * as address from "../address.js";
import { Refusal } from "../api.js";
import * as boardList from "../board-list.js";
import { complain } from "../dom.js";
import { capitalized } from "../words.js";
import * as puzzles from "./puzzles.js";

/** @import {Game, Problem} from "../api.js" */

/** A board may lack a level, and the link is still sound. @type {(board: Problem, level: string) => Promise<Problem>} */
const puzzleOn = (board, level) =>
  puzzles.next(board, level).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    complain(`${capitalized(error.message)}.`);
    return board;
  });

/** The game that some fields name, unless they name none. @type {(fields: URLSearchParams) => Promise<Game | null>} */
export async function gameAt(fields) {
  address.checkNames(fields, ["board", "jumps", "setup", "goal", "puzzle"]);
  const [word, level] = [fields.get("board"), fields.get("puzzle")];
  if (word === null && level === null) return null;
  const problem = await boardList.fromWord(word ?? boardList.builtIn[0].name);
  if (level === "daily") return { problem: await puzzles.daily(), jumps: [] };
  if (level !== null && !boardList.levels.includes(level))
    throw new Error(`there is no level “${level.slice(0, 40)}”`);
  if (level !== null) return { problem: await puzzleOn(problem, level), jumps: [] };
  const jumps = (fields.get("jumps")?.split(",") ?? []).map((jump) => {
    const [from, ...to] = jump.split("-");
    return { from, to: to.join("-") };
  });
  return { problem, jumps };
}

/** The fields of a link to this view on any site, if some text holds one. @param {string} text */
export function fieldsIn(text) {
  const [, hash] = /(?:^|:\/\/\S*)(#(?:play|evolve|compare)\?[^\s>]*)/.exec(text.trim()) ?? [];
  if (!hash) return null;
  const { view, fields } = address.read(hash);
  if (view !== "play") throw new Error("it shows no game; open it in the browser’s address bar");
  return fields;
}
