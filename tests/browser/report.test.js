// A comparison's report.html, opened as a file at the widths of a phone, a laptop and a desk.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { peglab } from "./harness.js";
import { browser } from "./scenario.js";

const folder = mkdtempSync(join(tmpdir(), "peglab-"));
after(() => rmSync(folder, { recursive: true }));
const markup = "<img src=x onerror=alert(1)>";

function report(name, line) {
  peglab(
    ...line.split(" ").map((word) => word.replace("@", folder + "/")),
    "--out",
    join(folder, name),
  );
  return pathToFileURL(join(folder, name, "report.html")).href;
}

writeFileSync(
  join(folder, "theirs.csv"),
  `board,strategy,seed,outcome,generations,evaluations
arrow,${markup},18446744073709551615,solved,3,900
${"b".repeat(200)},${"s".repeat(200)},1,solved,4000000000,900000000000
${"b".repeat(200)},${"s".repeat(200)},2,unknown,4000000000,900000000000`,
);
const reports = {
  boards: report(
    "boards",
    "compare arrow triangle french-center --generations 9 --runs 20 --analyze",
  ),
  sweep: report(
    "sweep",
    "compare arrow --population 20,50,100,1000 --selection top,tournament,roulette --evaluations 3000 --runs 8",
  ),
  outside: report("outside", "report @boards --with @theirs.csv"),
};

async function opened(context, address, options) {
  const page = await browser.newPage(options);
  context.after(() => page.close());
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(address);
  await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
  assert.deepEqual(requests, [address]);
  return page;
}

/** What is shown outside the window, or outside its own cell or drawing. */
function clipped() {
  const escapes = (element, frame) => {
    const [inner, outer] = [element, frame].map((one) => one.getBoundingClientRect());
    return inner.width > 0 && (inner.left < outer.left - 1 || inner.right > outer.right + 1);
  };
  const frames = [
    ["main *", "html"],
    ["td *, th *", "td, th"],
    ["svg text", "svg"],
  ];
  return frames.flatMap(([inner, frame]) =>
    [...document.querySelectorAll(inner)]
      .filter((element) => escapes(element, element.closest(frame)))
      .map((element) => `${element.tagName} ${element.textContent.slice(0, 40)}`),
  );
}

for (const [name, address] of Object.entries(reports)) {
  for (const width of [360, 1100, 1920]) {
    test(`nothing of the ${name} report is clipped at ${width} px`, async (context) => {
      const page = await opened(context, address, { viewport: { width, height: 800 } });
      assert.deepEqual(await page.evaluate(clipped), []);
      const scales = await page.$$eval("svg:visible", (plots) =>
        plots.map((plot) => plot.getBoundingClientRect().width / plot.viewBox.baseVal.width),
      );
      assert.ok(scales.length >= 3 && Math.min(...scales) >= 0.7, `${scales}`);
    });
  }

  test(`the ${name} report fits a printed page, in light colors`, async (context) => {
    // A4 less its margins.
    const page = await opened(context, address, { viewport: { width: 680, height: 1000 } });
    await page.emulateMedia({ media: "print", colorScheme: "dark" });
    assert.deepEqual(await page.evaluate(clipped), []);
    assert.ok(await page.locator("thead").first().isVisible());
    assert.deepEqual(await colors(page), ["rgb(255, 255, 255)", "none"]);
  });
}

const colors = (page) =>
  page.evaluate(() => [
    getComputedStyle(document.body).backgroundColor,
    getComputedStyle(document.querySelector("svg")).filter,
  ]);

test("on a phone each name stands over its figures, and each figure has its label", async (context) => {
  const page = await opened(context, reports.sweep, { viewport: { width: 360, height: 640 } });
  const rows = await page.locator("table").first().locator("tbody tr").all();
  assert.equal(rows.length, 12);
  for (const row of rows) assert.ok((await row.boundingBox()).height < 400);
  const label = (cell) => getComputedStyle(cell, "::before").content;
  assert.equal(await rows[0].locator("td").first().evaluate(label), '"Won"');
});

test("the page and its plots follow dark mode", async (context) => {
  const [paper, filter] = await colors(
    await opened(context, reports.boards, { colorScheme: "dark" }),
  );
  assert.equal(paper, "rgb(20, 20, 20)");
  assert.match(filter, /invert/);
});

test("a name from a file stays text", async (context) => {
  const page = await opened(context, reports.outside);
  assert.equal(await page.locator("img:not(figure img)").count(), 0);
  assert.ok(await page.locator("th", { hasText: markup }).first().isVisible());
});
