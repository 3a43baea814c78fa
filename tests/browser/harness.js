// Starts the real binary and a real headless Chromium, and works the page as a player would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const binary =
  process.env.PEGLAB ?? fileURLToPath(new URL("../../target/debug/peglab", import.meta.url));
const programs = process.env.PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
);
const executablePath = process.env.CHROMIUM ?? programs.find(existsSync);
assert.ok(executablePath, "install Chromium, or name it in CHROMIUM");
export const browser = await chromium.launch({
  executablePath,
  args: ["--disable-background-networking"],
});
after(() => browser.close());

export const peglab = (...words) =>
  JSON.parse(execFileSync(binary, [...words, "--json"], { stdio: "pipe" }));

export async function serve(words = [], port = "0") {
  const server = spawn(binary, ["play", "--no-open", "--port", port, ...words], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [address] = await once(createInterface(server.stdout), "line");
  const stop = async () =>
    server.exitCode === null && server.signalCode === null && server.kill() && once(server, "exit");
  return { address, stop };
}

/** A test with a server and a browser profile of its own. It fails if the page throws or leaves its server. */
export function scenario(name, { words, options, before }, body) {
  test(name, { timeout: 120_000 }, async (context) => {
    const [server, profile] = [await serve(words), await browser.newContext(options)];
    context.after(() => Promise.all([server.stop(), profile.close()]));
    const [page, faults] = [await profile.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().includes(server.address) || faults.push(request.url()),
    );
    await before?.(page);
    await page.goto(server.address);
    await page.waitForSelector(".hole");
    await body(page, server, context);
    assert.deepEqual(faults, []);
  });
}

export const hole = (page, name) => page.locator(`[data-hole="${name}"]`);

export const shows = (page, id, text) =>
  page
    .locator(`#${id}`, { hasText: text instanceof RegExp ? text : new RegExp(`^${text}$`) })
    .waitFor();

/** Plays jumps such as "d2-d4 f3-d3" by clicks. */
export async function click(page, jumps) {
  for (const name of jumps.split(/[ -]/)) await hole(page, name).click();
}

export async function downloaded(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#${id}`)]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}
