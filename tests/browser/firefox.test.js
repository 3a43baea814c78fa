// A short pass through each view in Firefox, on both builds, and a page of moves on paper.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { host, launchChromium, launchFirefox, peglab, scratch, serve } from "./harness.js";

const firefox = await launchFirefox();
after(() => firefox.close());

for (const [build, start] of Object.entries({ server: serve, static: host }))
  test(`Firefox plays, evolves and compares (${build})`, { timeout: 120_000 }, async (context) => {
    const [server, page, faults] = [await start(), await firefox.newPage(), []];
    context.after(() => page.close().then(server.stop));
    page.on("pageerror", (error) => faults.push(error.message));
    const click = (selector) => page.locator(`${selector}:not([aria-disabled=true])`).click();
    const shows = (id, text) =>
      page.waitForFunction(
        (id, text) => document.getElementById(id).textContent.includes(text),
        {},
        id,
        text,
      );

    await page.goto(`${server.address}#play?board=english&jumps=d2-d4`);
    await shows("pegs", "31");
    await click("[data-hole=f3]");
    await click("[data-hole=d3]");
    await shows("pegs", "30");
    await click("#hint");
    await shows("message", "You can still finish");
    await page.reload();
    await shows("pegs", "30");

    await click("#puzzles");
    await click("#puzzle-tiles button:last-child");
    await shows("board-name", "Expert puzzle 1");
    await page.goto(`${server.address}#play?board=square~c1~110~x`);
    await shows("pegs", "2");
    await click("[data-hole=a1]");
    await click("[data-hole=c1]");
    await page.waitForSelector("#board.won .confetti");

    await click("#evolve-tab");
    await shows("generation", "Generation 0");
    await click("#evolve-end");
    await shows("evolve-message", "Solved in generation 20,");

    await page.goto(`${server.address}#compare?board=english&board=cross&runs=10&started=yes`);
    await shows("findings", "english (d4 empty, goal d4) is the harder problem");
    assert.deepEqual(faults, []);
  });

test("Firefox prints a long game, page by page", { timeout: 120_000 }, async (context) => {
  const folder = scratch(context);
  const { moves } = peglab("solve", "star121", "--size", "64", "--out", folder);
  for (const [file, format] of [
    ["moves.svg", "A4"],
    ["moves.html", "A4"],
    ["moves.html", "Letter"],
  ]) {
    // Firefox now and then never answers a third request to print in one tab.
    const page = await firefox.newPage();
    await page.goto(pathToFileURL(join(folder, file)).href);
    const input = await page.pdf({ format });
    await page.close();
    const pages = execFileSync("pdftotext", ["-bbox", "-", "-"], { input })
      .toString()
      .split("<page")
      .slice(1);
    // How far down each page its moves' numbers stand.
    const heights = pages.map((text) =>
      [...text.matchAll(/yMin="([^"]+)"[^>]*>\d+\.</g)].map((found) => Number(found[1])),
    );
    assert.equal(heights.flat().length, moves, file);
    const firsts = heights.slice(1).map((all) => Math.min(...all));
    assert.ok(
      firsts.length > 4 && Math.max(...firsts) - Math.min(...firsts) < 5,
      `${file}: ${firsts}`,
    );
  }
});

test("both browsers print twelve puzzles on one page", { timeout: 120_000 }, async (context) => {
  const [folder, chromium] = [scratch(context), await launchChromium()];
  context.after(() => chromium.close());
  peglab("puzzles", "english", "--level", "expert", "--seed", "1", "--out", folder);
  for (const browser of [firefox, chromium])
    for (const format of ["A4", "Letter"])
      for (const [file, most] of [
        ["puzzles.html", 1],
        ["answers.html", 2],
      ]) {
        const page = await browser.newPage();
        await page.goto(pathToFileURL(join(folder, file)).href);
        const input = await page.pdf({ format });
        await page.close();
        const text = String(execFileSync("pdftotext", ["-", "-"], { input }));
        assert.equal(text.split("\f").length - 1, most, `${file} on ${format}`);
        assert.match(text, /\b12\b/);
      }
});
