import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { click, downloaded, hole, peglab, scenario, serve, shows } from "./harness.js";

const TRIANGLE_WIN = peglab("solve", "triangle")
  .jumps.map(({ from, to }) => `${from}-${to}`)
  .join(" ");
const DEAD_END = "d2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5";
const SHORTEST_LOSS = "d2-d4 d5-d3 b4-d4 d3-d5";
const storing = (text) => (page) =>
  page.addInitScript(
    (text) => localStorage.getItem("peglab") ?? localStorage.setItem("peglab", text),
    text,
  );

scenario(
  "the triangle is won by clicks, and the best score outlives the page and the server",
  {},
  async (page, server, context) => {
    await page.selectOption("#boards", { label: "Triangle" });
    await shows(page, "pegs", 14);
    await click(page, TRIANGLE_WIN);
    await shows(page, "rating", "Genius");
    assert.equal((await downloaded(page, "download")).subarray(0, 6).toString(), "GIF89a");
    await page.click("#restart");
    await click(page, "a3-a1");
    await shows(page, "pegs", 13);
    await server.stop();
    await click(page, "c3-a3");
    await shows(page, "trouble", /not answering/);
    context.after((await serve([], new URL(server.address).port)).stop);
    await page.reload();
    await shows(page, "best", 1);
    await shows(page, "pegs", 13);
  },
);

scenario("following hints wins english", {}, async (page) => {
  await click(page, "d2-d4 f3-d3");
  for (let pegs = 30; pegs > 1; pegs--) {
    await shows(page, "pegs", pegs);
    await page.click("#hint");
    await page.locator(".arrow").waitFor({ state: "attached" });
    const [, from, to] = (await page.textContent("#message")).match(
      /in the ring\. Jump (\w+) \w+ to (\w+)/,
    );
    await click(page, `${from}-${to}`);
  }
  await shows(page, "rating", "Genius");
});

scenario("a lost game is named, and the way back leads to the last hope", {}, async (page) => {
  await click(page, SHORTEST_LOSS);
  await shows(page, "pegs", 28);
  await page.click("#hint");
  await shows(page, "message", /no longer possible/);
  await page.click("#rewind");
  await shows(page, "message", /Back 1 jump,/);
  await shows(page, "pegs", 29);
});

scenario("a dead end is rated, and undo and redo go all the way", {}, async (page) => {
  await click(page, DEAD_END);
  await shows(page, "pegs", 26);
  for (let jump = 0; jump < 6; jump++) await page.click("#undo");
  await shows(page, "pegs", 32);
  for (let jump = 0; jump < 6; jump++) await page.click("#redo");
  await shows(page, "moves", 6);
  await shows(page, "rating", "Keep practicing");
  await shows(page, "best", 26);
});

scenario(
  "a hint tells another hole from the ring",
  { words: ["english", "--pegs", "c4,d4", "--goal", "d4"] },
  async (page) => {
    await page.click("#hint");
    await shows(page, "message", /ring is out of reach/);
    await click(page, "c4-e4");
    await shows(page, "rating", "Expert");
  },
);

scenario(
  "the keyboard plays",
  { words: ["triangle"], options: { reducedMotion: "reduce" } },
  async (page) => {
    await hole(page, "a1").focus();
    for (const key of ["ArrowDown", "ArrowDown", "Enter", "ArrowUp", "ArrowUp"])
      await page.keyboard.press(key);
    await page.getByRole("button", { name: "a1, empty, goal, can land here" }).waitFor();
    await page.keyboard.press("Space");
    await shows(page, "pegs", 13);
    assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
    await page.keyboard.press("u");
    await shows(page, "pegs", 14);
  },
);

scenario("a peg is dragged, and an illegal drop is refused", {}, async (page) => {
  await hole(page, "d2").dragTo(hole(page, "e3"));
  await shows(page, "message", /must jump over/);
  await hole(page, "d2").dragTo(hole(page, "d4"));
  await shows(page, "pegs", 31);
});

scenario(
  "a narrow touch screen plays without scrolling sideways",
  { options: { viewport: { width: 360, height: 720 }, hasTouch: true } },
  async (page) => {
    await hole(page, "b4").tap();
    await hole(page, "d4").tap();
    await shows(page, "pegs", 31);
    for (const view of ["Evolve", "How to play", "Play"]) {
      await page.getByRole("link", { name: view, exact: true }).tap();
      await page.getByRole("region", { name: view, exact: true }).waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  },
);

scenario(
  "the coach marks jumps, and a game that was shown earns no score",
  { words: ["cross"] },
  async (page) => {
    assert.equal(await page.locator(".badge").count(), 0);
    await page.check("#coach");
    await page.locator(".badge.goal").first().waitFor();
    await page.locator(".badge.lost").first().waitFor();
    await page.click("#show");
    await page.click("#show");
    await shows(page, "show", "Go on");
    const pegs = Number(await page.textContent("#pegs"));
    await page.click("#show-step");
    await shows(page, "pegs", pegs - 1);
    await page.click("#show");
    await shows(page, "rating", "Genius");
    await shows(page, "best", "–");
  },
);

scenario("a position is set up by clicks and is still there after a reload", {}, async (page) => {
  await page.click("#setup");
  await page.click("#clear");
  await click(page, "d2 d3 e5 e5");
  await page.click("#setup-done");
  await shows(page, "pegs", 2);
  await page.reload();
  await click(page, "d2-d4");
  await shows(page, "rating", "Genius");
});

scenario(
  "a board's name stays text",
  { words: ["110/", "--name", "<img src=x>"] },
  async (page) => {
    assert.equal(await page.locator("#boards option:checked").textContent(), "<img src=x>");
  },
);

scenario(
  "saved data of format 1 opens whole",
  {
    before: storing(
      readFileSync(new URL("../fixtures/format-1/browser.json", import.meta.url), "utf8"),
    ),
  },
  async (page) => {
    await shows(page, "pegs", 12);
    await shows(page, "best", 3);
    assert.ok(await page.isChecked("#coach"));
    await page.click("#redo");
    await shows(page, "pegs", 11);
    await page.selectOption("#boards", { label: "English" });
    await shows(page, "best", 5);
    await page.selectOption("#boards", { label: "Your position" });
    await shows(page, "pegs", 2);
  },
);

const ENGLISH = "square --111--/--111--/1111111/1110111/1111111/--111--/--111-- d4";
const DAMAGE = {
  "cut short": storing('{"format":1,"be'),
  "of the wrong shape": storing(
    '{"format":1,"best":7,"games":[],"current":{"name":"x","lattice":"?","goal":"any","rows":["1"]}}',
  ),
  "an illegal game": storing(
    JSON.stringify({
      format: 1,
      games: { [ENGLISH]: { jumps: [{ from: "a1", to: "a3" }, null], played: 1 } },
    }),
  ),
  unavailable: (page) =>
    page.addInitScript(() =>
      Object.defineProperty(window, "localStorage", {
        get: () => {
          throw new Error("denied");
        },
      }),
    ),
};
for (const [damage, before] of Object.entries(DAMAGE)) {
  scenario(`storage that is ${damage} does no harm`, { before }, async (page) => {
    await click(page, DEAD_END);
    await shows(page, "best", 26);
  });
}

scenario(
  "saved data of a newer format is left alone",
  { before: storing('{"format":2}') },
  async (page) => {
    await shows(page, "message", /newer peglab/);
    await click(page, "d2-d4");
    await shows(page, "pegs", 31);
    assert.equal(await page.evaluate(() => localStorage.getItem("peglab")), '{"format":2}');
  },
);

scenario("hints lead to a pattern", { words: ["french-pair"] }, async (page) => {
  await shows(page, "message", /a peg in each ring/);
  assert.equal(await page.locator('.hole[aria-label*="goal"]').count(), 2);
  await click(
    page,
    peglab("solve", "french-pair")
      .jumps.slice(0, 24)
      .map(({ from, to }) => `${from}-${to}`)
      .join(" "),
  );
  for (let pegs = 12; pegs > 2; pegs--) {
    await shows(page, "pegs", pegs);
    await page.click("#hint");
    await page.locator(".arrow").waitFor({ state: "attached" });
    const [, from, to] = (await page.textContent("#message")).match(
      /in the rings\. Jump (\w+) \w+ to (\w+)/,
    );
    await click(page, `${from}-${to}`);
  }
  await shows(page, "rating", "Genius");
  await shows(page, "best", "✓");
});

scenario("a pattern is set up, missed, and met with a jump left", {}, async (page) => {
  await page.click("#setup");
  await page.click("#clear");
  await click(page, "d4 e4");
  await page.click("#setup-goal");
  await click(page, "d4 d2 d3");
  await page.click("#setup-done");
  await shows(page, "pegs", 3);
  await click(page, "d3-d1");
  await shows(page, "message", /missed, with 2 wrong holes/);
  await page.click("#undo");
  await click(page, "d2-d4");
  await shows(page, "rating", "Genius");
  await click(page, "d4-f4");
  await page.reload();
  await shows(page, "pegs", 2);
});
