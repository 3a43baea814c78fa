// Choosing a board or a puzzle, and removing and restoring the player's own.

import { Refusal } from "../api.js";
import {
  attempt,
  find,
  html,
  onClick,
  part,
  setBusy,
  setEnabled,
  setShown,
  setTexts,
} from "../dom.js";
import * as boardList from "../board-list.js";
import * as storage from "../storage.js";
import { capitalized } from "../words.js";
import * as puzzles from "./puzzles.js";
import { Session } from "./session.js";
import { Tile } from "./tiles.js";

/** @import {Problem} from "../api.js" */

/**
 * @typedef {object} Host
 * @property {(action: () => unknown) => unknown} act Does something in turn, and then calls `draw`.
 * @property {() => Session} session The one on the table.
 * @property {(session: Session) => void} enter
 * @property {(remark: string) => void} say
 */

export class Picker {
  dialog = find("picker", HTMLDialogElement);
  /** The title of what was chosen, until it is on the table. @type {{title: string} | null} */
  awaited = null;
  /** Games from links. Nothing of them is saved, so they last as long as the page. @type {Session[]} */
  visits = [];
  /** What undoes each removal, the latest last. @type {{title: string, restore: () => void}[]} */
  restorers = [];

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    onClick("boards", () =>
      this.show(
        puzzles.placeOf(host.session().problem)
          ? "#puzzle-tiles button"
          : "#board-tiles [aria-current]",
      ),
    );
    onClick("puzzles", () => {
      const { problem } = host.session();
      const place = puzzles.placeOf(problem);
      if (place)
        this.choosePuzzle("Next puzzle", () => puzzles.next(problem, place.level, place.number));
      else this.show("#puzzle-tiles button");
    });
    onClick("restore", () => {
      this.restorers.pop()?.restore();
      this.drawBoards();
      if (this.restorers.length === 0) this.goTo("#board-tiles ul:last-child .tile");
    });
  }

  get entries() {
    return boardList.entries([...this.visits, this.host.session()]);
  }

  draw() {
    const [session, { entries }] = [this.host.session(), this];
    setBusy("board", this.awaited !== null);
    setBusy("boards", this.awaited !== null);
    setTexts({
      "board-name": (this.awaited ?? entries[boardList.indexOf(entries, session)]).title,
      puzzles: puzzles.placeOf(session.problem) ? "Next puzzle" : "Puzzles",
    });
    setEnabled({ puzzles: !this.awaited });
  }

  /** @param {string} focused A selector for the tile to begin at. */
  show(focused) {
    this.drawPuzzles();
    this.drawBoards();
    this.dialog.showModal();
    this.goTo(focused);
  }

  /** @param {string} selector */
  goTo(selector) {
    const tile = /** @type {HTMLElement} */ (this.dialog.querySelector(selector));
    tile.focus({ preventScroll: true });
    // A tile that is on the first screen is shown with the puzzles above it.
    this.dialog.scrollTop = 0;
    const hidden = tile.getBoundingClientRect().bottom - this.dialog.getBoundingClientRect().bottom;
    if (hidden > 0) this.dialog.scrollTop = hidden + 24;
  }

  drawPuzzles() {
    const [{ problem }, { levels }] = [this.host.session(), boardList];
    const solved = puzzles.solved(problem);
    const today = new Tile("Today’s puzzle", () =>
      this.choosePuzzle("Today’s puzzle", puzzles.daily),
    );
    today.about.append(capitalized(puzzles.dailyLevel()));
    attempt(() => puzzles.daily().then((puzzle) => today.show(puzzle, storage.isWon(puzzle))));
    const series = levels.map((level, index) => {
      const title = capitalized(level);
      const tile = new Tile(title, () =>
        this.choosePuzzle(`${title} puzzle`, () => puzzles.next(problem, level)),
      );
      tile.showLevel(index + 1, solved.filter((other) => other === level).length);
      return tile.button;
    });
    part("puzzle-tiles").replaceChildren(today.button, ...series);
  }

  drawBoards() {
    const [{ entries }, won] = [this, storage.won()];
    const current = boardList.indexOf(entries, this.host.session());
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map();
    let graded = Promise.resolve();
    for (const [index, entry] of entries.entries()) {
      const { problem, title, group } = entry;
      const tile = new Tile(title, () => this.choose(title, async () => entry));
      tile.show(problem, won.has(storage.keyOf(problem)));
      // One at a time, since each may take a worker.
      graded = graded.then(() => attempt(() => tile.grade(problem)));
      if (index === current) tile.button.setAttribute("aria-current", "true");
      const list = groups.get(group) ?? html("ul", { className: "tiles" });
      const extras = [boardList.YOURS, boardList.PUZZLES].includes(group)
        ? [this.removeButton(entry)]
        : [];
      list.append(html("li", {}, tile.button, ...extras));
      groups.set(group, list);
    }
    part("board-tiles").replaceChildren(
      ...[...groups].flatMap(([name, list]) => [html("h3", {}, name), list]),
    );
    const removed = this.restorers.at(-1);
    setShown({ restorer: removed });
    setTexts({ removed: removed ? `“${removed.title}” is removed.` : "" });
  }

  /** @param {boardList.Choice} choice */
  async open(choice) {
    const { problem, slot } = choice;
    const visit = this.visits.findLast((visit) => boardList.indexOf([visit], choice) === 0);
    if (slot === null && visit) return this.host.enter(visit);
    const place = { problem, slot: slot ?? 1 };
    const session = await Session.resume(place);
    storage.keepCurrent(place);
    return this.host.enter(session);
  }

  /** @type {(title: string, find: () => Promise<boardList.Choice>) => void} */
  choose(title, find) {
    const awaited = (this.awaited = { title });
    this.dialog.close();
    this.draw();
    this.host.act(async () => {
      try {
        // A later choice may have overtaken this one.
        if (this.awaited === awaited) await this.open(await find());
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.host.say(`${capitalized(error.message)}.`);
      } finally {
        if (this.awaited === awaited) this.awaited = null;
      }
    });
  }

  /** @type {(title: string, make: () => Promise<Problem>) => void} */
  choosePuzzle(title, make) {
    this.choose(title, async () => ({ problem: await make(), slot: 1 }));
  }

  /** @param {boardList.Entry} entry */
  removeButton(entry) {
    const button = html("button", { className: "remove" }, "Remove");
    button.setAttribute("aria-label", `Remove ${entry.title}`);
    button.addEventListener("click", () =>
      this.host.act(() => button.isConnected && this.remove(entry)),
    );
    return button;
  }

  /** @param {boardList.Entry} entry */
  async remove({ problem, slot, title }) {
    const isGone = (/** @type {Session} */ game) =>
      storage.isSame(game.problem, problem) && (slot === 1 || game.slot === slot);
    const gone = this.visits.filter(isGone);
    this.visits = this.visits.filter((visit) => !isGone(visit));
    const putBack = slot === null ? () => {} : storage.remove({ problem, slot });
    const restore = () => {
      this.visits.push(...gone);
      putBack();
    };
    this.restorers.push({ title, restore });
    if (isGone(this.host.session()))
      await this.open({ problem: boardList.given ?? boardList.builtIn[0], slot: 1 });
    this.drawBoards();
    part("restore").focus({ preventScroll: true });
  }
}
