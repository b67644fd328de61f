// Any chart, as SVG. Nothing under charts/ needs a browser.
import { renderToString } from "preact-render-to-string";
import type { Chart } from "../model";
import { light } from "../theme";
import { drawHeat } from "./heat";
import { laidOutKey } from "./key";
import { drawLines } from "./lines";
import { drawPlot } from "./plot";
import { drawStrips } from "./strips";
import type { Drawn, View } from "./view";
import { fontSize } from "./words";

export function draw(chart: Chart, view: View): Drawn {
  switch (chart.kind) {
    case "lines":
      return drawLines(chart, view);
    case "strips":
      return drawStrips(chart, view);
    case "heat":
      return drawHeat(chart, view);
    case "plot":
      return drawPlot(chart, view);
  }
}

/** An SVG file for a paper: on white, with its key, and with its title and notes as metadata. */
export function standalone(chart: Chart, view: View): string {
  const drawn = draw(chart, { ...view, theme: light });
  const key = laidOutKey(
    drawn.key.filter((item) => !item.who || !view.isHidden(item.who)),
    view.width,
    light,
  );
  const [width, height] = [view.width, Math.ceil(drawn.height + key.height + 2)];
  return renderToString(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      fill="none"
      font-family="Helvetica, Arial, Liberation Sans, sans-serif"
      font-size={fontSize}
    >
      <title>{chart.title}</title>
      <desc>{[...chart.notes, ...drawn.notes].join(" ")}</desc>
      <rect width={width} height={height} fill={light.paper} />
      {drawn.body}
      <g transform={`translate(0 ${drawn.height + 2})`}>{key.body}</g>
    </svg>,
  );
}
