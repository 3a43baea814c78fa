import assert from "node:assert/strict";
import {
  choose,
  chosenBoard,
  click,
  download,
  followHints,
  gameLink,
  hole,
  peglab,
  shows,
  written,
} from "./harness.js";
import { scenario } from "./scenario.js";

const DEAD_END = "d2-d4 d5-d3 b4-d4 e4-c4 g4-e4 d7-d5";
const SHORTEST_LOSS = "d2-d4 d5-d3 b4-d4 d3-d5";
scenario(
  "the triangle is won by clicks, and the best score outlives the page",
  {},
  async (page) => {
    await choose(page, "Triangle");
    await shows(page, "pegs", 14);
    await click(page, written(peglab("solve", "triangle").jumps));
    await shows(page, "rating", "Genius");
    assert.equal((await download(page, "download")).bytes.subarray(0, 6).toString(), "GIF89a");
    await page.click("#restart");
    await click(page, "a3-a1");
    await shows(page, "pegs", 13);
    await page.reload();
    await shows(page, "best", "Won");
    await shows(page, "pegs", 13);
  },
);

scenario("following hints wins english", {}, async (page) => {
  await click(page, "d2-d4 f3-d3");
  await shows(page, "pegs", 30);
  for (const hint of await followHints(page)) assert.match(hint, /in the ring\. Jump/);
  await shows(page, "rating", "Genius");
  await shows(page, "message", /in \d+ moves\. The fewest possible is 18\./);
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
  await shows(page, "best", "26 pegs");
});

scenario(
  "a hint tells another hole from the ring",
  { at: "#play?board=square~b1~0110~row" },
  async (page) => {
    await page.click("#hint");
    await shows(page, "message", /cannot be won.*One peg on another hole/);
    await click(page, "b1-d1");
    await shows(page, "rating", "Expert");
  },
);

scenario(
  "the keyboard plays",
  { at: "#play?board=triangle", options: { reducedMotion: "reduce" } },
  async (page) => {
    // A panel that has just appeared ignores taps for a moment, and an animation times that.
    await page.waitForFunction(() => !document.querySelector("#playing").getAnimations().length);
    await hole(page, "a1").focus();
    for (const key of ["ArrowDown", "ArrowDown", "Enter", "ArrowUp", "ArrowUp"])
      await page.keyboard.press(key);
    await page.getByRole("button", { name: "1, empty, goal, can land here" }).waitFor();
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
    for (const view of ["Evolve", "Compare", "How to play", "Play"]) {
      await page.getByRole("link", { name: view, exact: true }).tap();
      await page.getByRole("region", { name: view, exact: true }).waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  },
);

scenario(
  "the coach marks jumps, and a game that was shown earns no score",
  { at: "#play?board=cross" },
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
    await shows(page, "score-note", /not your own, so this game earns no best score/);
  },
);

scenario("hints lead to a pattern", { at: "#play?board=french-pair" }, async (page) => {
  await shows(page, "message", /a peg in each ring/);
  assert.equal(await page.locator('.hole[aria-label*="goal"]').count(), 2);
  await click(page, written(peglab("solve", "french-pair").jumps.slice(0, 24)));
  await shows(page, "pegs", 12);
  for (const hint of await followHints(page)) assert.match(hint, /in the rings\. Jump/);
  await shows(page, "rating", "Genius");
  await shows(page, "best", "Won");
});

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const places = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("#playing button:not([hidden])")].map((button) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      return [x, y + scrollY, width, height];
    }),
  );

scenario("two taps on one spot press one button twice", { options: PHONE }, async (page) => {
  await shows(page, "pegs", 32);
  const first = await places(page);
  async function tapTwice(id, between) {
    const { x, y, width, height } = await page.locator(`#${id}`).boundingBox();
    assert.ok(y + height <= 740, `${id} is on the screen`);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await between();
    assert.deepEqual(await places(page), first);
    await page.touchscreen.tap(x + width / 2, y + height / 2);
  }
  await click(page, DEAD_END);
  await shows(page, "rating", "Keep practicing");
  await tapTwice("undo", () => shows(page, "pegs", 27));
  await shows(page, "pegs", 28);
  await tapTwice("redo", () => shows(page, "pegs", 27));
  await shows(page, "pegs", 26);
  await tapTwice("rewind", () => shows(page, "message", /Back 1 jump/));
  await tapTwice("show", () => shows(page, "show", "Pause"));
  await shows(page, "show", "Go on");
  assert.ok(Number(await page.textContent("#pegs")) <= 27);
  await page.check("#coach");
  await page.locator(".badge").first().waitFor();
  assert.deepEqual(await places(page), first);
});

scenario(
  "a start that cannot be won says so, with the reason and the best finish",
  { at: "#play?board=french-center" },
  async (page) => {
    await page.click("#hint");
    await shows(page, "message", /This start cannot be won.*best finish leaves 2 pegs\. Jump/);
    await page.click("#why");
    await shows(page, "reason", /12 on red, 12 on green and 12 on blue/);
    for (const letter of "RGB")
      assert.equal(await page.locator("#proof-board .on-peg b", { hasText: letter }).count(), 12);
    await page.keyboard.press("Escape");
    await page.click("#show-step");
    await shows(page, "pegs", 35);
    assert.equal(await page.getAttribute("#rewind", "aria-disabled"), "true");
  },
);

scenario(
  "a lost position gets its best finish, as a list of jumps",
  { at: gameLink("triangle", "a3-a1 c3-a3 b5-b3 a4-a2 d4-b4 b3-b5") },
  async (page) => {
    await page.click("#list summary");
    await shows(page, "jumps-note", /do not win/);
    assert.equal(await page.getAttribute("#rewind", "aria-disabled"), "false");
    await shows(page, "message", /no longer possible from here\. The best finish leaves 7 pegs/);
    await page.locator("#jumps li").nth(6).waitFor();
    assert.equal(await page.locator("#jumps li").count(), 7);
    assert.equal(await page.locator("#jumps li").first().textContent(), "4 over 2 to 1");
  },
);

scenario(
  "going back says that the ring is lost, and then goes back to that",
  { at: gameLink("triangle", "a3-a1 c3-a3 b5-b3 a4-a2 d4-b4 b3-b5 a1-a3") },
  async (page) => {
    await page.click("#rewind");
    await shows(page, "message", /The ring was lost earlier/);
    await shows(page, "rewind", /where the ring was possible/);
    await page.click("#rewind");
    await shows(page, "message", /last position where the ring was possible/);
    await page.click("#hint");
    await shows(page, "message", /finish in the ring\. Jump \d+ \w+ to \d+\./);
    assert.equal(await page.locator("#board .label").last().textContent(), "15");
  },
);

scenario("the keyboard keeps its place, and no key is dropped", {}, async (page) => {
  await shows(page, "pegs", 32);
  await page.press("#boards", "Enter");
  for (const key of [...Array(5).fill("Tab"), "Enter"]) await page.keyboard.press(key);
  await shows(page, "pegs", 16);
  assert.equal(await chosenBoard(page), "Pyramid");
  assert.equal(await page.evaluate(() => document.activeElement.id), "boards");
  await click(page, written(peglab("solve", "pyramid").jumps.slice(0, 2)));
  await page.focus("#hint");
  await page.keyboard.press("u");
  await shows(page, "pegs", 15);
  await page.press("#restart", "Enter");
  await shows(page, "pegs", 16);
  assert.equal(await page.evaluate(() => document.activeElement.id), "restart");
  await page.press("#setup", "Enter");
  await shows(page, "message", /Click holes/);
  assert.equal(await page.evaluate(() => document.activeElement.className), "hole");
  await page.keyboard.press("Escape");
  await shows(page, "message", /Jump a peg/);
});

scenario("Escape cancels a drag", {}, async (page) => {
  await hole(page, "d2").hover();
  await page.mouse.down();
  await hole(page, "d4").hover();
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await click(page, "b4-d4");
  await shows(page, "last-jump", /^b4 to d4\. 31 pegs/);
});

scenario("Show me pauses behind another view", {}, async (page) => {
  await page.click("#show");
  await shows(page, "pegs", 31);
  await page.click("#about-tab");
  await page.locator("#show", { hasText: "Go on" }).waitFor({ state: "attached" });
});

scenario("a double click saves one GIF", { at: gameLink("english", DEAD_END) }, async (page) => {
  const saved = [];
  page.on("download", (file) => saved.push(file.suggestedFilename()));
  await Promise.all([page.waitForEvent("download"), page.dblclick("#download")]);
  await page.locator('#download[aria-busy="false"]').waitFor();
  assert.deepEqual(saved, ["english.gif"]);
});

scenario(
  "a phone on its side shows the whole board",
  { options: { viewport: { width: 740, height: 360 } } },
  async (page) => {
    await shows(page, "pegs", 32);
    const { y, height } = await page.locator("#board").boundingBox();
    assert.ok(y >= 0 && y + height <= 360 && height > 280);
  },
);

scenario(
  "a start with too few pegs for its pattern says so",
  { at: "#play?board=english&setup=c3,d3,e3,d4&goal=c5,d5,e5,d6" },
  async (page) => {
    await page.click("#setup-done");
    await shows(page, "message", /too few pegs for that pattern/);
  },
);

scenario(
  "where the start cannot be won, the best finish follows the game, and Go back finds it",
  { at: "#play?board=english&setup=c1,d1,c3,d3,e3,f3,g3,d4,a5,d5,e5" },
  async (page) => {
    await page.click("#setup-done");
    await shows(page, "message", /best finish leaves 4 pegs/);
    await click(page, "d4-d6");
    await shows(page, "message", /best finish leaves 7 pegs/);
    await page.click("#rewind");
    await shows(page, "message", /Back 1 jump, to the last position where the best finish was/);
    await shows(page, "pegs", 11);
  },
);

scenario("coordinates show for a hint, for the list and on request", {}, async (page) => {
  const label = page.locator("#board .label").first();
  await shows(page, "pegs", 32);
  assert.ok(await label.isHidden());
  await page.click("#hint");
  await label.waitFor();
  await click(page, "d2-d4");
  await label.waitFor({ state: "hidden" });
  await page.check("#labels");
  await page.reload();
  await label.waitFor();
  await page.uncheck("#labels");
  await label.waitFor({ state: "hidden" });
  await page.click("#list summary");
  await label.waitFor();
});

scenario(
  "no button moves while the list is open, or a set-up begins",
  { options: PHONE },
  async (page) => {
    await click(page, DEAD_END);
    await shows(page, "pegs", 26);
    await page.click("#list summary");
    const height = () => page.evaluate(() => document.documentElement.scrollHeight);
    const first = await height();
    for (let pegs = 27; pegs <= 30; pegs++) {
      await page.keyboard.press("u");
      await shows(page, "pegs", pegs);
      assert.equal(await height(), first);
      await shows(page, "jumps-note", /^These/);
      assert.equal(await height(), first);
    }
    await page.click("#setup");
    await shows(page, "message", /Click holes/);
    assert.equal(await height(), first);
  },
);

scenario("a double click in a dialog presses no peg behind it", {}, async (page) => {
  await page.click("#boards");
  const box = await hole(page, "b4").boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.click(x, y);
  await page.locator("#picker").waitFor({ state: "hidden" });
  await page.locator('#board[aria-busy="false"]').waitFor();
  const behind = await page.evaluate((at) => document.elementFromPoint(...at).className, [x, y]);
  assert.match(behind, /hole/);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  // This waits its turn behind any press.
  await page.click("#share");
  await page.locator("#share-link").waitFor();
  assert.match(await page.textContent("#message"), /^Jump a peg/);
});

scenario("large text never scrolls sideways", { options: PHONE }, async (page) => {
  await page.evaluate(
    () => (document.documentElement.style.fontSize = document.body.style.fontSize = "32px"),
  );
  for (const view of ["about", "explain", "play"]) {
    await page.click(`#${view}-tab`);
    await page
      .locator(view === "explain" ? "#explain-survivors li" : `#${view}-view`)
      .first()
      .waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
  }
  await page.click("#boards");
  assert.ok(await page.locator("#picker").evaluate((box) => box.scrollWidth <= box.clientWidth));
});
