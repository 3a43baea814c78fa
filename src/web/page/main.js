// Starts the page, and shows the view that the address names.

import * as address from "./address.js";
import * as api from "./api.js";
import { attempt, complain, isAbort, part } from "./dom.js";
import { addCopyButtons } from "./export.js";
import * as compare from "./lab/compare.js";
import * as evolve from "./lab/evolve.js";
import * as play from "./play/play.js";
import * as shelf from "./shelf.js";

/**
 * @typedef {object} View
 * @property {(address: address.Address) => unknown} open Throws if the address is damaged.
 * @property {() => void} [leave]
 * @property {() => unknown} [stop] What Escape does, where the view has no keys of its own.
 */

/** @type {Map<string, View>} */
const VIEWS = new Map(Object.entries({ play, evolve, compare, about: { open() {} } }));

/** @param {string} wanted */
function show(wanted) {
  address.setShownView(wanted);
  for (const [name, view] of VIEWS) {
    if (name !== wanted && !part(`${name}-view`).hidden) view.leave?.();
    part(`${name}-view`).hidden = name !== wanted;
    address.tab(name).ariaCurrent = name === wanted ? "page" : null;
  }
  return /** @type {View} */ (VIEWS.get(wanted));
}

async function follow() {
  let view = "play";
  try {
    const wanted = address.read();
    if (!VIEWS.has(wanted.view)) throw new Error("it names no view of this page");
    view = wanted.view;
    await show(view).open(wanted);
  } catch (error) {
    if (isAbort(error) || !(error instanceof Error)) throw error;
    complain(`This link is damaged, and was not opened: ${error.message.slice(0, 300)}.`);
    await show(view).open({ view, fields: new URLSearchParams(), own: {} });
  }
}

let arrived = Promise.resolve();
/** One address at a time, so that the last one wins. */
function arrive() {
  // Whatever is still being opened must not write over the new address.
  address.setShownView("");
  return (arrived = arrived.then(() => attempt(follow)));
}

attempt(async () => {
  part("loading").querySelector("span")?.remove();
  const [offer] = await Promise.all([api.settings(), shelf.stock()]);
  play.start();
  evolve.start(offer);
  compare.start(offer);
  addCopyButtons();
  for (const view of VIEWS.keys())
    address.tab(view).addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (!part(`${view}-view`).hidden) return;
      address.push(view);
      arrive();
    });
  for (const event of ["pointerdown", "keydown"])
    addEventListener(event, () => (part("trouble").hidden = true), { capture: true });
  for (const button of document.querySelectorAll("dialog .close"))
    button.addEventListener("click", () => button.closest("dialog")?.close());
  addEventListener("keydown", ({ key }) => {
    for (const [name, view] of VIEWS)
      if (key === "Escape" && !part(`${name}-view`).hidden) view.stop?.();
  });
  addEventListener("popstate", arrive);
  part("loading").hidden = true;
  await arrive();
});
