// The games that addresses of the Play view stand for.

import * as address from "../address.js";
import * as boardList from "../board-list.js";
import * as puzzles from "./puzzles.js";

/** @import {Game} from "../api.js" */

/** The game that some fields name, unless they name none. @type {(fields: URLSearchParams) => Promise<Game | null>} */
export async function gameAt(fields) {
  address.checkNames(fields, ["board", "jumps", "setup", "goal", "puzzle"]);
  const [word, level] = [fields.get("board"), fields.get("puzzle")];
  if (word === null && level === null) return null;
  const problem = await boardList.fromWord(word ?? boardList.builtIn[0].name);
  if (level === "daily") return { problem: await puzzles.daily(), jumps: [] };
  if (level !== null && !boardList.levels.includes(level))
    throw new Error(`there is no level “${level.slice(0, 40)}”`);
  if (level !== null) return { problem: await puzzles.next(problem, level), jumps: [] };
  const jumps = (fields.get("jumps")?.split(",") ?? []).map((jump) => {
    const [from, ...to] = jump.split("-");
    return { from, to: to.join("-") };
  });
  return { problem, jumps };
}

/** The fields of a link to this view on any site, if some text is one. @param {string} text */
export function fieldsIn(text) {
  const [, hash] = /^\s*<?\S*(#play\?[^\s>]*)>?\s*$/.exec(text) ?? [];
  return hash ? address.read(hash).fields : null;
}
