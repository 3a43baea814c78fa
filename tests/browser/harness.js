// Starts the real binary, a static host and a real headless browser, and works the page as a player would.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const binary = process.env.PEGLAB ?? inProject("target/debug/peglab");
export const site = process.env.SITE ?? inProject("target/page");

function program(variable, ...names) {
  const all = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const found = process.env[variable] ?? all.find(existsSync);
  assert.ok(found, `install ${names[0]}, or name it in ${variable}`);
  return found;
}

/** The shell comes first: it is Chromium without a window, and takes a third less time. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

export const launchChromium = () =>
  chromium.launch({
    executablePath: program("CHROMIUM", ...CHROMIUMS),
    args: ["--disable-background-networking"],
  });

/** Playwright needs a Firefox of its own making. Puppeteer drives an ordinary one. */
export const launchFirefox = () =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: program("FIREFOX", "firefox", "firefox-esr"),
  });

/** A command's JSON. Its status may say "impossible" or "unknown", but not "error". */
export function peglab(...words) {
  try {
    return JSON.parse(execFileSync(binary, [...words, "--json"], { stdio: "pipe" }));
  } catch (error) {
    if (!error.stdout?.length) throw error;
    return JSON.parse(error.stdout);
  }
}

export function scratch(context) {
  const folder = mkdtempSync(join(tmpdir(), "peglab-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export async function serve(words = [], port = "0") {
  const server = spawn(binary, ["play", "--no-open", "--port", port, ...words], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [address] = await once(createInterface(server.stdout), "line");
  const stop = async () =>
    server.exitCode === null && server.signalCode === null && server.kill() && once(server, "exit");
  return { address, stop };
}

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

const compressed = new Map();

/** A plain host, with the site in a folder, and no media type for WebAssembly. `/frame` embeds it. */
export async function host() {
  assert.ok(existsSync(site), "run `scripts/build-site target/page`, or name a build in SITE");
  const folder = "/a%20course/pegs/";
  const server = createServer(async ({ url }, response) => {
    if (url === "/frame") {
      const frame = `<iframe src="${address}" width="900" height="700"></iframe>`;
      return response.writeHead(200, { "content-type": "text/html" }).end(frame);
    }
    const name = url.slice(folder.length) || "index.html";
    const body = url.startsWith(folder) && (await readFile(join(site, name)).catch(() => null));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    if (!body) return response.writeHead(404).end();
    if (!compressed.has(name)) compressed.set(name, gzipSync(body));
    const headers = { "content-type": type, "content-encoding": "gzip" };
    return response.writeHead(200, headers).end(compressed.get(name));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}${folder}`;
  return { address, stop: () => server.close().closeAllConnections() };
}

export const hole = (page, name) => page.locator(`[data-hole="${name}"]`);

const exactly = (text) => new RegExp(`^${String(text).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}$`);

export const shows = (page, id, text) =>
  page.locator(`#${id}`, { hasText: text instanceof RegExp ? text : exactly(text) }).waitFor();

/** Plays jumps such as "d2-d4 f3-d3" by clicks. */
export async function click(page, jumps) {
  for (const name of jumps.split(/[ -]/)) await hole(page, name).click();
}

export const written = (jumps) => jumps.map(({ from, to }) => `${from}-${to}`).join(" ");

/** The address of a game, such as "d2-d4 f3-d3" on a board. */
export const gameLink = (board, jumps) =>
  `#play?board=${board}&jumps=${jumps.replaceAll(" ", ",")}`;

export async function download(page, id) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(`#${id}`)]);
  const bytes = Buffer.concat(await (await file.createReadStream()).toArray());
  return { name: file.suggestedFilename(), bytes };
}

export const chosenBoard = (page) => page.textContent("#board-name");

/** The picture with some title, while the choice of games is open. */
export const tile = (page, title) =>
  page.locator(".tile", { has: page.locator("b", { hasText: exactly(title) }) });

export async function choose(page, title) {
  await page.click("#boards");
  await tile(page, title).click();
}

/** The titles of all the boards that can be chosen. */
export async function listedBoards(page) {
  await page.click("#boards");
  const titles = await page.locator("#board-tiles b").allTextContents();
  await page.keyboard.press("Escape");
  return titles;
}

/** Plays what the hints say, by clicks, until the game is over. It gives their words. */
export async function followHints(page) {
  const hints = [];
  while ((await page.getAttribute("#hint", "aria-disabled")) !== "true") {
    const pegs = Number(await page.textContent("#pegs"));
    await page.click("#hint");
    await page.locator("#board .arrow").waitFor({ state: "attached" });
    hints.push(await page.textContent("#message"));
    const [, from, to] = hints.at(-1).match(/Jump (\w+) \w+ to (\w+)/);
    for (const label of [from, to]) await page.click(`.hole[aria-label^="${label},"]`);
    await shows(page, "pegs", pegs - 1);
  }
  return hints;
}

/** Gives each page `script(name)`, which imports one of its scripts from wherever the build has them. */
export const addScriptFinder = (page) =>
  page.evaluate(() => {
    const main = document.querySelector("script[src$='main.js']").src;
    window.script = (name) => import(new URL(name, main));
  });
