// What the player's clicks do to the game on the table.

import * as api from "../api.js";
import { attempt, find, pause, setTexts } from "../dom.js";
import * as storage from "../storage.js";
import { counted, labeled } from "../words.js";
import { confetti } from "./celebration.js";
import { wentBack } from "./messages.js";

/** @import {Jump} from "../api.js" */
/** @import {Table} from "./table.js" */

const SHOW_PAUSE = 900;

let queue = Promise.resolve();
/** Tells the latest run of “Show me” from those that were paused. */
let showRun = 0;

/**
 * Changes to the game take turns, so that quick clicks are neither lost nor mixed.
 * @param {() => unknown} action
 */
export const inTurn = (action) => (queue = queue.then(() => attempt(action)));

/** Asks what the message needs, and the coach and the list of jumps if they are on. @param {Table} table */
export function advise(table) {
  const { advice, session, draft } = table;
  if (session.view.score === 0) attempt(() => advice.findFewestMoves());
  if (draft || session.isOver) return;
  attempt(() => advice.findFinish(session.game));
  if (find("coach", HTMLInputElement).checked) attempt(() => advice.findMarks(session.game));
  if (find("list", HTMLDetailsElement).open) attempt(() => showHint(table));
}

/** @type {(table: Table, jump: Jump, how: "clicked" | "dropped" | "shown") => Promise<void>} */
async function play(table, jump, how) {
  const { session } = table;
  await session.play(jump, how === "shown");
  if (how !== "shown" || session.isOver) table.showing = "off";
  table.moveOn(jump);
  table.draw(jump, how === "dropped");
  const left = counted(session.view.pegs.length, "peg");
  setTexts({
    "last-jump": labeled(`${jump.from} to ${jump.to}. ${left} left.`, session.view.layout),
  });
  table.advice.map();
  advise(table);
  attempt(() => celebrate(table, jump));
}

/** @type {(table: Table, last: Jump) => Promise<void>} */
async function celebrate(table, last) {
  const { session, advice } = table;
  const { isOwn, view } = session;
  if (!isOwn || view.score > 0) return;
  if (session.problem.objective) {
    // Only the solver can tell whether this is the best.
    await advice.judged;
    if ((view.measure ?? 0) < advice.record) return;
    storage.win(session.problem);
    table.draw();
  }
  if (session.view === view) await confetti(table.board, last.to);
}

/** @type {(table: Table, played: number) => Promise<void>} */
export async function goTo(table, played) {
  const { session } = table;
  const [before, undone] = [session.saved.played, session.view.jumps.at(-1)];
  if (table.draft || played === before || played < 0 || played > session.saved.jumps.length) return;
  table.showing = "off";
  await session.goTo(played);
  table.moveOn();
  const back = undone && { ...undone, from: undone.to, to: undone.from };
  table.draw({ [before + 1]: session.view.jumps.at(-1), [before - 1]: back }[played]);
  advise(table);
}

/** @type {(table: Table, from: string, to: string, how: "clicked" | "dropped") => unknown} */
export function tryJump(table, from, to, how) {
  const jump = table.session.view.legal.find((jump) => jump.from === from && jump.to === to);
  if (jump) return play(table, jump, how);
  table.board.shake(from);
  return table.say("A peg must jump over a neighbor into the empty hole beyond. Try a lit hole.");
}

/** @type {(table: Table, hole: string) => unknown} */
export function press(table, hole) {
  const { chosen, session } = table;
  if (session.isOver) return undefined;
  if (!session.view.pegs.includes(hole))
    return chosen ? tryJump(table, chosen, hole, "clicked") : table.say("Pick up a peg first.");
  const canJump = session.view.legal.some((jump) => jump.from === hole);
  table.chosen = canJump && hole !== chosen ? hole : null;
  if (!canJump) table.board.shake(hole);
  return table.say(canJump ? "" : "That peg has no jump just now.");
}

/** Searches run outside the queue, so that the game goes on meanwhile. @param {Table} table */
export async function hint(table) {
  await queue;
  if (table.session.isOver || table.draft || table.isClosed) return undefined;
  Object.assign(table, { chosen: null, remark: "" });
  return showHint(table);
}

/** @param {Table} table */
async function showHint(table) {
  table.isHinting = true;
  try {
    return (await table.advice.findHint(table.session.game))?.line[0];
  } finally {
    table.isHinting &&= table.advice.hint !== null || table.advice.search !== null;
    table.draw();
  }
}

/** @type {(table: Table, isWanted: () => boolean) => Promise<void>} */
async function showJump(table, isWanted) {
  const jump = await hint(table);
  const isNext = () => isWanted() && table.advice.hint?.line[0] === jump;
  if (jump) await inTurn(() => isNext() && play(table, jump, "shown"));
  else table.showing = "off";
  if (jump && table.showing !== "off") await hint(table);
  else table.draw();
}

/** @param {Table} table */
export function showOneJump(table) {
  table.showing = "paused";
  return showJump(table, () => true);
}

/** @param {Table} table */
export async function toggleShow(table) {
  const run = ++showRun;
  const isWanted = () => run === showRun && table.showing === "playing";
  table.showing = table.showing === "playing" ? "paused" : "playing";
  try {
    if (isWanted() && !(await hint(table))) table.showing = "off";
    while (isWanted()) {
      await pause(SHOW_PAUSE);
      if (isWanted()) await showJump(table, isWanted);
    }
  } finally {
    if (isWanted()) table.showing = "off";
    table.draw();
  }
}

/** @param {Table} table */
export async function rewind(table) {
  await queue;
  const { session, advice, wanted, wantedScore } = table;
  const { saved } = session;
  const looking = "Looking back…";
  if (table.remark === looking) return;
  Object.assign(table, { remark: looking, showing: "off" });
  const way = await advice
    .wait(async (signal) =>
      api.rewind({ ...(await advice.aimed(session.game)), score: wantedScore }, signal),
    )
    .finally(() => table.remark === looking && table.say(""));
  await inTurn(async () => {
    // The game may have changed while this waited for its turn.
    if (session.saved !== saved || table.isClosed) return;
    await goTo(table, way.played ?? saved.played);
    table.isOffRing = way.score === 1 && !advice.isImpossible;
    table.say(wentBack(way, wanted, saved.played, advice));
  });
}

/** Calls off whatever the player is in the middle of. @param {Table} table */
export function stop(table) {
  if (table.showing === "playing") table.showing = "paused";
  table.advice.stopSearch();
  table.chosen = null;
  table.say("");
}
