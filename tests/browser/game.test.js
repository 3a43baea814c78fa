// Choosing a game, puzzles, wins, and the goals that ask for more than one peg.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  choose,
  click,
  followHints,
  gameLink,
  hole,
  listedBoards,
  peglab,
  scratch,
  shows,
  tile,
  written,
} from "./harness.js";
import { inFreshProfile, scenario } from "./scenario.js";

const puzzle = (context, board, level, seed, ...more) =>
  peglab(
    "puzzles",
    board,
    "--level",
    level,
    "--seed",
    seed,
    "--count",
    "1",
    "--out",
    scratch(context),
    ...more,
  ).puzzles[0];

const isOnTheTable = (page, { problem }) => page.url().includes(`~any~${problem.rows.join("/")}~`);

scenario("a board's picture has its difficulty, and a mark once it is won", {}, async (page) => {
  await page.click("#boards");
  await tile(page, "English").getByRole("img", { name: "Difficulty 4 of 5" }).waitFor();
  await tile(page, "French, from the center").getByText("Cannot be won").waitFor();
  assert.equal(await page.locator(".tile .won").count(), 0);
  await tile(page, "Cross").click();
  await shows(page, "pegs", 6);
  await click(page, written(peglab("solve", "cross").jumps));
  await page.locator(".confetti i").first().waitFor({ state: "attached" });
  await shows(page, "message", "One peg, in the ring, in 5 moves. No game has fewer!");
  await page.locator(".confetti").waitFor({ state: "detached" });
  await page.click("#boards");
  assert.deepEqual(await page.locator(".tile:has(.won) b").allTextContents(), ["Cross"]);
});

scenario(
  "a win glows, but nothing moves, where motion is not wanted",
  { at: "#play?board=square~c1~110~x", options: { reducedMotion: "reduce" } },
  async (page) => {
    await page.evaluate(() => (Element.prototype.animate = () => (window.hasMoved = true)));
    await click(page, "a1-c1");
    await page.locator("#board.won").waitFor();
    await shows(page, "message", /No game has fewer/);
    assert.equal(await page.evaluate(() => window.hasMoved), undefined);
  },
);

scenario(
  "puzzles come in a series, which is the command's",
  { options: { viewport: { width: 360, height: 740 }, hasTouch: true } },
  async (page, _, context) => {
    await page.tap("#puzzles");
    await tile(page, "Hard").tap();
    await shows(page, "board-name", "Hard puzzle 1");
    const first = puzzle(context, "english", "hard", "1");
    assert.ok(isOnTheTable(page, first));
    await click(page, written(first.jumps));
    await shows(page, "message", `One peg in ${first.moves} moves. No game has fewer!`);
    await page.tap("#puzzles");
    await shows(page, "board-name", "Hard puzzle 2");
    const second = puzzle(context, "english", "hard", "2");
    await click(page, written(second.jumps.slice(0, 1)));
    await shows(page, "pegs", second.jumps.length);
    await choose(page, "Cross");
    await shows(page, "pegs", 6);
    await page.reload();
    assert.deepEqual(
      (await listedBoards(page)).filter((title) => /puzzle/.test(title)),
      ["Hard puzzle 2", "Hard puzzle 1"],
    );
    await page.tap("#puzzles");
    assert.match(await tile(page, "Hard").textContent(), /1 puzzle solved/);
    await tile(page, "Hard").tap();
    await shows(page, "board-name", "Hard puzzle 2");
    await shows(page, "pegs", second.jumps.length);
  },
);

scenario(
  "a puzzle that is skipped can be taken up again",
  { at: "#play?board=triangle&puzzle=easy" },
  async (page) => {
    await shows(page, "board-name", "Easy puzzle 1, Triangle");
    await page.click("#puzzles");
    await shows(page, "board-name", /^Easy puzzle [2-9], Triangle$/);
    await page.reload();
    await choose(page, "Easy puzzle 1, Triangle");
    await shows(page, "board-name", "Easy puzzle 1, Triangle");
  },
);

// Both are on January 3, though that is two different days in Greenwich.
for (const [timezoneId, time] of [
  ["Pacific/Auckland", "2027-01-02T12:00Z"],
  ["America/Los_Angeles", "2027-01-04T07:00Z"],
])
  scenario(
    `the puzzle of the day comes from the date in ${timezoneId}`,
    {
      at: "#play?puzzle=daily",
      options: { timezoneId },
      before: (page) => page.clock.setFixedTime(time),
    },
    async (page, _, context) => {
      await shows(page, "board-name", "Puzzle of 2027-01-03");
      assert.ok(isOnTheTable(page, puzzle(context, "english", "expert", "20270103")));
      await page.press("#puzzles", "Enter");
      await shows(page, "board-name", "Expert puzzle 1");
    },
  );

scenario(
  "a level that a board lacks is refused in words",
  { at: "#play?board=square~any~110110~row" },
  async (page) => {
    await page.click("#puzzles");
    await tile(page, "Expert").click();
    await shows(page, "message", /^This board has no expert puzzle.*it has easy/);
    await shows(page, "board-name", "Row");
    await page.goto(`${page.url()}&puzzle=hard`);
    await shows(page, "trouble", /^This board has no hard puzzle/);
  },
);

scenario("a worksheet's link opens its puzzle", {}, async (page, server, context) => {
  const folder = scratch(context);
  const { puzzles } = peglab(
    "puzzles",
    "triangle",
    "--seed",
    "3",
    "--site",
    server.address,
    "--out",
    folder,
  );
  const [, [, link]] = readFileSync(join(folder, "puzzles.html"), "utf8").matchAll(
    /href="([^"]+)"/g,
  );
  await page.goto(link);
  await shows(page, "board-name", "Puzzle 2");
  await click(page, written(puzzles[1].jumps));
  await shows(page, "rating", "Genius");
});

scenario("fool's solitaire is judged by the most pegs", {}, async (page) => {
  await choose(page, "Fool’s solitaire");
  await shows(page, "message", /Get stuck.*best possible is 26 pegs/);
  await click(page, "d2-d4 b3-d3");
  await page.click("#hint");
  await shows(
    page,
    "message",
    /^Finishing with 26 pegs is no longer possible.*best finish has \d+ pegs/,
  );
  const [, best] = (await page.textContent("#message")).match(/has (\d+ pegs)/);
  await followHints(page);
  await shows(page, "message", `Stuck with ${best}. The best possible is 26 pegs.`);
  await shows(page, "best", best);
  await page.click("#rewind");
  await shows(page, "pegs", 31);
  for (const hint of await followHints(page)) assert.match(hint, /still finish with 26 pegs/);
  await shows(page, "best", "Won");
  await page.reload();
  await shows(page, "message", "Stuck with 26 pegs. No game does better!");
  await choose(page, "English");
  await shows(page, "pegs", 32);
  await shows(page, "best", "–");
});

scenario(
  "hints lead to the longest sweep, and the coach knows it",
  {},
  async (page, server, context) => {
    await choose(page, "Short sweep");
    await shows(page, "message", /best possible is a sweep of 4/);
    await page.check("#coach");
    await page.locator(".badge.goal").first().waitFor();
    for (const hint of await followHints(page))
      assert.match(hint, /still finish with a sweep of 4/);
    await shows(page, "message", "One peg with a sweep of 4. No game does better!");
    await shows(page, "best", "Won");
    const plain = peglab("solve", "triangle");
    const board = new URLSearchParams(page.url().split("?")[1]).get("board");
    const other = await inFreshProfile(
      server.address + gameLink(board, written(plain.jumps)),
      context,
    );
    await shows(other, "rating", /^A sweep of [123]$/);
    assert.equal(await other.locator("#board.won").count(), 0);
  },
);

scenario("marked pegs are followed, and must not be jumped", {}, async (page) => {
  await choose(page, "Beasley’s exchange");
  await shows(page, "message", /lettered peg/);
  assert.match(await hole(page, "a4").getAttribute("aria-label"), /marked A, goal, for B/);
  await click(page, "b4-d4 c2-c4 a3-c3 a5-a3");
  await shows(page, "message", /has been jumped/);
  await page.click("#rewind");
  await shows(page, "message", /^Back \d jumps?, to the last position where the goal/);
  await page.click("#restart");
  await shows(page, "pegs", 36);
  await followHints(page);
  await shows(page, "message", /Each marked peg is home/);
  assert.match(await hole(page, "a4").getAttribute("aria-label"), /marked B, goal, for B/);
});

scenario("a set-up can be played for an objective, and is kept apart", {}, async (page) => {
  for (const objective of ["", "longest-sweep"]) {
    await page.click("#setup");
    await page.click("#clear");
    await click(page, "d2 d3 e4");
    await page.selectOption("#setup-objective", objective);
    await page.click("#setup-done");
    await shows(page, "pegs", 3);
  }
  await page.reload();
  await shows(page, "board-name", "Your position 2");
  await shows(page, "message", /cannot be won/);
  assert.match(page.url(), /~d4\.longest-sweep~/);
});
