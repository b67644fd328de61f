// A folder of results, and a browser that opens its pages as a reader would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

const folder = mkdtempSync(join(tmpdir(), "metahill-"));
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const phone = { viewport: { width: 390, height: 800 } };

/** @type {(command: string) => void} */
export const metahill = (command) =>
  void execFileSync(process.env.METAHILL ?? "metahill", command.split(" "), { cwd: folder, stdio: "pipe" });

/** Runs a study into the folder of that name, and returns its report's path. @type {(name: string, study: string) => string} */
export function report(name, study) {
  writeFileSync(join(folder, `${name}.yaml`), study);
  metahill(`run ${name}.yaml --out ${name}`);
  return `${name}/report.html`;
}

/**
 * Opens a page for `look`, and checks that it stayed quiet and offline.
 * @type {(file: string, look: (page: Page) => Promise<unknown>, options?: import("playwright-core").BrowserContextOptions) => Promise<void>}
 */
export async function visit(file, look, options = {}) {
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const url = pathToFileURL(join(folder, file)).href;
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on(
    "request",
    (request) => request.url() === url || /^(data|blob):/.test(request.url()) || complaints.push(request.url()),
  );
  try {
    await page.goto(url);
    await page.waitForSelector("body[data-ready]");
    await look(page);
    assert.deepEqual(complaints, []);
  } finally {
    await page.close();
  }
}

/** The first chart, table or player with that title. @type {(page: Page, title: string) => Locator} */
export const card = (page, title) =>
  page.locator("figure", { has: page.locator(".title", { hasText: title }) }).first();

/** @type {(within: Locator, name: string) => Promise<void>} */
export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

/** @type {(figure: Locator, format: string) => Promise<{name: string, bytes: Buffer}>} */
export async function saved(figure, format) {
  const [download] = await Promise.all([figure.page().waitForEvent("download"), press(figure, format)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Opens every fold. @type {(page: Page) => Promise<void>} */
export async function unfold(page) {
  for (const summary of await page.locator("section summary").all()) await summary.click();
}

/** The text of whatever reaches past the page's right edge, or out of its card. @type {(page: Page) => Promise<string[]>} */
export const cutOff = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("main :is(td, th, pre, p, button, select, .canvas, .panels > svg)")]
      .filter((element) => {
        const edge = element.closest("figure")?.getBoundingClientRect().right ?? Infinity;
        const past = element.getBoundingClientRect().right > Math.min(edge, document.documentElement.clientWidth) + 1;
        return past || (element.tagName === "PRE" && element.scrollWidth > element.clientWidth);
      })
      .map((element) => element.outerHTML.slice(0, 120)),
  );

/** What axe-core finds serious or critical. @type {(page: Page) => Promise<string[]>} */
export async function seriousFaults(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  /** @type {import("axe-core").AxeResults} */
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
