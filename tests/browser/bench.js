// The figures of the static page in `docs/performance.md`: `npm run bench`, with PEGLAB a release build.

import { addScriptFinder, host, launchChromium, serve } from "./harness.js";

const ROUNDS = 5;
const [browser, site, server] = await Promise.all([launchChromium(), host(), serve()]);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function loadTime(bytesPerSecond) {
  const page = await browser.newPage();
  const conditions = { offline: false, latency: 20, uploadThroughput: -1 };
  const session = await page.context().newCDPSession(page);
  if (bytesPerSecond) {
    const limited = { ...conditions, downloadThroughput: bytesPerSecond };
    await session.send("Network.emulateNetworkConditions", limited);
  }
  await page.addInitScript(() => {
    const look = () => document.querySelector(".movable") && (window.ready ??= performance.now());
    new MutationObserver(look).observe(document, { subtree: true, childList: true });
  });
  // The new tab's process has started by then, and is not polled while it loads.
  await page.waitForTimeout(500);
  await page.goto(site.address, { waitUntil: "commit" });
  await page.waitForTimeout(2500);
  return page.evaluate(() => window.ready).finally(() => page.close());
}

/** Runs in the page, and in Node against the server. It gives the milliseconds that a task took. */
async function task({ route, board, settings, seeds }, ask) {
  const { send } = ask ? {} : await window.script("shell.js");
  ask ??= async (route, body) => (await send(route, body)).json();
  const problem = (await ask("boards")).boards.find(({ name }) => name === board);
  // The games are the same on both sides: each takes a legal jump by a fixed rule.
  const games = [];
  for (let seed = 1; route === "hint" && seed <= seeds; seed++)
    for (let jumps = []; ;) {
      const { legal } = await ask("game", { problem, jumps });
      if (legal.length === 0) break;
      games.push({ problem, jumps });
      jumps = [...jumps, legal[(seed * 7 + jumps.length * seed) % legal.length]];
    }
  if (route === "hint") await ask("map", { problem });

  const began = performance.now();
  for (const game of games) await ask("hint", game);
  for (let done = 0; route === "compare" && done < seeds;)
    ({ done } = await ask(route, { problems: [problem], settings, seed: "1", runs: seeds, done }));
  for (let seed = 1, from = 0; route === "generation" && seed <= seeds;) {
    const answer = await ask(route, { problem, settings, seed: `${seed}`, from, to: 10_000 });
    [seed, from] = answer.record ? [seed + 1, 0] : [seed, from + answer.history.length];
  }
  return performance.now() - began;
}

async function askServer(route, body) {
  const headers = { "content-type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  return (await fetch(`${server.address}api/${route}`, request)).json();
}

for (const megabits of [0, 50]) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await loadTime(megabits * 125_000));
  console.log(
    `playable, ${megabits ? `at ${megabits} Mbit/s` : "locally"}: ${median(times).toFixed(0)} ms`,
  );
}

const page = await browser.newPage();
await page.addInitScript(() => {
  Object.assign(window, { mostMemory: 0, longestTask: 0 });
  window.Worker = class extends Worker {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => {
        window.mostMemory = Math.max(window.mostMemory, data.memory);
      });
    }
  };
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries())
      window.longestTask = Math.max(window.longestTask, duration);
  }).observe({ type: "longtask" });
});
await page.goto(`${site.address}#about`);
await addScriptFinder(page);
for (const work of [
  { route: "hint", board: "english", seeds: 10 },
  { route: "hint", board: "european", seeds: 2 },
  { route: "generation", board: "english", seeds: 40 },
  { route: "generation", board: "wiegleb", seeds: 20 },
  { route: "generation", board: "square81", seeds: 20, settings: { strategy: "guided" } },
  { route: "generation", board: "english", seeds: 20, settings: { strategy: "textbook" } },
  { route: "compare", board: "english", seeds: 300 },
  { route: "compare", board: "square81", seeds: 10 },
]) {
  const [native, wasm] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    native.push(await task(work, askServer));
    wasm.push(await page.evaluate(task, work));
  }
  const ratio = (median(wasm) / median(native)).toFixed(2);
  const memory = (await page.evaluate(() => window.mostMemory)) >> 20;
  console.log(
    `${JSON.stringify(work)}: ${median(wasm).toFixed(0)} ms, ${ratio} times the server's; largest worker so far ${memory} MiB`,
  );
}

await page.goto(`${site.address}#evolve?board=square81`);
await page.click("#evolve-end");
await page.locator('#lineage[aria-disabled="false"]').waitFor();
console.log(
  `longest task of over 50 ms on the page's thread: ${await page.evaluate(() => window.longestTask)} ms`,
);
await Promise.all([browser.close(), site.stop(), server.stop()]);
