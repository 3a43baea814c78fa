// The Evolve and Compare views, set against the commands that they show.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { download, peglab, scratch, shows } from "./harness.js";
import { inFreshProfile, scenario } from "./scenario.js";

const LAPTOP = { viewport: { width: 1366, height: 700 } };
const field = (page, name) => page.locator(`section:visible [name=${name}]`);

scenario(
  "an evolution on the page is the command line's run, with its pictures",
  { at: "#evolve", options: LAPTOP },
  async (page, _, context) => {
    const folder = scratch(context);
    const run = peglab("evolve", "wiegleb", "--seed", "3", "--style", "wood", "--out", folder);
    await page.selectOption("#evolve-board", { label: "Wiegleb" });
    await page.fill("#seed", "3");
    await shows(page, "command", "peglab evolve wiegleb --seed 3 --style wood");
    await page.click("#evolve-step");
    await shows(page, "generation", "Generation 1 of at most 10,000 · 190 evaluations");
    assert.equal(await page.getByRole("button", { name: /^Survivor/ }).count(), 10);
    await page.click("#evolve-run");
    await shows(page, "evolve-run", "Pause");
    await page.click("#evolve-run");
    await shows(page, "evolve-run", "Go on");
    await page.click("#evolve-end");
    const solved = `Solved in generation ${run.generation}, in ${run.moves} moves.`;
    await shows(page, "evolve-message", solved);
    await shows(page, "walk-title", "The winner");
    await shows(page, "walk-place", /After jump [1-9]\d* of 43/);
    await page.waitForFunction(() => {
      const { top, bottom } = document.getElementById("playback").getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    });
    await page.click("#walk-last");
    await page.waitForFunction(() => document.querySelectorAll("#child .peg").length === 1);

    const isSaved = async (id, name, file) => {
      const saved = await download(page, id);
      assert.equal(saved.name, name);
      assert.ok(saved.bytes.equals(readFileSync(join(folder, file))), name);
    };
    await isSaved("game-gif", "wiegleb-3.gif", "game.gif");
    await isSaved("evolution-gif", "wiegleb-3-evolution.gif", "evolution.gif");
    await page.click("#lineage");
    await page.waitForFunction(() => document.getElementById("lineage-image").naturalWidth > 0);
    await page.setViewportSize({ width: 360, height: 740 });
    const scroller = page.locator(".scroller");
    assert.ok(await scroller.evaluate((box) => box.scrollWidth <= box.clientWidth));
    await isSaved("lineage-svg", "wiegleb-3-lineage.svg", "lineage.svg");
  },
);

scenario(
  "new survivors and their cuts are those of the trace",
  { at: "#evolve?board=english&seed=42&generation=5" },
  async (page, _, context) => {
    const folder = scratch(context);
    peglab("evolve", "english", "--seed", "42", "--trace", "--size", "64", "--out", folder);
    const lines = readFileSync(join(folder, "trace.jsonl"), "utf8").split("\n");
    const { survivors } = JSON.parse(lines[5]);
    await shows(page, "generation", /^Generation 5 /);
    const badges = await page.locator("#survivors b").allTextContents();
    assert.deepEqual(
      badges.map(Boolean),
      survivors.map(({ born }) => born === 5),
    );

    const rank = badges.lastIndexOf("new");
    const { cut, jumps } = survivors[rank];
    await page.locator("#survivors button").nth(rank).click();
    await shows(
      page,
      "walk-story",
      new RegExp(`first ${cut} jumps.*mutation played ${jumps[cut]} `),
    );
    await shows(page, "walk-place", new RegExp(`After jump ${cut} .*the cut`));
    assert.deepEqual(await page.locator(".strip").first().locator("li").allTextContents(), jumps);
    await page.click("#walk-step");
    await shows(page, "walk-place", new RegExp(`After jump ${cut + 1} `));
    await page.click("#walk-first");
    await page.click("#walk-play");
    await shows(page, "walk-place", /After jump 1 /);
    await page.click("#walk-play");
    await shows(page, "walk-play", "Play");
  },
);

scenario("the address holds the settings", { at: "#evolve" }, async (page, _, context) => {
  const sentences = new Set();
  for (const strategy of ["random", "guided", "textbook", "classic"]) {
    await page.selectOption("#strategy", strategy);
    await shows(page, "command", strategy === "classic" ? /42 --style/ : new RegExp(strategy));
    sentences.add(await page.textContent("#evolve-strategy"));
  }
  assert.equal(sentences.size, 4);
  assert.ok(await field(page, "population").isHidden());
  await page.selectOption("#evolve-board", { label: "French" });
  await page.click("#evolve-form summary");
  await field(page, "population").fill("50");
  await field(page, "crossover").fill("0.5");
  const command =
    "peglab evolve french --seed 42 --strategy textbook --population 50 --crossover 0.5 --style wood";
  await shows(page, "command", command);
  await shows(await inFreshProfile(page.url(), context), "command", command);
  await page.click("#play-tab");
  await page.reload();
  await page.goBack();
  await shows(page, "command", command);
});

scenario(
  "a bad field clears the old run, and is named where it is",
  { at: "#evolve" },
  async (page) => {
    await page.click("#evolve-end");
    await shows(page, "evolve-message", /Solved/);
    for (const seed of ["", "abc", "18446744073709551616"]) {
      await page.fill("#seed", seed);
      await shows(page, "evolve-form-seed-fault", /whole number/);
    }
    await page.selectOption("#evolve-board", { label: "French, from the center" });
    assert.ok(await page.isHidden("#lab"));
    assert.equal(await page.textContent("#evolve-message"), "");
    await page.fill("#seed", "1");
    await shows(page, "evolve-message", /impossible/);
    await page.click("#evolve-run");
    await page.click("#evolve-form summary");
    await field(page, "survivors").fill("100");
    await shows(page, "evolve-form-survivors-fault", /fewer than the population/);
    await shows(page, "evolve-run", "Start");
  },
);

scenario(
  "a long evolution leaves the page free, and can be called off",
  { at: "#evolve?board=star121&strategy=random&population=5000&generations=100000" },
  async (page) => {
    await page.click("#evolve-end");
    await shows(page, "generation", /^Generation [1-9]/);
    await page.selectOption("#evolve-board", { label: "Cross" });
    await shows(page, "evolve-message", /Solved in generation 0/);
  },
);

scenario(
  "a comparison has the findings of its command",
  { at: "#compare" },
  async (page, _, context) => {
    for (const name of ["Cross", "Plus", "Pyramid", "French"])
      await page.getByRole("checkbox", { name, exact: true }).uncheck();
    await page.getByRole("checkbox", { name: "French, from the center" }).check();
    await page.fill("#runs", "30");
    const command = "peglab compare english triangle arrow french-center --runs 30 --seed 1";
    await shows(page, "compare-command", command);
    await page.click("#compare-run");
    await page.locator("#findings li").first().waitFor();
    const { findings } = peglab(...command.split(" ").slice(1), "--out", scratch(context));
    assert.deepEqual(await page.locator("#findings li").allTextContents(), findings);
    assert.ok(await page.locator("#panels img").evaluate((image) => image.naturalWidth > 0));

    const other = await inFreshProfile(page.url(), context);
    await other.locator("#findings li").first().waitFor();
    assert.deepEqual(await other.locator("#findings li").allTextContents(), findings);
    await page.fill("#runs", "0");
    await shows(page, "compare-form-runs-fault", /from 1 to 1,000/);
    await shows(page, "findings-source", command);
  },
);

scenario(
  "a comparison's plot fills, and can be paused",
  { at: "#compare?board=wiegleb&board=square81&runs=1000&started=yes" },
  async (page, _, context) => {
    await page.locator("#panels img").waitFor();
    await page.click("#compare-run");
    await shows(page, "compare-run", "Go on");
    const done = parseInt(await page.textContent("#compare-progress"));
    const other = await inFreshProfile(page.url(), context);
    await shows(other, "compare-run", "Go on");
    await shows(other, "compare-progress", new RegExp(`^${done} of`));
    await page.click("#compare-run");
    await page.waitForFunction(
      (done) => parseInt(document.getElementById("compare-progress").textContent) > done,
      done,
    );
  },
);

scenario(
  "a run outlives Back and a reload, and Escape pauses it",
  { at: "#evolve?strategy=random" },
  async (page) => {
    await page.fill("#seed", "1");
    await page.press("#seed", "Enter");
    await shows(page, "generation", /^Generation [3-9]/);
    await page.click("#about-tab");
    await page.goBack();
    await shows(page, "evolve-run", "Go on");
    await page.click("#evolve-run");
    await shows(page, "evolve-run", "Pause");
    await page.keyboard.press("Escape");
    await shows(page, "evolve-run", "Go on");
    await page.reload();
    await shows(page, "generation", /^Generation ([3-9]|\d\d)/);
  },
);

scenario(
  "boards of one name are compared under their titles, straight from the keyboard",
  { at: "#compare?board=square~any~11011~x&board=square~any~1101~x" },
  async (page) => {
    await page.fill("#runs", "3");
    await page.press("#runs", "Enter");
    await shows(page, "findings", /On X \(2\) .* won 3 of 3.*No game can win X \(/);
    assert.equal(await page.evaluate(() => scrollY), 0);
  },
);

const isInView = (page, selector) =>
  page.waitForFunction((selector) => {
    const { top, bottom } = document.querySelector(selector).getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  }, selector);

scenario(
  "a rival runs as on the command line, beside the last run's curve",
  { at: "#evolve?board=french&seed=3" },
  async (page, _, context) => {
    await page.click("#evolve-end");
    await shows(page, "evolve-message", /Solved in generation/);
    await page.selectOption("#strategy", "nrpa");
    const command = "peglab evolve french --seed 3 --strategy nrpa --style wood";
    await shows(page, "command", command);
    await page.click("#evolve-step");
    await shows(page, "generation", "Evaluation 200 of at most 900,100");
    await shows(await inFreshProfile(page.url(), context), "generation", /^Evaluation 200 /);
    await page.click("#evolve-end");
    const folder = scratch(context);
    const { evaluations } = peglab(...command.split(" ").slice(1), "--out", folder);
    await shows(
      page,
      "evolve-message",
      new RegExp(`at evaluation ${evaluations.toLocaleString("en")},`),
    );
    await shows(page, "earlier", /classic on french with seed 3, which won/);
    assert.equal(await page.locator("#curve .earlier polyline").count(), 1);
    assert.doesNotMatch(
      await page.locator("#evolve-view").innerText(),
      /survivor|generation|parent|lineage/i,
    );
    const { bytes } = await download(page, "evolution-gif");
    assert.ok(bytes.equals(readFileSync(join(folder, "evolution.gif"))));
  },
);

scenario(
  "a link keeps its survivor and its generation, and there is a way back to the best walk",
  {
    at: "#evolve?board=english&seed=1&generation=24",
    options: { viewport: { width: 1280, height: 800 } },
  },
  async (page, _, context) => {
    await shows(page, "generation", /^Generation 24 /);
    await page.locator("#survivors button").nth(3).click();
    await shows(page, "walk-title", "Survivor 4");
    await isInView(page, "#strips .keys");
    await shows(await inFreshProfile(page.url(), context), "walk-title", "Survivor 4");
    await page.evaluate(() => (location.hash = "#evolve?board=english&seed=1&generation=2"));
    await shows(page, "generation", /^Generation 2 /);
    await page.goBack();
    await shows(page, "generation", /^Generation 24 /);
    await shows(page, "walk-title", "Survivor 4");
    await page.click("#evolve-end");
    await shows(page, "walk-title", "The winner");
    await page.locator("#survivors button").nth(5).click();
    await page.click("#show-best");
    await shows(page, "walk-title", "The winner");
    await page.selectOption("#evolve-board", { label: "French, from the center" });
    await shows(page, "generation", /^Generation 0 /);
    await page.click("#evolve-end");
    await shows(page, "evolve-message", /has ended, since no game does better than 2 pegs/);
  },
);

scenario(
  "strategies and settings are compared side by side, and the link carries them",
  { at: "#compare?board=arrow&runs=12", options: { viewport: { width: 900, height: 760 } } },
  async (page, _, context) => {
    await page.getByRole("checkbox", { name: "climb" }).check();
    await page.click("#compare-form summary");
    await page.getByRole("checkbox", { name: "tournament" }).check();
    await field(page, "patience").fill("50, 500");
    await field(page, "evaluations").fill("4000");
    const lists = "--strategy classic,climb,textbook --selection top,tournament --patience 50,500";
    const command = `peglab compare arrow --runs 12 --seed 1 ${lists} --evaluations 4000`;
    await shows(page, "compare-command", command);
    await page.click("#compare-run");
    await page.locator("#findings li").first().waitFor();
    await isInView(page, "#findings li");
    const { findings, groups, ranking } = peglab(
      ...command.split(" ").slice(1),
      "--out",
      scratch(context),
    );
    const other = await inFreshProfile(page.url(), context);
    await other.locator("#findings li").first().waitFor();
    assert.deepEqual(await other.locator("#findings li").allTextContents(), findings);
    const best = groups[ranking[0]];
    const cost = Math.round(best.ert_evaluations).toLocaleString("en");
    const [row, ...others] = await page.locator("#groups tr").allTextContents();
    assert.ok(row.startsWith(best.label) && row.includes(cost) && others.length === 4, row);

    for (const name of ["classic", "climb", "textbook"])
      await page.getByRole("checkbox", { name, exact: true }).uncheck();
    await shows(page, "compare-form-strategy-fault", /at least one/);
    await shows(page, "findings-title", "Findings of your last comparison");
  },
);

scenario(
  "the algorithm is explained with a real run, on a phone too",
  { at: "#explain", options: { viewport: { width: 360, height: 740 } } },
  async (page) => {
    await page.locator("#explain-curve polyline").first().waitFor({ state: "attached" });
    assert.equal(await page.locator("#explain-survivors svg").count(), 10);
    assert.equal(await page.locator("#explain-strips .strip .mutated").count(), 1);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await page.getByRole("link", { name: /take apart/ }).click();
    await shows(page, "generation", /^Generation 0 /);
  },
);
