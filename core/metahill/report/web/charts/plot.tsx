// A component's own plot: the shapes of a panel, between axes.
import { sort } from "d3-array";
import type { Plot } from "../model";
import { light } from "../theme";
import { BottomAxis, bottomRoom, Clipped, LeftAxis, roomFor, scaleOf, ticksOf } from "./axes";
import type { Drawn, View } from "./view";
import { number } from "./words";

export function drawPlot(chart: Plot, view: View): Drawn {
  const height = Math.round(Math.min(380, 0.8 * view.width));
  const y = scaleOf(chart.domain[1], [height - bottomRoom, 8], false);
  const yTicks = ticksOf(y, chart.y, false, 45);
  const box = { left: roomFor(yTicks, chart.y.title), top: 8, right: view.width - 10, bottom: height - bottomRoom };
  const x = scaleOf(chart.domain[0], [box.left, box.right], false);
  // A scene's colours are chosen for white paper.
  const onPaper = { ...view.theme, grid: light.grid };

  const shapes = chart.shapes.map(({ kind, at, colour, opacity, text }) => {
    const [x1, y1, x2, y2] = [x(at[0]), y(at[1]), x(at[2]), y(at[3])];
    if (kind === "circle") return <circle cx={x1} cy={y1} r="2.4" fill={colour} opacity={opacity} />;
    if (kind === "square") return <path d={`M${x1} ${y1}H${x2}V${y2}H${x1}z`} fill={colour} opacity={opacity} />;
    if (kind === "line") return <path d={`M${x1} ${y1}L${x2} ${y2}`} stroke={colour} opacity={opacity} />;
    return (
      <text x={x1} y={y1 + 4} text-anchor="middle" fill={colour} opacity={opacity}>
        {text}
      </text>
    );
  });
  const body = (
    <>
      <rect x={box.left} y={box.top} width={box.right - box.left} height={box.bottom - box.top} fill={light.paper} />
      <LeftAxis box={box} ticks={yTicks} title={chart.y.title} theme={onPaper} />
      <BottomAxis box={box} ticks={ticksOf(x, chart.x, false, 70)} title={chart.x.title} theme={onPaper} />
      <Clipped box={box}>{shapes}</Clipped>
    </>
  );
  const points = chart.shapes.filter((shape) => shape.kind === "circle");
  const spots = sort(points, ({ at }) => at[0]).map(({ at }) => {
    const lines = [chart.x, chart.y].map((axis, i) => ({ label: axis.title, value: number(at[i]) }));
    return { x: x(at[0]), y: y(at[1]), read: () => ({ title: "A point", lines }) };
  });
  const key = chart.key.map(({ kind, colour, text }) => ({
    label: text,
    shape: kind === "line" || kind === "square" ? kind : ("dot" as const),
    pen: { colour },
  })) satisfies Drawn["key"];
  return { height, body, box, spots, key, notes: [] };
}
