// The dialogs that take a position out of the page, and a board into it.

import { tab } from "../address.js";
import * as api from "../api.js";
import { attempt, find, html, onClick, part, setEnabled, setShown, setTexts } from "../dom.js";
import { thumbnail } from "../thumbnail.js";
import { capitalized, grouped } from "../words.js";
import { fieldsIn, gameAt } from "./links.js";

/** @import {Game, Reading} from "../api.js" */

/** What fits in a request, with room for its escapes. */
const MOST_BYTES = 50_000;

/** @param {Game} game */
export async function share(game) {
  const { text, solve, replay } = await api.write(game);
  setTexts({
    "share-link": tab("play").href,
    "share-text": text.trimEnd(),
    "share-solve": solve,
    "share-replay": replay ?? "",
  });
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  setShown({ "share-game": replay, "share-local": isLocal });
  find("share-dialog", HTMLDialogElement).showModal();
}

/** A button that settles the symbols. @param {Reading} reading */
function choice({ symbols, picture }) {
  const [peg, empty, off] = [...symbols].map((symbol) => (symbol === " " ? "A blank" : symbol));
  const meaning = empty === off ? `${off} is off the board in the corners` : `${empty} is empty`;
  const button = html(
    "button",
    { type: "button" },
    html("span", {}, `${peg} is a peg, ${meaning}`),
    html("span", { className: "drawing", ariaHidden: "true" }, picture.trimEnd()),
  );
  button.addEventListener("click", () => {
    const field = find("paste-symbols", HTMLInputElement);
    field.value = symbols;
    // The choice holds for this text only.
    part("paste-text").addEventListener("input", () => (field.value = ""), { once: true });
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    part("paste-done").focus();
  });
  return button;
}

/**
 * The game in a link, or else in any text that the commands read.
 * @type {(pasted: Record<string, unknown>, signal: AbortSignal) => Promise<Game & {notes: string[]}>}
 */
async function read(pasted, signal) {
  let game;
  try {
    const fields = fieldsIn(String(pasted.text));
    game = fields && (await gameAt(fields));
  } catch (error) {
    throw new api.Refusal(
      `this link cannot be played: ${error instanceof Error ? error.message : error}`,
    );
  }
  return game ? { ...game, notes: [] } : api.read(pasted, signal);
}

/** Reads the dialog's fields, and shows what was made of them. @param {AbortSignal} signal */
async function preview(signal) {
  const fields = [...new FormData(find("paste-form", HTMLFormElement))].filter(([, text]) => text);
  const pasted = Object.fromEntries(fields);
  /** @type {(drawing: string, notes: string[], fault: string, readings?: Reading[]) => void} */
  const show = (drawing, notes, fault, readings = []) => {
    setTexts({
      "paste-preview": drawing.trimEnd(),
      "paste-fault": capitalized(fault).replace(/`([^`]*)`/g, "“$1”"),
    });
    part("paste-notes").replaceChildren(...notes.map((note) => html("li", {}, capitalized(note))));
    part("paste-readings").replaceChildren(...readings.map(choice));
    part("paste-picture").replaceChildren();
    setEnabled({ "paste-done": drawing });
  };
  if (new Blob([JSON.stringify(pasted)]).size > MOST_BYTES) {
    show("", [], `the page reads at most ${grouped(MOST_BYTES)} bytes of text`);
    return null;
  }
  try {
    const game = pasted.text ? await read(pasted, signal) : null;
    show(game ? (await api.write(game, signal)).text : "", game?.notes ?? [], "");
    if (game) part("paste-picture").append(thumbnail(game.problem));
    return game;
  } catch (error) {
    if (!(error instanceof api.Refusal)) throw error;
    const { readings } = await api.readings(pasted, signal);
    const question = `this can be read in ${readings.length} ways. Which is your board?`;
    show("", [], readings.length ? question : error.message, readings);
    return null;
  }
}

/** @param {(game: Game) => unknown} open */
export function onPaste(open) {
  const dialog = find("paste-dialog", HTMLDialogElement);
  let reading = new AbortController();
  /** @type {Promise<Game | null>} */
  let game = Promise.resolve(null);
  onClick("paste", () => dialog.showModal());
  part("paste-form").addEventListener("input", () => {
    reading.abort();
    reading = new AbortController();
    attempt(() => (game = preview(reading.signal)));
  });
  onClick("paste-done", async () => {
    const pasted = await game;
    if (!pasted) return;
    dialog.close();
    open(pasted);
  });
}
