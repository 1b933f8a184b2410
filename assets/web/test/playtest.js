// Plays a site in Chromium, served on the loopback address. SWIMLAB names the program, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const SCENE = `format = 2
water.sea = { kind = "ocean" }
character.position = [0, -1.3, 0]
props.crate.position = [3, 1, 4]
tunings = { slow.character.swim.max_speed = 1, fast.character.swim.max_speed = 4 }
playtest = { tunings = ["slow", "fast"], questions = ["fun"] }
timeline = [{ at = 0, move = [0.3, 1] }]
`;
const FLAGS = "--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "swimlab-"));
const inFolder = (name) => path.join(folder, name);
const swimlab = (...words) => execFileSync(process.env.SWIMLAB, words, { cwd: folder, encoding: "utf8" });
const server = http.createServer((request, response) => {
  const file = inFolder(path.basename(new URL(request.url, "http://127.0.0.1").pathname));
  if (!fs.existsSync(file)) return response.writeHead(404).end();
  response.setHeader("Content-Type", { ".html": "text/html", ".js": "text/javascript" }[path.extname(file)] ?? "");
  response.end(fs.readFileSync(file));
});
let browser;

before(async () => {
  fs.writeFileSync(inFolder("scene.toml"), SCENE);
  swimlab("pack", "scene.toml", "--web", "--out", "site.zip");
  execFileSync("python3", ["-m", "zipfile", "-e", "site.zip", "."], { cwd: folder });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const args = [...FLAGS.split(" "), "--enable-unsafe-swiftshader"];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
});

after(async () => {
  await browser?.close();
  server.close();
  fs.rmSync(folder, { recursive: true });
});

async function open(context, query, prepare = () => {}) {
  const page = await browser.newPage({ viewport: { width: 640, height: 560 } });
  context.after(() => page.close());
  page.setDefaultTimeout(120_000);
  await prepare(page);
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html${query}`);
  return page;
}

const started = (page) => page.locator("main").waitFor({ state: "hidden" });
const notice = (page, text) => page.locator("p", { hasText: text }).waitFor();
const isLocked = (page, wanted) => page.waitForFunction((it) => Boolean(document.pointerLockElement) === it, wanted);

/** Waits for both, since a machine with no graphics card draws few frames. */
async function wait(page, frames, milliseconds = 0) {
  await page.waitForTimeout(milliseconds);
  for (let frame = 0; frame < frames; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

async function press(page, keys) {
  for (const key of keys.split(" ")) {
    await page.keyboard.press(key);
    await wait(page, 3);
  }
}

/** From the briefing to the page after the questions. */
async function playRound(page, interrupt) {
  await press(page, "Enter");
  await isLocked(page, true);
  await page.keyboard.down("w");
  await page.mouse.move(380, 280, { steps: 3 });
  await wait(page, 10, 1000);
  await page.keyboard.up("w");
  await interrupt();
  await isLocked(page, false);
  await wait(page, 3);
  await press(page, "ArrowDown Enter");
  await wait(page, 10, 800);
  await press(page, "ArrowRight Enter Enter Enter");
}

async function downloaded(page, start) {
  const download = page.waitForEvent("download");
  await start();
  await (await download).saveAs(inFolder("result.json"));
  return JSON.parse(fs.readFileSync(inFolder("result.json"), "utf8"));
}

test("a whole test outlasts a reload, and its result counts on the desktop", async (context) => {
  const page = await open(context, "?tester=1");
  await started(page);
  await wait(page, 3);
  await page.keyboard.type("<b>Zoë");
  await press(page, "Enter Enter ArrowDown Enter ArrowUp");
  await playRound(page, () => page.keyboard.press("Escape"));
  await page.reload();
  await started(page);
  await wait(page, 3);
  await press(page, "Enter");
  await playRound(page, () => page.evaluate(() => document.activeElement.blur()).then(() => page.focus("input")));
  await press(page, "Enter Enter");
  await page.reload();
  await started(page);
  await wait(page, 3);
  const result = await downloaded(page, () => press(page, "Enter"));
  assert.equal(result.look.flipped, true);
  assert.equal(result.tester, "<b>Zoë");
  assert.deepEqual(result.rounds.map((round) => round.tuning).sort(), ["fast", "slow"]);
  for (const { path: points } of result.rounds)
    assert.ok(Math.hypot(points.at(-1).position[0], points.at(-1).position[2]) > 0.2);
  const report = JSON.parse(swimlab("report", "scene.toml", "result.json", "--json"));
  assert.deepEqual([report.testers, report.tunings[result.ranking[0]].first_places], [1, 1]);
});

test("the trace is the desktop's", async (context) => {
  const lines = [];
  const page = await open(context, "?trace=2", (page) => page.on("console", (line) => lines.push(line.text())));
  const wanted = swimlab("run", "scene.toml", "--seconds", "2").trim().split("\n");
  for (let tries = 0; tries < 600 && !lines.includes(wanted.at(-1)); tries++) await page.waitForTimeout(100);
  assert.deepEqual(
    lines.filter((line) => line.startsWith("{")),
    wanted,
  );
});

test("a finished round outlasts full storage and a lost graphics context", async (context) => {
  const fill = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const page = await open(context, "", (page) => page.addInitScript(fill));
  await started(page);
  await wait(page, 3);
  await press(page, "Enter Enter");
  await playRound(page, () => page.keyboard.press("Escape"));
  await page.evaluate(() =>
    document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(),
  );
  await notice(page, "graphics card");
  const result = await downloaded(page, () => page.getByText("Download my answers").click());
  assert.equal(result.rounds.length, 1);
});

test("what cannot be played says why", async (context) => {
  const withPack = (answer) => (page) => page.route("**/playtest.swimlab", (route) => route.fulfill(answer));
  await notice(await open(context, "", withPack({ body: "not a zip" })), "its pack is broken");
  await notice(await open(context, "", withPack({ status: 404 })), "could not be loaded");
  const withoutWebGl = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const page = await open(context, "", withoutWebGl);
  await notice(page, "needs WebGL 2");
  await page.goto(`file://${inFolder("index.html")}`);
  await notice(page, "opened from disk");
});
