// Starts the page, and shows the view that the address names.

import * as address from "./address.js";
import * as api from "./api.js";
import { attempt, complain, guardDoubleClicks, isAbort, part, select } from "./dom.js";
import { addCopyButtons } from "./export.js";
import * as play from "./play/play.js";
import * as boardList from "./board-list.js";

/**
 * @typedef {object} View
 * @property {(address: address.Address) => unknown} open Throws if the address is damaged.
 * @property {() => void} [leave]
 * @property {() => unknown} [stop] What Escape does, where the view has no keys of its own.
 */

const NAMES = ["play", "evolve", "compare", "explain", "about"];
/** Those that have been started. @type {Map<string, View>} */
const views = new Map(Object.entries({ play, about: { open() {} } }));
/** @type {Promise<void> | undefined} */
let lab;
let arrived = Promise.resolve();
/** The addresses that are being opened, or are still to be. */
let waiting = 0;
let hasOpened = false;

/** The board does not wait for this. */
async function startLab() {
  const [offer, evolve, compare, explain] = await Promise.all([
    api.settings(),
    import("./lab/evolve.js"),
    import("./lab/compare.js"),
    import("./lab/explain.js"),
  ]);
  for (const [name, view] of Object.entries({ evolve, compare, explain })) {
    view.start(offer);
    views.set(name, view);
  }
}

/**
 * A browser never retries an import that failed while the server was away. So the page is loaded
 * again once that is back, and its address brings it to the same place.
 */
async function loadAgain() {
  await api.settings();
  location.reload();
  await new Promise(() => {});
}

/** @param {string} wanted */
async function show(wanted) {
  // The first address causes no reload, or a site that lacks a script would reload for ever.
  if (!views.has(wanted)) await (lab ??= startLab()).catch(hasOpened ? loadAgain : null);
  for (const name of NAMES) {
    if (name !== wanted && !part(`${name}-view`).hidden) views.get(name)?.leave?.();
    part(`${name}-view`).hidden = name !== wanted;
    address.tab(name).ariaCurrent = name === wanted ? "page" : null;
  }
  if (waiting === 1) address.setShownView(wanted);
  return /** @type {View} */ (views.get(wanted));
}

async function follow() {
  let view = "play";
  part("trouble").hidden = true;
  try {
    const wanted = address.read();
    if (!NAMES.includes(wanted.view)) throw new Error("it names no view of this page");
    view = wanted.view;
    await (await show(view)).open(wanted);
  } catch (error) {
    if (isAbort(error) || !(error instanceof Error)) throw error;
    complain(`This link is damaged, and was not opened: ${error.message.slice(0, 300)}.`);
    await (await show(view)).open({ view, fields: new URLSearchParams(), own: {} });
  }
}

/** One address at a time, so that the last one wins. */
function arrive() {
  // Whatever is still being opened must not write over the new address.
  address.setShownView("");
  waiting++;
  return (arrived = arrived.then(() => attempt(follow)).then(() => void waiting--));
}

attempt(async () => {
  part("loading").querySelector("span")?.remove();
  play.start();
  await boardList.load();
  select("paste-lattice").append(...boardList.lattices.map((name) => new Option(name)));
  addCopyButtons();
  guardDoubleClicks();
  for (const view of NAMES)
    address.tab(view).addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (!part(`${view}-view`).hidden) return;
      // The step that Back returns to must say how far a run had come.
      for (const [name, shown] of views) if (!part(`${name}-view`).hidden) shown.leave?.();
      address.push(view);
      arrive();
    });
  for (const event of ["pointerdown", "keydown"])
    addEventListener(event, () => (part("trouble").hidden = true), { capture: true });
  for (const button of document.querySelectorAll("dialog .close"))
    button.addEventListener("click", () => button.closest("dialog")?.close());
  addEventListener("keydown", ({ key }) => {
    for (const [name, view] of views)
      if (key === "Escape" && !part(`${name}-view`).hidden) view.stop?.();
  });
  addEventListener("popstate", arrive);
  part("loading").hidden = true;
  await arrive();
  hasOpened = true;
  // A failure matters only to someone who goes there.
  (lab ??= startLab()).catch(() => {});
});
