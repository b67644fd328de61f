import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

/** Runs the commands, opens the page, and checks that it drew every figure quietly and offline. */
async function withPage(study, commands, file, look) {
  const folder = mkdtempSync(join(tmpdir(), "metahill-"));
  const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  try {
    writeFileSync(join(folder, "study.yaml"), study);
    for (const command of commands)
      execFileSync(process.env.METAHILL, command.split(" "), { cwd: folder, stdio: "pipe" });
    const page = await browser.newPage();
    const url = pathToFileURL(join(folder, file)).href;
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on(
      "request",
      (request) => request.url() === url || request.url().startsWith("data:") || complaints.push(request.url()),
    );
    await page.goto(url);
    await page.waitForSelector("body[data-ready]", { timeout: 120_000 });
    assert.equal(await page.locator(".stage > svg").count(), await page.locator("figure").count());
    await look(page, join(folder, file));
    assert.deepEqual(complaints, []);
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}

const run = "run study.yaml --out out";
const mixed = `
seeds: 8
episodes: 30
evaluation: {every: 10}
environments: [trunk, landmark]
learners: [alvis, {type: hebb, noise: {tune: auto}}, {type: random, name: "<img src=x onerror=alert(1)>"}]
expect: [{environment: trunk, learner: hebb, at_most: 1000}]`;

test("the report draws, plays and saves", () =>
  withPage(mixed, [run], "out/report.html", async (page) => {
    for (const kind of ["curve", "distribution", "matrix", "survival", "sweep", "weights", "drawing", "player"]) {
      assert.ok((await page.locator(`figure.${kind} svg path`).count()) > 0, kind);
    }
    assert.equal(await page.locator("img").count(), 0);

    const curve = page.locator("figure.curve").first();
    const lines = await curve.locator(".mark-line").count();
    await curve.getByLabel("single runs").check();
    await curve
      .locator(".mark-line")
      .nth(lines + 20)
      .waitFor({ state: "attached" });
    await curve.locator(".mark-symbol.role-mark path").nth(5).hover({ force: true });
    assert.match(await page.locator("#tooltip").innerText(), /steps: \d/);

    for (const [format, start] of [
      ["SVG", /^<svg/],
      ["PNG", /^.PNG/],
    ]) {
      const [download] = await Promise.all([page.waitForEvent("download"), curve.getByText(format).click()]);
      assert.match(readFileSync(await download.path(), "latin1"), start);
    }

    const player = page.locator("figure.player").first();
    await player.getByLabel("step").fill("0");
    const before = await player.locator(".stage").innerHTML();
    await player.getByText("Play").click();
    await player.getByText(/^step [1-9]/).waitFor();
    assert.notEqual(await player.locator(".stage").innerHTML(), before);
  }));

test("a replay plays without the chart libraries", () =>
  withPage(
    "{seeds: 1, episodes: 2, environments: checkers, learners: samuel}",
    [run, "replay out -o game.html"],
    "game.html",
    async (page) => {
      assert.match(await page.locator("output").innerText(), /^step \d+ of \d+: (success|failure|draw)/);
    },
  ));

const wide = `
seeds: 100
episodes: 100
environments: [landmark]
learners:
  - type: barto-sutton
    learning_rate: {sweep: {from: 0.05, to: 5, count: 20, scale: log}}
    noise: {sweep: {from: 0.05, to: 0.5, count: 10}}`;

test("200 settings of 100 seeds stay small and readable", () =>
  withPage(wide, [run], "out/report.html", async (page, file) => {
    assert.ok(statSync(file).size < 10e6);
    assert.equal(await page.locator("figure.heat .mark-rect.role-mark path").count(), 200);
    assert.equal(await page.locator("figure.curve .role-legend-label text").count(), 10);
  }));

test("the gallery draws the paper's figures", () =>
  withPage("", ["reproduce ackley/figures --out out"], "out/gallery.html", async (page) => {
    assert.equal(await page.locator("figure.drawing").count(), 5);
    assert.equal(await page.getByText("Figure 3, a kink: kinked").count(), 1);
  }));
