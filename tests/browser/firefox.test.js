// A short pass through each view in Firefox, on both builds.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { host, launchFirefox, serve } from "./harness.js";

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

    await click("#evolve-tab");
    await shows("generation", "Generation 0");
    await click("#evolve-end");
    await shows("evolve-message", "Solved in generation 20,");

    await page.goto(`${server.address}#compare?board=english&board=cross&runs=10&started=yes`);
    await shows("findings", "english is the harder board");
    assert.deepEqual(faults, []);
  });
