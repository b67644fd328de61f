import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { card, cutOff, metahill, phone, press, report, saved, seriousFaults, unfold, visit } from "./site.mjs";

const hostile = "=<img src=x onerror=alert(1)>";
const mixed = report(
  "mixed",
  `seeds: 12
episodes: 100
evaluation: {every: 50, episodes: 2}
environments: [trunk, landmark]
learners:
  - {type: alvis, practice: 20000}
  - {type: hebb, noise: {tune: [0.1, 0.5, 1]}}
  - {type: oracle, name: constructor}
  - {type: run-and-twiddle, name: "${hostile}"}
expect: [{environment: trunk, learner: constructor, at_most: 1000}]`,
);

/** @type {(figure: import("./site.mjs").Locator) => Promise<(string | undefined)[]>} */
const seriesIn = (figure) => figure.locator(".series").evaluateAll((all) => all.map((one) => one.dataset.label).sort());

describe("charts", () => {
  test("names stay text, and every chart is drawn", () =>
    visit(mixed, async (page) => {
      assert.equal(await page.locator("img").count(), 0);
      assert.equal(await page.locator(".stage > svg").count(), await page.locator(".canvas").count());
      assert.deepEqual(await seriesIn(card(page, "Learning curve")), [hostile, "alvis", "constructor", "hebb"]);
      assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN|undefined/);
    }));

  test("a learner that is hidden in one key leaves every chart, and they say so", () =>
    visit(mixed, async (page) => {
      await press(card(page, "Learning curve"), "alvis");
      assert.equal(await page.locator('.series[data-label="alvis"]').count(), 0);
      assert.match(await card(page, "Each run").innerText(), /Hidden: alvis\./);
      await page.getByRole("checkbox", { name: "alvis" }).check();
      assert.ok((await page.locator('.series[data-label="alvis"]').count()) > 4);
    }));

  test("the pointer and the keyboard read out every learner", () =>
    visit(mixed, async (page) => {
      const stage = card(page, "Learning curve").locator(".stage");
      await stage.hover();
      assert.equal(await stage.locator(".readout .value").count(), 4);
      assert.match(await stage.locator(".readout b").innerText(), /^goals \d+ to \d+$/);
      await stage.press("Home");
      await stage.press("ArrowRight");
      assert.match(await stage.locator(".readout").innerText(), /^goal 2\n[^]*constructor\s+[\d.]+ \[/);
    }));

  test("dragging zooms, and an interval that is cut off is marked", () =>
    visit(mixed, async (page) => {
      const curve = card(page, "Learning curve");
      const stage = curve.locator(".stage");
      await stage.dragTo(stage, { sourcePosition: { x: 200, y: 100 }, targetPosition: { x: 300, y: 150 } });
      await stage.press("Home");
      assert.ok(Number((await stage.locator(".readout b").innerText()).match(/\d+/)) > 10);
      assert.ok((await curve.locator(".cut").count()) > 0);
      assert.match(await curve.innerText(), /the farthest ends at \d.*Zoomed in/);
      await press(curve, "Reset zoom");
      await stage.press("Home");
      assert.equal(await stage.locator(".readout b").innerText(), "goal 1");
    }));

  test("single runs say how many they are", () =>
    visit(mixed, async (page) => {
      const curve = card(page, "Learning curve");
      await press(curve, "Runs");
      assert.equal((await curve.locator(".runs").first().getAttribute("d"))?.match(/M/g)?.length, 10);
      assert.match(await curve.innerText(), /the first 10 of 12 runs/);
    }));

  test("a saved figure has a telling name, its key and its resolution", () =>
    visit(
      mixed,
      async (page) => {
        const svg = await saved(card(page, "Learning curve"), "SVG");
        assert.equal(svg.name, "mixed-trunk-curve-steps.svg");
        assert.match(svg.bytes.toString(), /^<svg[^]*fill="#ffffff"[^]*class="key"[^]*>constructor</);
        // Only a sound SVG turns into a PNG.
        assert.equal((await saved(card(page, "Learning curve"), "PNG")).name, "mixed-trunk-curve-steps.png");
        const { bytes } = await saved(card(page, "one goal"), "PNG");
        const at = bytes.indexOf("pHYs");
        assert.equal(Math.round(0.0254 * bytes.readUInt32BE(at + 4)), 600);
        const zipped = gzipSync(bytes.subarray(at, at + 13)); // its trailer holds the same kind of checksum
        assert.equal(bytes.readUInt32BE(at + 13), zipped.readUInt32LE(zipped.length - 8));
      },
      { colorScheme: "dark" },
    ));

  test("a sweep of 200 settings shows them all, and gives distinct pens to those that are chosen", () => {
    const study = `{seeds: 3, episodes: 20, environments: landmark, learners: {type: barto-sutton,
      learning_rate: {sweep: {from: 0.05, to: 5, count: 20, scale: log}}, noise: {sweep: {from: 0.05, to: 0.5, count: 10}}}}`;
    return visit(report("wide", study), async (page) => {
      assert.equal(await page.locator("figure").first().locator(".tile").count(), 200);
      assert.equal(await page.locator("figure").first().locator(".winner").count(), 1);
      await page.getByLabel("Find learners").fill("noise=0.5");
      await press(page.locator("aside"), "These");
      const curve = card(page, "Learning curve");
      const pens = await curve
        .locator(".key .swatch")
        .evaluateAll((all) => all.slice(0, 10).map((one) => one.innerHTML));
      assert.equal(new Set(pens).size, 10);
      assert.match(await curve.innerText(), /10 others/);
    });
  });
});

test("a table sorts, and copies in that order", () =>
  visit(mixed, async (page) => {
    const ranking = card(page, "Ranking");
    const copied = async (/** @type {string} */ format) => {
      await press(ranking, format);
      await ranking.getByText("Copied").first().waitFor();
      return (await page.evaluate(() => navigator.clipboard.readText())).split("\n");
    };
    await press(ranking, "Learner");
    assert.match((await copied("CSV"))[1], /^\d,'=<img/);
    await press(ranking, "late_steps");
    await press(ranking, "late_steps");
    assert.match(await ranking.locator("tbody tr").last().innerText(), /constructor/);
    await ranking.getByText("Copied").waitFor({ state: "detached" });
    const latex = await copied("LaTeX");
    assert.match(latex[2], /^\\# & Learner & late\\_steps/);
    assert.match(latex[7], /^1 & constructor & \\textbf\{/);
  }));

describe("players", () => {
  test("they step and play, and the slider holds still on a phone", () =>
    visit(
      mixed,
      async (page) => {
        const player = card(page, "one goal");
        const slider = player.getByRole("slider");
        const place = () => slider.evaluate((one) => [one.getBoundingClientRect().top + scrollY, one.clientWidth]);
        const atTheEnd = await place();
        await slider.fill("0");
        await press(player, "Next frame");
        assert.match(await player.locator("output").first().innerText(), /^Step 1 of/);
        assert.deepEqual(await place(), atTheEnd);
        await player.getByLabel("Speed").selectOption("8");
        await press(player, "Play");
        await player
          .locator("output", { hasText: /^Step ([2-9]|\d\d)/ })
          .first()
          .waitFor();
      },
      phone,
    ));

  test("checkers shows one move a frame, and how the game ended", () => {
    report("game", "{seeds: 1, episodes: 2, environments: {type: checkers, opening_plies: 0}, learners: random}");
    metahill("replay game --episode 1 -o game.html");
    return visit("game.html", async (page) => {
      const status = page.locator("output");
      assert.match(await status.innerText(), /A (win|loss) for the learner: |A draw: /);
      const sides = [];
      for (const frame of ["1", "2", "3"]) {
        await page.getByRole("slider").fill(frame);
        sides.push((await status.innerText()).match(/^\d\. (\w+) plays \d+[-x]\d+/)?.[1]);
      }
      assert.deepEqual(sides, ["Black", "White", "Black"]);
      assert.deepEqual(await seriousFaults(page), []);
    });
  });
});

describe("the whole page", () => {
  for (const [name, options] of Object.entries({
    "a desk": {},
    "a phone in the dark": { ...phone, colorScheme: /** @type {const} */ ("dark") },
  })) {
    test(`on ${name}, nothing is cut off and axe-core finds nothing serious`, () =>
      visit(
        mixed,
        async (page) => {
          await unfold(page);
          assert.deepEqual(await cutOff(page), []);
          assert.deepEqual(await seriousFaults(page), []);
        },
        options,
      ));
  }

  test("on A4 it is light, unfolded and whole", () =>
    visit(
      mixed,
      async (page) => {
        assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
        await page.emulateMedia({ media: "print" });
        await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
        assert.equal(await page.locator("html").getAttribute("data-theme"), "light");
        assert.match(await page.locator("#methods").innerText(), /max_steps/);
        assert.deepEqual(await cutOff(page), []);
      },
      { viewport: { width: 688, height: 1000 }, colorScheme: "dark" },
    ));

  test("it carries its libraries' licences", () =>
    visit(mixed, async (page) => {
      const notices = (await page.locator(".licences pre").textContent()) ?? "";
      for (const library of ["preact", "d3-scale", "d3-color", "internmap", "@fontsource-variable/inter"])
        assert.match(notices, new RegExp(`== ${library} [\\d.]+ ==\\s+[^=]*Copyright`));
    }));
});

test("the gallery opens with its tally, links to each study, and follows the paper's figures", () => {
  metahill("reproduce ackley/figures lecture/oja --out claims");
  return visit("claims/gallery.html", async (page) => {
    assert.match(await page.locator(".tally").innerText(), /of \d+ published claims hold/);
    const titles = await page.locator("#ackley-figures .grid .title").allInnerTexts();
    assert.match(titles.map((title) => title.match(/^Figure (\d)/)?.[1]).join(""), /^1+2+3+5+6+7+$/);
    await page.locator('#studies a[href="#lecture-oja"]').click();
    assert.ok((await page.locator("#lecture-oja").evaluate((one) => one.getBoundingClientRect().top)) < 500);
    assert.deepEqual(await seriousFaults(page), []);
  });
});
