// What the player's actions do.

import { describe } from "./advice.js";
import * as api from "../api.js";
import { attempt, find, onClick, part, pause, select } from "../dom.js";
import { aim } from "../goal.js";
import { Session } from "./session.js";
import * as storage from "../storage.js";
import { Table } from "./table.js";
import { capitalized, counted, listBoards } from "../words.js";

/** @import {Jump, Problem} from "../api.js" */

const SHOW_PAUSE = 900;

/** @type {Table} */
let table;
/** @type {Problem[]} */
let listed = [];
let queue = Promise.resolve();
/** Tells the latest run of “Show me” from those that were paused. */
let showRun = 0;

/**
 * Changes to the game take turns, so that quick clicks are neither lost nor mixed.
 * @param {() => unknown} action
 */
const inTurn = (action) => (queue = queue.then(() => attempt(action)));

/** @param {string} remark */
function say(remark) {
  table.remark = remark;
  table.draw();
}

/**
 * Takes back the words that promised an answer.
 * @param {Error} error
 * @returns {never}
 */
function unsay(error) {
  if (error.name !== "AbortError") say("");
  throw error;
}

/** @type {(jump?: Jump) => void} */
function moveOn(jump) {
  table.advice.moveOn(jump);
  Object.assign(table, { chosen: null, remark: "", isHinting: false });
  part("last-jump").textContent = jump
    ? `${jump.from} to ${jump.to}. ${counted(table.pegs.length, "peg")} left.`
    : "";
  if (storage.coach()) attempt(coach);
}

async function coach() {
  const { marks } = await table.advice.ask(api.coach, table.session.game);
  table.advice.marks = storage.coach() ? marks : [];
  table.draw();
}

/** @type {(jump: Jump, how: "clicked" | "dropped" | "shown") => Promise<void>} */
async function play(jump, how) {
  await table.session.play(jump, how === "shown");
  if (how !== "shown" || table.session.isOver) table.showing = "off";
  moveOn(jump);
  table.draw(jump, how === "dropped");
}

/** @param {number} played */
async function goTo(played) {
  const { session } = table;
  const [before, undone] = [session.saved.played, session.view.jumps.at(-1)];
  table.showing = "off";
  await session.goTo(played);
  moveOn();
  if (session.saved.played === before + 1) table.draw(session.view.jumps.at(-1));
  else
    table.draw(
      undone && played === before - 1 ? { ...undone, from: undone.to, to: undone.from } : undefined,
    );
}

/** @type {(from: string, to: string, how: "clicked" | "dropped") => unknown} */
function tryJump(from, to, how) {
  const jump = table.session.view.legal.find((jump) => jump.from === from && jump.to === to);
  if (jump) return play(jump, how);
  table.board.shake(from);
  return say("A peg must jump over a neighbor into the empty hole beyond. Try a lit hole.");
}

/** @param {string} hole */
function press(hole) {
  const {
    chosen,
    session: { view },
  } = table;
  if (table.setup.draft) return table.setup.toggle(hole);
  if (table.session.isOver) return;
  if (!view.pegs.includes(hole))
    return chosen ? tryJump(chosen, hole, "clicked") : say("Pick up a peg first.");
  const canJump = view.legal.some((jump) => jump.from === hole);
  table.chosen = canJump && hole !== chosen ? hole : null;
  if (!canJump) table.board.shake(hole);
  return say(canJump ? "" : "That peg has no jump just now.");
}

/** Searches run outside the queue, so that the game goes on meanwhile. */
async function hint() {
  await queue;
  const { advice, session } = table;
  if (session.isOver || table.setup.draft) return undefined;
  if (!advice.hint) say("Thinking…");
  const found = await advice.findHint(session.game).catch(unsay);
  table.isHinting = true;
  say(describe(found, session.problem));
  return found.line[0];
}

/** @param {() => boolean} isWanted */
async function showJump(isWanted) {
  const jump = await hint();
  const isNext = () => isWanted() && table.advice.hint?.line[0] === jump;
  if (jump) await inTurn(() => isNext() && play(jump, "shown"));
  else table.showing = "off";
  if (jump && table.showing !== "off") await hint();
  else table.draw();
}

async function toggleShow() {
  const run = ++showRun;
  const isWanted = () => run === showRun && table.showing === "playing";
  table.showing = table.showing === "playing" ? "paused" : "playing";
  try {
    if (isWanted() && !(await hint())) table.showing = "off";
    while (isWanted()) {
      await pause(SHOW_PAUSE);
      if (isWanted()) await showJump(isWanted);
    }
  } finally {
    if (isWanted()) table.showing = "off";
    table.draw();
  }
}

async function rewind() {
  await queue;
  say("Looking back…");
  const before = table.session.saved.played;
  const { signal } = table.advice.questions;
  const wanted = aim(table.goal);
  const { played, certain } = await table.advice.ask(api.rewind, table.session.game).catch(unsay);
  if (played === null)
    return say(
      certain
        ? `${capitalized(wanted)} was never possible from this start.`
        : "No earlier position could be decided in time.",
    );
  return inTurn(async () => {
    // The game may have changed while this waited for its turn.
    signal.throwIfAborted();
    await goTo(played);
    say(
      `Back ${counted(before - played, "jump")}, to the last position where ${wanted} ${certain ? "was" : "is known to be"} possible.`,
    );
  });
}

/** @param {Problem} problem */
function listAround(problem) {
  const problems = [...listed];
  const indexOf = (/** @type {Problem} */ wanted) =>
    problems.findLastIndex((other) => storage.keyOf(other) === storage.keyOf(wanted));
  for (const extra of [storage.problem("custom"), problem])
    if (extra && indexOf(extra) < 0) problems.push(extra);
  const list = select("boards");
  listBoards(list, problems);
  list.value = String(indexOf(problem));
  list.onchange = () => {
    const wanted = problems[Number(list.value)];
    inTurn(() => open(wanted));
  };
}

/** @param {Problem} problem */
async function open(problem) {
  enter(await Session.open(problem));
}

/** @param {Session} session */
function enter(session) {
  Object.assign(table, { session, showing: "off" });
  table.setup.draft = null;
  moveOn();
  listAround(session.problem);
  table.build();
}

/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
  u: () => inTurn(() => goTo(table.session.saved.played - 1)),
  r: () => inTurn(() => goTo(table.session.saved.played + 1)),
  h: () => attempt(hint),
  escape: () => inTurn(() => table.chosen && press(table.chosen)),
};

/** @type {import("./input.js").Player} */
const player = {
  press: (hole) => inTurn(() => press(hole)),
  lift: (hole) => inTurn(() => table.chosen === hole || press(hole)),
  drop: (from, to) => inTurn(() => to && to !== from && tryJump(from, to, "dropped")),
  key: (key) => !table.setup.draft && KEYS[key]?.() !== undefined,
};

function listen() {
  onClick("undo", () => KEYS.u?.());
  onClick("redo", () => KEYS.r?.());
  onClick("restart", () => inTurn(() => goTo(0)));
  onClick("hint", hint);
  onClick("show", toggleShow);
  onClick("show-step", () => {
    table.showing = "paused";
    return showJump(() => true);
  });
  onClick("rewind", rewind);
  onClick("download", () => queue.then(() => api.downloadGif(table.session.game)));
  onClick("setup", () =>
    inTurn(() => {
      table.setup.begin(table.session.problem, table.session.view.layout.holes, table.pegs);
      table.showing = "off";
      moveOn();
      table.draw();
    }),
  );
  onClick("setup-cancel", () => inTurn(() => enter(table.session)));
  onClick("setup-done", () =>
    inTurn(async () => {
      const problem = table.setup.problem();
      if (!problem) return;
      // A listed board's own start is that board, with its game in progress.
      const same = listed.find((other) => storage.keyOf(other) === storage.keyOf(problem));
      const session = await Session.open(same ?? problem);
      if (!same) storage.keepCustom(problem);
      enter(session);
      if (session.saved.played > 0)
        say("You have a game from this position. Restart begins it again.");
    }),
  );
  const box = find("coach", HTMLInputElement);
  box.checked = storage.coach();
  box.addEventListener("change", () => {
    storage.keepCoach(box.checked);
    table.advice.marks = [];
    table.draw();
    if (box.checked) attempt(coach);
  });
}

/**
 * @param {Problem[]} problems
 * @param {Problem | null} first
 */
export async function startPlay(problems, first) {
  listed = problems;
  const session = await Session.open(first ?? problems[0]).catch((error) => {
    if (error instanceof api.Refusal) return Session.open(problems[0]);
    throw error;
  });
  table = new Table(session, player);
  enter(session);
  listen();
  if (storage.isNewer())
    say(
      "Your saved games are from a newer peglab. They are left as they are, and nothing is saved now.",
    );
}
