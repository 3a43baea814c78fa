import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { downloaded, peglab, scenario, shows } from "./harness.js";

scenario(
  "an evolution on the page is the command line's run",
  {},
  async (page, _server, context) => {
    const folder = mkdtempSync(join(tmpdir(), "peglab-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const run = peglab("evolve", "wiegleb", "--seed", "3", "--style", "wood", "--out", folder);
    await page.getByRole("link", { name: "Evolve" }).click();
    await page.selectOption("#evolve-board", { label: "Wiegleb" });
    await page.fill("#seed", "3");
    await shows(page, "command", "peglab evolve wiegleb --seed 3");
    await page.click("#evolve-step");
    await shows(page, "generation", "Generation 0 · 100 evaluations");
    assert.equal(await page.getByRole("img", { name: /^Pegs on/ }).count(), 10);
    await page.click("#evolve-run");
    await shows(page, "evolve-run", "Pause");
    await page.click("#evolve-run");
    await shows(page, "evolve-run", "Go on");
    await page.selectOption("#pace", "1000");
    await page.click("#evolve-run");
    await shows(
      page,
      "evolve-message",
      `Solved in generation ${run.generation}, in ${run.moves} moves.`,
    );
    await page.waitForFunction(() => document.querySelectorAll("#winner .peg").length < 43);
    assert.ok(
      (await downloaded(page, "winner-download")).equals(readFileSync(join(folder, "game.gif"))),
    );
  },
);

scenario(
  "an impossible problem is explained, and a bad seed is named",
  { words: ["french-center"] },
  async (page) => {
    await page.getByRole("link", { name: "Evolve" }).click();
    await shows(page, "evolve-message", /impossible/);
    await page.fill("#seed", "abc");
    await shows(page, "trouble", /whole number/);
  },
);
