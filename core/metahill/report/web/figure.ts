// node figure.cjs < request.json > figure, for `metahill figure`. It draws with the page's own code.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { standalone } from "./charts/chart";
import { allowsLog, firstView, measured, type View } from "./charts/view";
import type { Chart, Range } from "./model";
import { pngZoom, withResolution } from "./png";

interface Request {
  chart: Chart;
  format: "svg" | "pdf" | "png";
  width: number;
  scale: "auto" | "linear" | "log";
  zoom: { x: Range; y: Range };
}

/** The user's to put right, unlike a crash. */
class Refusal extends Error {}

function viewFor({ chart, width, scale, zoom }: Request): View {
  const given = (range: Range) => range.some((end) => end !== null);
  if (given(zoom.x) && chart.kind !== "strips" && (chart.kind !== "lines" || chart.x.names))
    throw new Refusal("--x-range: this chart's x axis is not a scale of numbers");
  if (given(zoom.y) && chart.kind !== "lines")
    throw new Refusal("--y-range: this chart's y axis is not a scale of numbers");
  const positive = zoom[chart.kind === "strips" ? "x" : "y"].every((end) => end === null || end > 0);
  if (scale === "log" && !(positive && allowsLog(chart)))
    throw new Refusal("--scale: log needs values and a range above 0");
  const misses = ([low, high]: Range, values: number[]) =>
    values.length > 0 &&
    (values.every((value) => value <= (low ?? -Infinity)) || values.every((value) => value >= (high ?? Infinity)));
  const xs = chart.kind === "lines" ? chart.series.flatMap((series) => series.x) : measured(chart);
  if (misses(zoom.x, xs) || misses(zoom.y, measured(chart))) throw new Refusal("no value lies in that range");
  const first = firstView(chart);
  return { ...first, width, zoom, log: scale === "auto" ? first.log && positive : scale === "log" };
}

function converted(svg: string, ...options: string[]): Buffer {
  const { stdout, status } = spawnSync("rsvg-convert", options, { input: svg, maxBuffer: Infinity });
  if (status !== 0) throw new Refusal("PDF and PNG need the program `rsvg-convert`, which is missing or has failed");
  return stdout;
}

function figureFor(request: Request): string | Uint8Array {
  const svg = standalone(request.chart, viewFor(request));
  if (request.format === "svg") return svg;
  if (request.format === "pdf") return converted(svg, "--format=pdf");
  return withResolution(converted(svg, "--format=png", `--zoom=${pngZoom}`));
}

try {
  process.stdout.write(figureFor(JSON.parse(readFileSync(0, "utf8"))));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  process.stdout.write(`refused: ${error.message}`);
}
