// The Evolve view: a run of the command line's algorithm, shown generation by generation.

import * as address from "../address.js";
import * as api from "../api.js";
import { attempt, find, onClick, part, pause, reveal, select } from "../dom.js";
import { setBusy, setEnabled, setShown, setTexts } from "../dom.js";
import { onDownload, slug } from "../export.js";
import * as boardList from "../board-list.js";
import { aimWord } from "../goal.js";
import { grouped } from "../words.js";
import { curve } from "./curve.js";
import { describe } from "./describe.js";
import { Form } from "./form.js";
import { Inspector } from "./inspector.js";
import { Run } from "./run.js";
import { drawSurvivors } from "./survivors.js";

/** @import {Problem, Relative} from "../api.js" */

const FRAMES_A_SECOND = 20;
/** Browsers limit how often the address may change. */
const ADDRESS_PAUSE = 300;

/** What a link calls how far a run has come, and the chosen walk. A rival has its own words. */
const PLACES = [
  ["generation", "survivor"],
  ["step", "walk"],
];

/** @type {Form} */
let form;
/** @type {Inspector} */
let inspector;
/** @type {Problem} */
let problem;
/** There is none while the form is wrong, or its run has not arrived. @type {Run | null} */
let run = null;
/** The last run that got anywhere, for a before and after. @type {Run | null} */
let earlier = null;
let loading = new AbortController();
/** The loop that is advancing the run, if any. @type {{pace?: number} | null} */
let runner = null;
/** The survivor that the user chose, until the run goes on. @type {Relative | null} */
let chosen = null;
/** Settles once the form's run has arrived, or has been refused. */
let arrival = Promise.resolve();
/** What a link named, while the run is on its way there. Survivors are counted from 1. */
let linked = { generation: 0, survivor: 0 };
let addressTime = 0;

function writeAddress() {
  const fields = [["board", boardList.toWord(problem)], ...form.written()];
  const rank = run?.latest.survivors.findIndex(({ id }) => id === chosen?.id) ?? -1;
  const places = [linked.generation || run?.generation, linked.survivor || rank + 1];
  for (const [index, name] of PLACES[form.isUsed("generations") ? 0 : 1].entries())
    if (places[index]) fields.push([name, String(places[index])]);
  addressTime = performance.now();
  address.write("evolve", fields, { isGiven: boardList.isGiven(problem) });
  setTexts({ "evolve-link": address.tab("evolve").href });
}

function drawControls() {
  const isEnded = run?.latest.record;
  const canGo = run && !isEnded;
  setEnabled({ "evolve-run": canGo, "evolve-step": canGo, "evolve-end": canGo });
  setEnabled({ "evolve-reset": run?.generation, "show-best": chosen });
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
function drawRun(run) {
  const { latest, start, generation, hasGenerations, reason, scoreTitle } = run;
  const { survivors, survivor_count: count, best, record } = latest;
  const [shown, noun] = [chosen ?? best ?? survivors[0], hasGenerations ? "Survivor" : "Walk"];
  const place = survivors.findIndex(({ id }) => id === shown.id);
  const rank = place < 0 ? "A survivor of the generation before" : `${noun} ${place + 1}`;
  const title = record?.outcome === "solved" ? "The winner" : "The best walk";
  inspector.show(shown, shown.id === best?.id ? title : rank);
  drawSurvivors(survivors, { start, generation, noun, chosen: shown.id, choose });
  const before = earlier?.latest.command_to_type === latest.command_to_type ? null : earlier;
  find("curve", SVGElement).replaceChildren(...curve(run, before));
  const few =
    count > survivors.length ? `the best ${survivors.length} of ${grouped(count)}` : "the";
  setShown({ lineage: hasGenerations });
  setTexts({
    "survivors-title": hasGenerations
      ? `Where ${few} survivors end`
      : "The walks that beat all before them",
    "survivors-hint": hasGenerations
      ? "Choose one to see how it was bred."
      : "Choose one to play it.",
    "pace-name": hasGenerations ? "Generations a second" : "Steps of 100 a second",
    earlier: before ? `Dashed: the best score in your last run, ${before.summary}.` : "",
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

/** With none, it goes back to the best walk. @param {Relative | null} survivor */
function choose(survivor) {
  [runner, chosen] = [null, survivor];
  draw();
  reveal("inspector");
}

/** Takes away the old run at once, and begins the one that the form describes. */
function reset(link = { generation: 0, survivor: 0 }) {
  linked = link;
  const follow = async () => {
    await advanceTo(link.generation, Infinity);
    if (linked !== link) return;
    linked = { generation: 0, survivor: 0 };
    chosen = run?.latest.survivors[link.survivor - 1] ?? chosen;
    draw();
  };
  arrival = attempt(async () => {
    await begin();
    if (run && link.generation + link.survivor > 0) attempt(follow);
  });
}

async function begin() {
  loading.abort();
  const { signal } = (loading = new AbortController());
  if (run?.generation || run?.latest.record) earlier = run;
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
    inspector.clear(run.start, run.hasGenerations);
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
  const [generation, survivor] = PLACES[0].map(
    (name, index) => address.count(fields, name) || address.count(fields, PLACES[1][index]),
  );
  const isShown = run && own.isGiven !== undefined && address.tab("evolve").hash === location.hash;
  if (!isShown) {
    const { given, builtIn } = boardList;
    const usual = given && !aimWord(given) ? given : builtIn[0];
    problem = word === null ? usual : await boardList.fromWord(word);
    form.fill(fields, ["board", ...PLACES.flat()]);
    reset({ generation, survivor });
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
  onClick("show-best", () => choose(null));
  onClick("lineage", showLineage);
  offerFile("game-gif", "gif", ".gif");
  offerFile("evolution-gif", "film", "-evolution.gif");
  offerFile("lineage-svg", "lineage", "-lineage.svg");
}
