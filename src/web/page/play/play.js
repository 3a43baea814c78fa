// The Play view: which game is on the table, and which control does what.

import * as address from "../address.js";
import * as api from "../api.js";
import { find, onClick, part, reveal, select } from "../dom.js";
import { onDownload, slug } from "../export.js";
import * as boardList from "../board-list.js";
import * as storage from "../storage.js";
import * as actions from "./actions.js";
import { cancelDrag } from "./input.js";
import { gameAt } from "./links.js";
import { Picker } from "./picker.js";
import { showProof } from "./proof.js";
import { Session } from "./session.js";
import { Draft } from "./setup.js";
import { Table } from "./table.js";
import { onPaste, share } from "./transfer.js";

/** @import {Game} from "../api.js" */

/** @type {Table} */
let table;
/** @type {Picker} */
let picker;

/** Does something in turn, and then lists any game that it added. @param {() => unknown} action */
const act = (action) =>
  actions.inTurn(async () => {
    try {
      if (table) await action();
    } finally {
      if (table) list();
    }
  });

/** @type {import("./input.js").Player} */
const player = {
  press: (hole) =>
    act(() => (table.draft ? edit((draft) => draft.toggle(hole)) : actions.press(table, hole))),
  lift: (hole) => act(() => table.chosen === hole || actions.press(table, hole)),
  drop: (from, to) => act(() => to && to !== from && actions.tryJump(table, from, to, "dropped")),
};

const list = () => picker.draw();

/** @type {(session: Session, draft?: Draft | null) => void} */
function enter(session, draft = null) {
  const focused = part("board").contains(document.activeElement);
  table?.close();
  table = Object.assign(new Table(session, player), { draft });
  table.moveOn();
  table.draw();
  actions.advise(table);
  list();
  if (focused) focusBoard();
}

function focusBoard() {
  [...table.buttons.values()].find((hole) => hole.tabIndex === 0)?.focus({ preventScroll: true });
}

/**
 * Opens a game that was set up or pasted.
 * @param {Game} game
 * @param {boolean} [isNamed] Its name then replaces the one that the player has it under.
 */
async function adopt({ problem: made, jumps }, isNamed) {
  const read = (await api.view({ problem: boardList.unbounded(made), jumps })).problem;
  const old = boardList.known(read).name;
  if (isNamed) storage.rename(read);
  const problem = boardList.named(read);
  if (!boardList.isBuiltIn(problem)) storage.addBoard(problem);
  reveal("board");
  if (jumps.length > 0) return enter(await visit({ problem, jumps }));
  await picker.open({ problem, slot: 1 });
  const remarks = [
    isNamed && old !== read.name && `You had this position already, as “${old}”.`,
    table.session.saved.played > 0 &&
      "You have a game from this position. Restart begins it again.",
  ];
  return table.say(remarks.filter(Boolean).join(" "));
}

/** @param {Game} game */
async function visit(game) {
  const session = await Session.visit(game);
  picker.visits.push(session);
  return session;
}

/** @param {address.Address} wanted */
async function sessionAt({ fields, own }) {
  const [game, { given, builtIn }, latest] = [await gameAt(fields), boardList, storage.current()];
  if (game === null) {
    const first = { problem: given ?? builtIn[0], slot: 1 };
    return Session.resume((!given && latest) || first).catch(() => Session.resume(first));
  }
  const { problem, jumps } = game;
  // The board's file has been edited since this tab opened it.
  if (own.isGiven && given && !boardList.isGiven(problem))
    return Session.resume({ problem: given, slot: 1 });
  // Storage is newer than this tab's own address, which another tab cannot change.
  if (own.slot && storage.game({ problem, slot: own.slot }).jumps.length > 0)
    return Session.resume({ problem, slot: own.slot });
  if (jumps.length > 0) return visit(game);
  // An address without jumps, such as a bookmark, names a board and not a game on it.
  const slot = latest && storage.isSame(latest.problem, problem) ? latest.slot : 1;
  const session = await Session.resume({ problem, slot });
  picker.visits.push(session);
  return session;
}

/** @param {address.Address} wanted */
export async function open(wanted) {
  const { fields } = wanted;
  await actions.inTurn(() => {});
  const session = await sessionAt(wanted);
  const pegs = fields.get("setup")?.split(",").filter(Boolean);
  const draft = pegs && named(new Draft(session.view, pegs, fields.get("goal") ?? undefined));
  enter(session, draft);
  if (session.slot === null && storage.freeSlot(session.problem) > 1)
    table.say("This game came from a link. Your own game on this board is kept among your boards.");
}

export function leave() {
  if (!table) return;
  actions.stop(table);
  table.advice.stopCoach();
}

async function followOtherTab() {
  const { problem, slot, isStale } = table.session;
  if (!isStale || slot === null) return table.draw();
  enter(await Session.resume({ problem, slot }), table.draft);
  return table.say("This game was changed in another tab, and is shown as it stands there.");
}

/** Gives a set-up the name and the objective that were kept for it, and shows them. @param {Draft} draft */
function named(draft) {
  const { name = "", objective = draft.objective } = storage.draft(draft.base) ?? {};
  const [field, list] = [find("setup-name", HTMLInputElement), select("setup-objective")];
  [field.value, list.value] = [name, objective];
  return Object.assign(draft, { name: field.value, objective: list.value });
}

/** @param {(draft: Draft) => void} change */
function edit(change) {
  if (!table.draft) return;
  change(table.draft);
  storage.keepDraft(table.draft);
  table.writeAddress();
  table.draw();
}

/** @param {Draft | null} draft */
function setDraft(draft) {
  Object.assign(table, { draft, showing: "off" });
  table.moveOn();
  table.draw();
  actions.advise(table);
  focusBoard();
}

function listenToSetup() {
  onClick("setup", () =>
    act(() => {
      if (table.draft) return;
      const { problem, view } = table.session;
      address.push("play");
      // An earlier set-up's tool would have "Clear" take the goal, and leave the pegs.
      find("pegs-tool", HTMLInputElement).checked = true;
      const unfinished = storage.draft(problem);
      setDraft(named(new Draft(view, unfinished?.pegs, unfinished?.goal)));
      reveal("board");
    }),
  );
  onClick("fill", () => act(() => edit((draft) => draft.fill())));
  onClick("clear", () => act(() => edit((draft) => draft.clear())));
  part("tools").addEventListener("change", () => table.draw());
  for (const [id, field] of [
    ["setup-name", "name"],
    ["setup-objective", "objective"],
  ])
    part(id).addEventListener("input", ({ target }) =>
      edit((draft) =>
        Object.assign(draft, { [field]: /** @type {HTMLInputElement} */ (target).value }),
      ),
    );
  onClick("setup-cancel", () =>
    act(() => {
      if (table.draft) storage.dropDraft(table.draft);
      setDraft(null);
    }),
  );
  onClick("setup-done", () =>
    act(async () => {
      const { draft } = table;
      if (!draft) return;
      await adopt({ problem: draft.problem(), jumps: [] }, draft.name.trim() !== "");
      storage.dropDraft(draft);
      focusBoard();
    }),
  );
}

/** @type {Record<string, (() => unknown) | undefined>} */
const KEYS = {
  u: () => part("undo").click(),
  r: () => part("redo").click(),
  h: () => part("hint").click(),
  escape() {
    cancelDrag();
    act(() => (table.draft ? setDraft(null) : actions.stop(table)));
  },
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping =
    event.target instanceof Element && event.target.closest("select, dialog, #setup-name");
  if (isTyping || part("play-view").hidden || event.altKey || event.ctrlKey || event.metaKey)
    return;
  KEYS[event.key.toLowerCase()]?.();
}

export function start() {
  /** @type {(step: number) => () => unknown} */
  const stepBy = (step) => () => act(() => actions.goTo(table, table.session.saved.played + step));
  // These two wait for their turn, by which time they may have something to do.
  part("undo").addEventListener("click", stepBy(-1));
  part("redo").addEventListener("click", stepBy(1));
  onClick("restart", () => act(() => actions.goTo(table, 0)));
  onClick("hint", () => actions.hint(table));
  onClick("show", () => actions.toggleShow(table).finally(list));
  onClick("show-step", () => actions.showOneJump(table).finally(list));
  onClick("rewind", () => actions.rewind(table).finally(list));
  onClick("stop", () => {
    actions.stop(table);
    focusBoard();
  });
  onClick("share", () => act(() => share(table.session.game)));
  onPaste((game) =>
    act(() => {
      address.push("play");
      return adopt(game);
    }),
  );
  onDownload("download", async () => {
    await actions.inTurn(() => {});
    const { game } = table.session;
    return { name: `${slug(game.problem.name)}.gif`, file: await api.picture("gif", game) };
  });

  onClick(
    "why",
    () => table.advice.verdict && showProof(table.session.problem, table.advice.verdict),
  );
  for (const option of /** @type {const} */ (["coach", "labels"])) {
    const box = find(option, HTMLInputElement);
    box.checked = storage.isOn(option);
    box.addEventListener("change", () => {
      storage.keepOn(option, box.checked);
      if (option === "coach") {
        table.advice.stopCoach();
        actions.advise(table);
      }
      table.draw();
    });
  }
  part("list").addEventListener("toggle", () =>
    act(() => {
      actions.advise(table);
      table.draw();
    }),
  );
  listenToSetup();
  picker = new Picker({
    act,
    enter,
    session: () => table.session,
    say: (words) => table.say(words),
  });
  addEventListener("keydown", onKey);
  storage.watch(() => act(followOtherTab));
}
