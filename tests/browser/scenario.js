// Runs a test in Chromium on both builds of the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { host, launchChromium, serve } from "./harness.js";

export const browser = await launchChromium();
after(() => browser.close());

/**
 * A test with a host and a profile of its own. It fails if a page throws or leaves its host.
 * It starts `at` an address. With `words` for `peglab play`, it is for the server alone.
 */
export function scenario(name, { at = "", words, options, before }, body) {
  const builds = words ? { server: () => serve(words) } : { server: serve, static: host };
  for (const [build, start] of Object.entries(builds))
    test(`${name} (${build})`, { timeout: 120_000 }, async (context) => {
      const [server, profile, faults] = [await start(), await browser.newContext(options), []];
      context.after(() => profile.close().then(server.stop));
      profile.setDefaultTimeout(20_000);
      profile.on("weberror", (error) => faults.push(error.error().message));
      const { origin } = new URL(server.address);
      profile.on(
        "request",
        (request) => request.url().includes(origin) || faults.push(request.url()),
      );
      const page = await profile.newPage();
      await before?.(page);
      await page.goto(server.address + at);
      await page.waitForSelector("main > section:visible");
      await body(page, server, context);
      assert.deepEqual(faults, []);
    });
}

/** The same address in a browser that has never seen the page. */
export async function inFreshProfile(address, context) {
  const profile = await browser.newContext();
  context.after(() => profile.close());
  const page = await profile.newPage();
  await page.goto(address);
  return page;
}
