// The Compare view: many seeds of some strategies on some boards, as `peglab compare` runs them.

import * as address from "../address.js";
import * as api from "../api.js";
import { attempt, html, part, reveal, setBusy, setEnabled, setShown, setTexts } from "../dom.js";
import * as boardList from "../board-list.js";
import { capitalized, counted, grouped } from "../words.js";
import { describe } from "./describe.js";
import { Form } from "./form.js";
import { drawSummary } from "./summary.js";

/** @import {Comparison, Problem} from "../api.js" */

/** In less room than this, the wide plot's words are too small to read. */
const NARROW = 640;

/** @type {Form} */
let form;
/** @type {Problem[]} */
let problems = [];
/** What the form describes, once it has been checked. @type {{runs: number} | null} */
let plan = null;
/** The seeds that have been run on every board. */
let done = 0;
/** The command of the findings that are shown. They stay until the next are ready. */
let concluded = "";
let isRunning = false;
let work = new AbortController();
/** Settles once the form has been checked. */
let checked = Promise.resolve();

const mostBoards = () => form.offer.ranges.boards[1];

function draw() {
  const fields = [
    ...problems.map((problem) => ["board", boardList.toWord(problem)]),
    ...form.written(),
  ];
  const isFinished = done === plan?.runs;
  if (isRunning || isFinished) fields.push(["started", "yes"]);
  else if (done > 0) fields.push(["paused", String(done)]);
  address.write("compare", fields);
  const progress =
    plan &&
    `${grouped(done)} of ${counted(plan.runs, "seed")} run on ${counted(problems.length, "board")}`;
  setTexts({
    "compare-run": isRunning ? "Pause" : done > 0 && !isFinished ? "Go on" : "Start",
    "compare-progress": progress ?? "",
    "findings-title": isFinished ? "Findings" : "Findings of your last comparison",
    "findings-source": isFinished ? "" : concluded,
    "compare-link": address.tab("compare").href,
  });
  setEnabled({ "compare-run": plan && !isFinished });
  setBusy("compare-progress", isRunning);
  setShown({ "compare-repeat": plan, plot: done > 0, results: concluded });
  part("results").classList.toggle("stale", !isFinished);
}

/** Each panel is decoded before it is shown, so that the plot never blinks. @type {(answer: Comparison, signal: AbortSignal) => Promise<void>} */
async function drawPlot({ panels = [], caption = "" }, signal) {
  const images = panels.map((panel) => {
    const src = URL.createObjectURL(new Blob([panel], { type: "image/svg+xml" }));
    return html("img", { src, alt: "The share of runs solved as the runs go on" });
  });
  await Promise.all(images.map((image) => image.decode()));
  const old = [...part("panels").querySelectorAll("img")];
  for (const { src } of signal.aborted ? images : old) URL.revokeObjectURL(src);
  signal.throwIfAborted();
  part("panels").replaceChildren(...images);
  setTexts({ "plot-caption": caption });
}

/** Calls off whatever is under way. */
function interrupt() {
  work.abort();
  work = new AbortController();
  isRunning = false;
  return work.signal;
}

/** Takes away the old plot at once, and checks what the form now describes. */
const reset = () => (checked = attempt(check));

/** Results go by a board's name, so one of the user's own takes its title, which no other has. */
function titled() {
  const listed = boardList.problems(problems);
  return problems.map((problem) => {
    const { title } = listed[boardList.indexOf(listed, { problem, slot: 1 })];
    const isTaken = listed.filter((other) => other.problem.name === problem.name).length > 1;
    return isTaken && !boardList.isBuiltIn(problem) ? { ...problem, name: title } : problem;
  });
}

async function check() {
  const signal = interrupt();
  [plan, done] = [null, 0];
  draw();
  const isMany = problems.length > mostBoards();
  const fault =
    problems.length === 0 ? "Choose a board." : isMany ? `Choose at most ${mostBoards()}.` : "";
  setTexts({ "boards-fault": fault });
  if (fault) return;
  try {
    const [settings, runs] = [form.lists(), form.number("runs")];
    const wanted = { problems: titled(), settings, runs, seed: form.field("seed").value };
    const { command_to_type: command, files, groups } = await api.compare(wanted, signal);
    plan = wanted;
    form.blame();
    const firsts = Object.entries(settings).map(([name, values]) => [name, values[0]]);
    const about =
      groups > problems.length
        ? `Each board is run with each combination of the settings, which makes ${groups} groups.`
        : describe({ ...form.offer.defaults, ...Object.fromEntries(firsts) });
    setTexts({ "compare-strategy": about, "compare-command": command });
    part("compare-files").replaceChildren(
      ...files.flatMap(({ name, text }) => [
        html("p", { className: "small" }, `It reads this text from the file ${name}:`),
        html("pre", {}, text.trimEnd()),
      ]),
    );
    draw();
  } catch (error) {
    signal.throwIfAborted();
    setTexts({ "compare-strategy": "Nothing can be compared until the marked field is mended." });
    // Too many groups are the fault of no one field.
    if (error instanceof api.Refusal && error.message.includes(" groups"))
      setTexts({ "boards-fault": `${capitalized(error.message)}.` });
    else form.blame(error);
  }
}

/** @param {number} [until] The seeds after which it pauses by itself. */
async function toggle(until) {
  await checked;
  const wasRunning = isRunning;
  const signal = interrupt();
  try {
    isRunning = !wasRunning;
    while (isRunning && plan && done < Math.min(plan.runs, until ?? Infinity)) {
      draw();
      const background = getComputedStyle(part("plot")).backgroundColor;
      const look = { background, narrow: form.root.clientWidth < NARROW };
      const answer = await api.compare({ ...plan, ...look, done, until }, signal);
      await drawPlot(answer, signal);
      done = answer.done ?? done;
      if (!answer.summary) continue;
      drawSummary(answer.summary);
      concluded = answer.command_to_type;
      draw();
      if (part("findings").getBoundingClientRect().top > innerHeight - 100) reveal("findings");
    }
  } finally {
    if (!signal.aborted) isRunning = false;
    draw();
  }
}

function listBoards() {
  const listed = boardList.problems(problems);
  const indices = problems.map((problem) => boardList.indexOf(listed, { problem, slot: 1 }));
  const boxes = listed.map(({ problem, title }, index) => {
    const box = html("input", { type: "checkbox", checked: indices.includes(index) });
    box.addEventListener("input", () => {
      const isOther = (/** @type {Problem} */ other) =>
        boardList.toWord(other) !== boardList.toWord(problem);
      problems = [...problems.filter(isOther), ...(box.checked ? [problem] : [])];
      reset();
    });
    return html("label", { className: "check" }, box, title);
  });
  part("compare-boards").replaceChildren(...boxes);
}

/** @param {address.Address} wanted */
export async function open({ fields }) {
  const [hasFields, paused] = [String(fields) !== "", address.count(fields, "paused")];
  const isShown = plan && hasFields && address.tab("compare").hash === location.hash;
  if (!isShown) {
    const words = [...new Set(hasFields ? fields.getAll("board") : form.offer.compared)];
    if (words.length > mostBoards()) throw new Error(`it names more than ${mostBoards()} boards`);
    const named = [];
    for (const word of words) named.push(await boardList.fromWord(word));
    form.fill(fields, ["board", "started", "paused"]);
    problems = [...new Map(named.map((problem) => [boardList.toWord(problem), problem])).values()];
    reset();
    if (fields.get("started") === "yes") attempt(toggle);
    else if (paused > 0) attempt(() => toggle(paused));
  }
  listBoards();
}

export const stop = () => isRunning && toggle();

/** @param {api.Offer} offer */
export function start(offer) {
  form = new Form("compare-form", offer, () => reset());
  form.root.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(toggle);
  });
}
