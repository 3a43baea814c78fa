// What only `peglab play` has: boards from the command line, and a server that can go away.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { choose, chosenBoard, click, listedBoards, scratch, serve, shows } from "./harness.js";
import { scenario } from "./scenario.js";

async function restart(server, words, context) {
  await server.stop();
  const again = await serve(words, new URL(server.address).port);
  context.after(again.stop);
  return again;
}

scenario(
  "the page recovers when its server is back",
  { words: [] },
  async (page, first, context) => {
    await shows(page, "pegs", 32);
    await first.stop();
    await choose(page, "Triangle");
    await shows(page, "silence", /not answering/);
    assert.equal(await page.getAttribute("#board", "aria-busy"), "true");
    const second = await restart(first, [], context);
    await shows(page, "pegs", 14);

    await page.click("#evolve-tab");
    await page.click("#evolve-end");
    await shows(page, "evolve-message", /Solved/);
    await second.stop();
    await page.selectOption("#evolve-board", { label: "Cross" });
    await shows(page, "silence", /not answering/);
    assert.ok(await page.isHidden("#lab"));
    assert.equal(await page.textContent("#evolve-message"), "");
    await restart(second, [], context);
    await shows(page, "command", /evolve cross/);
    await page.locator("#silence").waitFor({ state: "hidden" });
  },
);

scenario(
  "an edited board file shows after a restart",
  { words: [] },
  async (page, first, context) => {
    const file = join(scratch(context), "mine.txt");
    writeFileSync(file, "1101\n0000\n");
    const second = await restart(first, [file], context);
    await page.goto(second.address);
    await click(page, "a1-c1");
    await shows(page, "pegs", 2);
    writeFileSync(file, "1101\n1111\n");
    await restart(second, [file], context);
    await page.reload();
    await shows(page, "pegs", 7);
    const titles = await listedBoards(page);
    assert.deepEqual([await chosenBoard(page), ...titles.slice(-2)], ["Mine", "Mine", "Mine (2)"]);
  },
);

for (const [flags, title] of [
  [[], "English, changed"],
  [["--name", "<img src=x>"], "<img src=x>"],
]) {
  const words = ["english", "--pegs", "c4,d4", ...flags];
  scenario(`a changed board is listed as ${title}`, { words }, async (page) => {
    await shows(page, "pegs", 2);
    assert.equal(await chosenBoard(page), title);
  });
}

scenario(
  "a board with an objective is played, and Evolve takes another",
  { words: ["plus", "--most-pegs"] },
  async (page) => {
    await shows(page, "message", /^Get stuck/);
    await page.click("#evolve-tab");
    await shows(page, "command", /evolve english/);
  },
);

scenario(
  "the laboratory opens though its scripts were out of reach at first",
  { before: (page) => page.route("**/lab/evolve.js", (route) => route.abort(), { times: 1 }) },
  async (page) => {
    await click(page, "d2-d4");
    await shows(page, "pegs", 31);
    assert.ok(await page.isHidden("#trouble"));
    await page.click("#evolve-tab");
    await shows(page, "generation", /Generation 0/);
    await page.click("#play-tab");
    await shows(page, "pegs", 31);
  },
);
