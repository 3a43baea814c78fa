// Links, and positions copied or pasted as text.

import assert from "node:assert/strict";
import { choose, chosenBoard, click, gameLink, listedBoards, peglab, shows } from "./harness.js";
import { inFreshProfile, scenario } from "./scenario.js";

const MARKUP = "<img src=x onerror=alert(1)> ~&#%";

scenario("a pasted board and its game open in a fresh profile", {}, async (page, _, context) => {
  await page.click("#paste");
  await page.click("#paste-more summary");
  await page.fill("#paste-text", `name: ${MARKUP}\n  .\n X X\nX X X\n`);
  await shows(page, "paste-preview", /lattice: triangular/);
  await page.click("#paste-done");
  await shows(page, "pegs", 5);
  await click(page, "a3-a1");
  await page.click("#share");
  await shows(page, "share-link", /jumps=a3-a1/);
  assert.equal(await page.textContent("#share-link"), page.url());
  const other = await inFreshProfile(page.url(), context);
  await shows(other, "pegs", 4);
  assert.equal(await chosenBoard(other), `${MARKUP}, not saved`);
  assert.equal(await other.locator("main img").count(), 0);
});

scenario("a link leaves a saved game as it was", {}, async (page, server) => {
  await click(page, "d2-d4 f3-d3 e1-e3");
  await shows(page, "pegs", 29);
  const stored = () => page.evaluate(() => localStorage.getItem("peglab"));
  const before = await stored();
  await page.goto(server.address + gameLink("english", "b4-d4"));
  await shows(page, "message", /came from a link/);
  await page.reload();
  await shows(page, "pegs", 31);
  assert.equal(await stored(), before);
  await click(page, "c2-c4");
  await shows(page, "pegs", 30);
  await choose(page, "English");
  await shows(page, "pegs", 29);
  await choose(page, "English, game 2");
  await shows(page, "pegs", 30);
});

scenario(
  "a link to the start of a saved game leaves its jumps to redo",
  {},
  async (page, server) => {
    await choose(page, "Triangle");
    await shows(page, "pegs", 14);
    await click(page, "a3-a1 c3-a3 a4-a2 a1-a3");
    await shows(page, "pegs", 10);
    for (let undone = 0; undone < 3; undone++) await page.click("#undo");
    await shows(page, "pegs", 13);
    const other = await page.context().newPage();
    await other.goto(server.address + gameLink("triangle", "a3-a1"));
    await click(other, "a5-a3");
    await shows(other, "pegs", 12);
    assert.equal(await chosenBoard(other), "Triangle, game 2");
    for (let redone = 0; redone < 3; redone++) await page.click("#redo");
    await shows(page, "pegs", 10);
  },
);

scenario("a damaged link gets a message, and a page that works", {}, async (page, server) => {
  const cases = {
    "#play?board=english&jumps=d2-d4,f3-": /jump 2: it must name two holes/,
    "#play?board=english&jumps=d4-d2": /d4/,
    "#play?board=english&jum": /“jum” means nothing/,
    "#play?board=engl": /no board “engl”/,
    "#play?board=square~any~11/1~x": /row 2/,
    "#play?board=round~any~110~x": /round/,
    [`#play?board=square~any~${Array(17).fill("1".repeat(17)).join("/")}~x`]: /256/,
    "#play?board=english&setup=z9": /no hole “z9”/,
    [`#play?board=${"1".repeat(100_000)}`]: /longer than 40,000/,
    "#evolve?board=english&strategy=%3Cb%3E": /strategy cannot be “<b>”/,
    "#evolve?strategy=classic&crossover=0.5": /only the textbook strategy has crossover/,
    "#evolve?generation=-1": /generation/,
    "#compare?board=english&board=%E0%A4": /no board/,
    "#play?puzzle=silly": /no level “silly”/,
    "#play?board=square~any.fastest~110~x": /objective/,
    "#evolve?board=square~any.most-pegs~110~x": /cannot be combined with the objective/,
    "#nowhere": /no view/,
  };
  for (const [link, cause] of Object.entries(cases)) {
    await page.goto(server.address + link);
    await shows(page, "trouble", cause);
    await page.keyboard.press("Shift");
  }
  await page.goto(`${server.address}#play?board=nothing`);
  await shows(page, "trouble", /no board/);
  await page.goto(`${server.address}#play?board=english`);
  await page.locator("#trouble").waitFor({ state: "hidden" });
  await click(page, "d2-d4");
  await shows(page, "pegs", 31);
});

scenario(
  "a position copied as text or as a command is the same position",
  {
    at: gameLink("english", "d2-d4 f3-d3"),
    options: { permissions: ["clipboard-read", "clipboard-write"] },
  },
  async (page) => {
    await page.click("#share");
    await page.click("#share-more summary");
    await page.click("#share-text + button");
    await page.getByRole("button", { name: "Copied" }).waitFor();
    const text = await page.evaluate(() => navigator.clipboard.readText());
    const run = async (id) => {
      const words = (await page.textContent(id)).match(/"[^"]*"|\S+/g).slice(1);
      return peglab(...words.map((word) => word.replaceAll('"', "")));
    };
    const { problem } = await run("#share-solve");
    assert.deepEqual([problem.rows[2], problem.goal], ["1111001", "d4"]);
    assert.equal((await run("#share-replay")).jumps.length, 2);
    await page.keyboard.press("Escape");
    await page.click("#paste");
    await page.fill("#paste-text", text);
    await page.click("#paste-done");
    await shows(page, "moves", 0);
    assert.ok(page.url().includes(`~d4~${problem.rows.join("/")}~`));
  },
);

scenario("pasted text is read in any form, or refused with the cause", {}, async (page) => {
  await page.click("#paste");
  await page.click("#paste-more summary");
  for (const [text, id, expected] of [
    ["4x3:OPPOPPHPOPPO", "paste-preview", /●/],
    ["Wiegleb", "paste-preview", /name: wiegleb/],
    ["[[1,1,0]]", "paste-preview", /● ● ○/],
    ["no board at all", "paste-fault", /\w/],
    ["1".repeat(60_000), "paste-fault", /at most 50,000 bytes/],
    [JSON.stringify(peglab("solve", "cross")), "paste-preview", /name: cross/],
  ]) {
    await page.fill("#paste-text", text);
    await shows(page, id, expected);
  }
  await page.click("#paste-done");
  await shows(page, "message", /One peg, in the ring.*try it yourself/);
});

scenario("a pasted board with two readings offers both", {}, async (page) => {
  await page.click("#paste");
  await page.fill("#paste-text", "xxo\nxox\nxxo");
  await shows(page, "paste-fault", /2 ways/);
  assert.equal(await page.locator("#paste-readings button").count(), 2);
  await page.getByRole("button", { name: "o is a peg, x is empty" }).click();
  await shows(page, "paste-preview", /○ ○ ●/);
  assert.equal(await page.locator("#paste-readings button").count(), 0);
  await page.click("#paste-done");
  await shows(page, "pegs", 3);
  await page.click("#paste");
  await page.fill("#paste-text", "xoo\nxox\nxxo");
  await shows(page, "paste-fault", /2 ways/);
});

scenario(
  "a linked board stays in the list, and a known one keeps its name",
  { at: "#play?board=square~any~1101/1111~Homework" },
  async (page, server) => {
    await choose(page, "Triangle");
    await shows(page, "pegs", 14);
    await choose(page, "Homework");
    await shows(page, "pegs", 7);
    const rows = peglab("show", "english").problem.rows.join("/");
    await page.goto(`${server.address}#play?board=square~d4~${rows}~Lecture`);
    await shows(page, "pegs", 32);
    assert.equal(await chosenBoard(page), "English");
  },
);

scenario(
  "a bookmark of a board resumes its game",
  { at: "#play?board=cross" },
  async (page, server) => {
    await click(page, "d3-d1");
    await shows(page, "pegs", 5);
    const again = await page.context().newPage();
    await again.goto(`${server.address}#play?board=cross`);
    await shows(again, "pegs", 5);
    await again.click("#restart");
    await click(again, "d3-b3");
    await shows(again, "pegs", 5);
    assert.deepEqual(
      (await listedBoards(again)).filter((title) => title.includes("Cross")),
      ["Cross"],
    );
  },
);

scenario(
  "Share says where its link works, and Paste reads it",
  { at: gameLink("triangle", "a3-a1") },
  async (page) => {
    await page.click("#share");
    await shows(page, "share-local", /only on your own computer/);
    assert.ok(await page.isHidden("#share-solve"));
    const { hash } = new URL(await page.textContent("#share-link"));
    await page.keyboard.press("Escape");
    await choose(page, "Cross");
    await page.click("#paste");
    await page.fill("#paste-text", "https://example.test/#play?board=nothing");
    await shows(page, "paste-fault", /link cannot be played: there is no board/);
    await page.fill("#paste-text", `Look at this: https://example.test/pegs/${hash}\n`);
    await page.locator("#paste-picture svg").waitFor();
    await page.click("#paste-done");
    await shows(page, "pegs", 13);
  },
);
