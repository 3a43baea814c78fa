// What only the static build has: its files, its 32-bit core, and other people's pages.

import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  addScriptFinder,
  click,
  host,
  inProject,
  peglab,
  scratch,
  shows,
  site,
} from "./harness.js";
import { browser, inFreshProfile } from "./scenario.js";

async function hosted(context) {
  const server = await host();
  context.after(server.stop);
  return server.address;
}

test("the site is at most 1.6 MB compressed", () => {
  const files = readdirSync(site, { recursive: true, withFileTypes: true });
  const sizes = files
    .filter((file) => file.isFile())
    .map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 1_600_000, `${total} bytes`);
});

test("the build spares a file that it did not write", (context) => {
  const folder = scratch(context);
  writeFileSync(join(folder, "index.html"), "mine");
  const { status, stderr } = spawnSync(inProject("scripts/build-site"), [folder]);
  assert.equal(status, 2);
  assert.match(String(stderr), /index\.html is not as peglab wrote it/);
  assert.deepEqual(readdirSync(folder), ["index.html"]);
  assert.equal(readFileSync(join(folder, "index.html"), "utf8"), "mine");
});

/** FNV-1a, as in the suite's test of the same table. */
function digest(text) {
  const step = (hash, byte) => BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return [...Buffer.from(text)].reduce(step, 0xcbf29ce484222325n).toString(16).padStart(16, "0");
}

/** Rust rounds an exact tie to the even digit, and JavaScript upward. */
function threeDecimals(number) {
  const isTie = Number.isInteger(number * 16) && !Number.isInteger(number * 8);
  return (isTie ? (2 * Math.round(number * 500)) / 1000 : number).toFixed(3);
}

test("pinned seeds keep their runs in WebAssembly", { timeout: 300_000 }, async (context) => {
  const page = await inFreshProfile(await hosted(context), context);
  await addScriptFinder(page);
  const table = readFileSync(inProject("tests/fixtures/pinned-runs.tsv"), "utf8");
  const rows = table.split("\n").filter((row) => row && !row.startsWith("#"));
  assert.ok(rows.length > 40);
  const out = ["--size", "64", "--out", scratch(context)];
  for (const [words, ...pinned] of rows.map((row) => row.split("\t"))) {
    // The command only turns its flags into a request. What must come of that is in the table.
    const { problem, settings, seed_text: seed } = peglab("evolve", ...words.split(" "), ...out);
    const { history, record } = await page.evaluate(
      async (run) => {
        const [api, history] = [await window.script("api.js"), []];
        for (;;) {
          const range = { from: (history.at(-1)?.number ?? -1) + 1, to: 1_000_000 };
          const { history: more, record } = await api.generation({ ...run, ...range });
          history.push(...more);
          if (record) return { history, record };
        }
      },
      { problem, settings, seed },
    );
    // A rival's history has no column of generations.
    const columns = (all) => `${all.slice(record.generation === null ? 1 : 0)}\n`;
    const lines = history.map(({ number, evaluations, best, mean, worst }) =>
      columns([number, evaluations, best, threeDecimals(mean), worst]),
    );
    const found = [
      String(record.generation),
      digest(record.jumps.map(({ from, to }) => from + to).join("")),
      digest(columns(["generation", "evaluations", "best", "mean", "worst"]) + lines.join("")),
    ];
    assert.deepEqual(found, pinned, words);
  }
});

test("pinned seeds keep their puzzles in WebAssembly", async (context) => {
  const page = await inFreshProfile(await hosted(context), context);
  await addScriptFinder(page);
  for (const board of ["english", "triangle21", "square81"])
    for (const level of ["easy", "medium", "hard", "expert"]) {
      const flags = ["--level", level, "--seed", "5", "--count", "1", "--out", scratch(context)];
      const made = peglab("puzzles", board, ...flags);
      const { problem } = await page.evaluate(
        async (asked) => (await window.script("api.js")).puzzle(asked),
        { problem: made.board, level, seed: "5" },
      );
      assert.deepEqual(problem.rows, made.puzzles[0].problem.rows, `${board} ${level}`);
    }
});

test("all but the page and its notices lies in a folder that is named after its content", () => {
  const [ledger, page, notices, folder, ...others] = readdirSync(site).sort();
  assert.deepEqual(
    [ledger, page, notices, others],
    [".peglab-site", "index.html", "notices.txt", []],
  );
  const sums = execSync("find . -type f | LC_ALL=C sort | xargs cksum", {
    cwd: join(site, folder),
  });
  assert.ok(String(sums).includes("./peglab.wasm"));
  assert.equal(folder, `peglab-${String(execSync("cksum", { input: sums })).split(" ")[0]}`);
  const links = readFileSync(join(site, page), "utf8").matchAll(/(?:src|href)="([^#"]+)"/g);
  const outside = [...links]
    .map(([, path]) => path)
    .filter((path) => !path.startsWith(`${folder}/`));
  assert.deepEqual(outside, [notices]);
});

test("the site has the licenses of what it holds", async (context) => {
  const page = await inFreshProfile(`${await hosted(context)}#about`, context);
  await page.getByRole("link", { name: "Read their licenses" }).waitFor();
  const notices = readFileSync(join(site, "notices.txt"), "utf8");
  for (const part of [
    /= serde \d/,
    /= rayon \d/,
    /= encoding_rs \d/,
    /WHATWG/,
    /Bitstream/,
    /Apache License/,
  ])
    assert.match(notices, part);
});

test("an embedded run leaves its host's page where it is", async (context) => {
  const address = await hosted(context);
  const page = await inFreshProfile(new URL("/frame", address).href, context);
  await page.evaluate((src) => {
    document.body.style.padding = "0 0 3000px";
    Object.assign(document.querySelector("iframe"), { src, height: 2000, width: 360 });
  }, `${address}#evolve?board=triangle&seed=7`);
  const frame = page.frameLocator("iframe");
  await shows(frame, "generation", /Generation 0/);
  await frame.locator("#evolve-end").dispatchEvent("click");
  await shows(frame, "evolve-message", /^Solved/);
  // The page waits out a double click before it scrolls.
  await page.waitForTimeout(1000);
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("the site works in a frame of another site", async (context) => {
  const outer = new URL("/frame", await hosted(context));
  outer.hostname = "localhost";
  const page = (await inFreshProfile(outer.href, context)).frameLocator("iframe");
  await click(page, "d2-d4");
  await shows(page, "pegs", 31);
  await page.locator("#hint").click();
  await shows(page, "message", /You can still finish/);
  await page.locator("#evolve-tab").click();
  await page.locator("#evolve-end").click();
  await shows(page, "evolve-message", /^Solved in generation 20,/);
});

test("a site that lacks a script says so, and does not reload for ever", async (context) => {
  const [page, address] = [await browser.newPage(), await hosted(context)];
  context.after(() => page.close());
  let loads = 0;
  page.on("load", () => loads++);
  await page.route("**/lab/evolve.js", (route) => route.fulfill({ status: 404 }));
  await page.goto(`${address}#evolve`);
  await shows(page, "trouble", /evolve\.js/);
  await page.click("#play-tab");
  await shows(page, "pegs", 32);
  assert.equal(loads, 1);
});

test("a site that lacks its core says so", async (context) => {
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.route("**/peglab.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(await hosted(context));
  await shows(page, "trouble", /lacks its file/);
});
