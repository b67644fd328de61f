// node figure.cjs WIDTH < chart.json > figure.svg
// It loads the very scripts that the page holds, so a figure and the report cannot differ.
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

const scope = vm.createContext({ console, setTimeout, clearTimeout, structuredClone, TextEncoder, TextDecoder, URL });
for (const name of ["vega.min.js", "vega-lite.min.js", "charts.js"]) {
  vm.runInContext(fs.readFileSync(path.join(__dirname, name), "utf8"), scope);
}

/** @type {(json: string, width: number) => Promise<string>} */
const render = vm.runInContext(
  `(json, width) => {
    const chart = JSON.parse(json);
    // With no canvas to measure text, Vega would take every letter as 0.8 em wide.
    vega.textMetrics.width = (item, text) => 0.55 * (item.fontSize ?? 11) * String(text).length;
    const spec = chartSpec(chart, { width, log: suitsLogScale(chart), runs: false });
    return new vega.View(vega.parse(vegaLite.compile(spec).spec), { renderer: "none" }).toSVG();
  }`,
  scope,
);

render(fs.readFileSync(0, "utf8"), Number(process.argv[2])).then((svg) => process.stdout.write(svg));
