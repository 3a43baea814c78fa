// The list of boards and games, and the buttons that remove and restore one.

import { onClick, select, setBusy, setEnabled, setShown } from "../dom.js";
import * as boardList from "../board-list.js";
import * as storage from "../storage.js";
import { Session } from "./session.js";

/**
 * @typedef {object} Host
 * @property {(action: () => unknown) => unknown} act Does something in turn, and then draws the list.
 * @property {(session: Session, remark?: string) => void} enter
 */

export class Picker {
  /** @type {boardList.Entry[]} */
  listed = [];
  /** The one that is on the table. @type {boardList.Entry | null} */
  current = null;
  /** What was chosen, until it is on the table. @type {boardList.Entry | null} */
  awaited = null;
  /** Games from links. Nothing of them is saved, so they last as long as the page. @type {Session[]} */
  visits = [];
  /** What undoes each removal, the latest last. @type {(() => Promise<void>)[]} */
  restorers = [];

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    select("boards").addEventListener("change", () => this.pick());
    onClick("remove", () => host.act(() => this.isRemovable && this.remove()));
    onClick("restore", () => host.act(() => this.restorers.pop()?.()));
  }

  get isRemovable() {
    return this.current?.group === boardList.YOURS;
  }

  /** @param {Session} session The one on the table. */
  draw(session) {
    setBusy("board", this.awaited !== null);
    if (this.awaited) return;
    this.listed = boardList.entries([...this.visits, session]);
    const index = boardList.indexOf(this.listed, session);
    this.current = this.listed[index];
    boardList.fill(select("boards"), this.listed);
    select("boards").value = String(index);
    setEnabled({ remove: this.isRemovable, restore: this.restorers.length });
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

  pick() {
    const entry = (this.awaited = this.listed[Number(select("boards").value)]);
    setBusy("board", true);
    this.host.act(async () => {
      try {
        // A later choice may have overtaken this one.
        if (this.awaited === entry) await this.open(entry);
      } finally {
        if (this.awaited === entry) this.awaited = null;
      }
    });
  }

  async remove() {
    const entry = /** @type {boardList.Entry} */ (this.current);
    const { problem, slot, title } = entry;
    const isGone = (/** @type {Session} */ visit) =>
      storage.isSame(visit.problem, problem) && (slot === 1 || visit.slot === slot);
    const gone = this.visits.filter(isGone);
    this.visits = this.visits.filter((visit) => !isGone(visit));
    const putBack = slot === null ? () => {} : storage.remove({ problem, slot });
    setShown({ restore: true });
    this.restorers.push(() => {
      this.visits.push(...gone);
      putBack();
      return this.open(entry);
    });
    const first = { problem: boardList.given ?? boardList.builtIn[0], slot: 1 };
    storage.keepCurrent(first);
    this.host.enter(await Session.resume(first), `“${title}” is removed. Restore brings it back.`);
  }
}
