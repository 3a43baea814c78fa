// The Explain view: the algorithm and its words, with pictures from a real run.

import { attempt, find, html, part, setTexts } from "../dom.js";
import * as boardList from "../board-list.js";
import { curve } from "./curve.js";
import { story, strips } from "./descent.js";
import { Run } from "./run.js";
import { ending } from "./survivors.js";

/** @import {Offer, Relative} from "../api.js" */

/** @type {Offer} */
let offer;
/** @type {Promise<void> | undefined} */
let drawn;

async function draw() {
  const request = { problem: boardList.builtIn[0], settings: offer.defaults, seed: "42" };
  const run = await Run.begin(request, new AbortController().signal);
  const { start } = run;
  const cards = run.latest.survivors.map(({ walk }) => html("div", {}, ...ending(walk, start)));
  part("explain-survivors").replaceChildren(...cards.map((card) => html("li", {}, card)));

  await run.advance(1);
  const kinds = (/** @type {Relative} */ { sources }) => new Set(sources).size;
  const [child] = [...run.latest.survivors].sort((a, b) => kinds(b) - kinds(a));
  part("explain-strips").replaceChildren(...strips(child, start));
  setTexts({ "explain-story": story(child, start) });

  while (!run.latest.record) await run.advance(Infinity);
  find("explain-curve", SVGElement).replaceChildren(...curve(run));
}

export function open() {
  drawn ??= attempt(draw);
}

/** @param {Offer} offered */
export function start(offered) {
  offer = offered;
}
