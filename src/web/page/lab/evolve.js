// The Evolve view: a run of the command line's algorithm, shown generation by generation.

import * as address from "../address.js";
import * as api from "../api.js";
import { attempt, find, onClick, part, pause, reveal, select } from "../dom.js";
import { setBusy, setEnabled, setTexts } from "../dom.js";
import { onDownload, slug } from "../export.js";
import * as boardList from "../board-list.js";
import { grouped } from "../words.js";
import { curve } from "./curve.js";
import { Form, describe } from "./form.js";
import { Inspector } from "./inspector.js";
import { Run } from "./run.js";
import { drawSurvivors } from "./survivors.js";

/** @import {Problem, Relative} from "../api.js" */

const FRAMES_A_SECOND = 20;
/** Browsers limit how often the address may change. */
const ADDRESS_PAUSE = 300;

/** @type {Form} */
let form;
/** @type {Inspector} */
let inspector;
/** @type {Problem} */
let problem;
/** There is none while the form is wrong, or its run has not arrived. @type {Run | null} */
let run = null;
let loading = new AbortController();
/** The loop that is advancing the run, if any. @type {{pace?: number} | null} */
let runner = null;
/** The survivor that the user chose, until the run goes on. @type {Relative | null} */
let chosen = null;
/** Settles once the form's run has arrived, or has been refused. */
let arrival = Promise.resolve();
/** The generation that a link named, while the run is on its way there. */
let linked = 0;
let addressTime = 0;

function writeAddress() {
  const fields = [["board", boardList.toWord(problem)], ...form.written()];
  const generation = linked || run?.generation;
  if (generation) fields.push(["generation", String(generation)]);
  addressTime = performance.now();
  address.write("evolve", fields, { isGiven: boardList.isGiven(problem) });
  setTexts({ "evolve-link": address.tab("evolve").href });
}

function drawControls() {
  const isEnded = run?.latest.record;
  const canGo = run && !isEnded;
  setEnabled({ "evolve-run": canGo, "evolve-step": canGo, "evolve-end": canGo });
  setEnabled({ "evolve-reset": run?.generation });
  for (const id of ["game-gif", "evolution-gif", "lineage"]) setEnabled({ [id]: isEnded });
  setBusy("evolve-end", runner?.pace === Infinity);
  // It keeps its room, so that the page does not scroll while a field is being retyped.
  part("lab").classList.toggle("away", !run);
  setTexts({
    "evolve-run": runner ? "Pause" : canGo && run?.generation ? "Go on" : "Start",
    generation: run?.progress ?? "",
    "evolve-message": run?.verdict ?? "",
  });
}

/** @param {Run} run */
function drawRun({ latest, start, generation, history, reason, scoreTitle }) {
  const { survivors, survivor_count: count, best, record } = latest;
  const shown = chosen ?? best ?? survivors[0];
  const place = survivors.findIndex(({ id }) => id === shown.id);
  const rank = place < 0 ? "A survivor of the generation before" : `Survivor ${place + 1}`;
  const title = record?.outcome === "solved" ? "The winner" : "The best walk";
  inspector.show(shown, shown.id === best?.id ? title : rank);
  drawSurvivors(survivors, { start, generation, chosen: shown.id, choose });
  find("curve", SVGElement).replaceChildren(...curve(history));
  const few =
    count > survivors.length ? `the best ${survivors.length} of ${grouped(count)}` : "the";
  setTexts({
    "survivors-title": `Where ${few} survivors end`,
    "score-title": scoreTitle,
    "evolve-reason": reason,
    command: latest.command_to_type,
  });
}

function draw() {
  drawControls();
  if (run) drawRun(run);
  if (!runner || performance.now() > addressTime + ADDRESS_PAUSE) writeAddress();
}

/** @param {Relative} survivor */
function choose(survivor) {
  [runner, chosen] = [null, survivor];
  draw();
  reveal("playback");
}

/** Takes away the old run at once, and begins the one that the form describes. */
function reset(generation = 0) {
  linked = generation;
  arrival = attempt(async () => {
    await begin();
    if (run && generation > 0) attempt(() => advanceTo(generation, Infinity));
  });
}

async function begin() {
  loading.abort();
  const { signal } = (loading = new AbortController());
  [run, runner, chosen] = [null, null, null];
  inspector.clear(null);
  draw();
  setBusy("generation", true);
  try {
    const request = { problem, settings: form.settings(), seed: form.field("seed").value };
    const begun = await Run.begin(request, signal);
    signal.throwIfAborted();
    run = begun;
    form.blame();
    setTexts({ "evolve-strategy": describe(request.settings) });
    inspector.clear(run.start);
    draw();
  } catch (error) {
    signal.throwIfAborted();
    setTexts({ "evolve-strategy": "There is no run until the marked field is mended." });
    form.blame(error);
  } finally {
    if (!signal.aborted) setBusy("generation", false);
  }
}

/**
 * Runs until it is paused, or has come to a generation.
 * @param {number} last
 * @param {number} [pace] Generations a second, if not those of the form.
 */
async function advanceTo(last, pace) {
  const [ours, ourRun] = [(runner = { pace }), run];
  drawControls();
  try {
    while (runner === ours && ourRun && !ourRun.latest.record && ourRun.generation < last) {
      const rate = pace ?? Number(select("pace").value);
      const more = Math.min(Math.ceil(rate / FRAMES_A_SECOND), last - ourRun.generation);
      const beat = pause(rate === Infinity ? 0 : (1000 * more) / rate);
      await ourRun.advance(more);
      if (run !== ourRun) return false;
      // An answer that was on its way when a survivor was chosen must not take its place.
      if (runner === ours) chosen = null;
      draw();
      if (!ourRun.latest.record) await beat;
    }
    return runner === ours && Boolean(ourRun?.latest.record);
  } finally {
    if (runner === ours) runner = null;
    if (run === ourRun) linked = 0;
    draw();
  }
}

/** The same, for the user, who is then shown the winning game. @type {(last: number, pace?: number) => Promise<void>} */
async function go(last, pace) {
  if (!(await advanceTo(last, pace))) return;
  inspector.play(0);
  reveal("playback");
}

function toggle() {
  if (!runner) return go(Infinity);
  runner = null;
  return draw();
}

function listBoards() {
  const listed = boardList.problems([problem]);
  const list = select("evolve-board");
  boardList.fill(list, listed);
  list.value = String(boardList.indexOf(listed, { problem, slot: 1 }));
  list.oninput = () => {
    problem = listed[Number(list.value)].problem;
    reset();
  };
}

/** @param {address.Address} wanted */
export async function open({ fields, own }) {
  const word = (own.isGiven && boardList.given ? null : fields.get("board")) ?? null;
  const generation = fields.get("generation") ?? "0";
  if (!/^\d{1,9}$/.test(generation)) throw new Error("its generation is not a number");
  // The browser's Back button may hold an earlier generation of the very run that is shown.
  const settingsIn = (/** @type {string} */ hash) => hash.replace(/&generation=\d+$/, "");
  const isOurs = own.isGiven !== undefined;
  const isShown =
    run && isOurs && settingsIn(address.tab("evolve").hash) === settingsIn(location.hash);
  if (!isShown) {
    problem =
      word === null ? (boardList.given ?? boardList.builtIn[0]) : await boardList.fromWord(word);
    form.fill(fields, ["board", "generation"]);
    reset(Number(generation));
  }
  draw();
  listBoards();
}

export function stop() {
  runner = null;
  inspector.pauseAt(inspector.played);
  if (run) draw();
}

export { stop as leave };

/** @type {(id: string, route: "gif" | "film" | "lineage", ending: string) => void} */
function offerFile(id, route, ending) {
  onDownload(id, async () => {
    const { request, latest, signal } = /** @type {Run} */ (run);
    const file = await api.picture(route, { ...request, jumps: latest.record?.jumps }, signal);
    return { name: `${slug(request.problem.name)}-${request.seed.trim()}${ending}`, file };
  });
}

async function showLineage() {
  const { request, signal } = /** @type {Run} */ (run);
  const image = find("lineage-image", HTMLImageElement);
  const background = getComputedStyle(part("lineage-dialog")).backgroundColor;
  setBusy("lineage", true);
  try {
    const file = await api.picture("lineage", { ...request, background }, signal);
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(file);
    find("lineage-dialog", HTMLDialogElement).showModal();
  } finally {
    setBusy("lineage", false);
  }
}

/** @param {api.Offer} offer */
export function start(offer) {
  form = new Form("evolve-form", offer, () => reset());
  inspector = new Inspector();
  form.root.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(() => arrival.then(() => run && !run.latest.record && toggle()));
  });
  onClick("evolve-step", () => go((run?.generation ?? 0) + 1, Infinity));
  onClick("evolve-end", () => go(Infinity, Infinity));
  onClick("evolve-reset", () => reset());
  onClick("lineage", showLineage);
  offerFile("game-gif", "gif", ".gif");
  offerFile("evolution-gif", "film", "-evolution.gif");
  offerFile("lineage-svg", "lineage", "-lineage.svg");
}
