// Values against a number: learning curves, survival, weights, and a metric against one parameter.
import { extent, least, range, sort, union } from "d3-array";
import { area, curveLinear, curveStepAfter, line } from "d3-shape";
import type { Lines, Series, Values } from "../model";
import { distinctPens, type Pen } from "../theme";
import { BottomAxis, bottomRoom, Clipped, domainOf, Dots, LeftAxis, Path, placeOf, roomFor } from "./axes";
import { scaleOf, ticksOf, within, zoomedTo, type Scale, type Span } from "./axes";
import { spotsOf, type Stroke } from "./line_spots";
import { present, spansDecades, type Drawn, type KeyItem, type View } from "./view";
import { counted, withInterval } from "./words";

const mostColoured = 10;
/** One or two more are told apart by their dashes. */
const leastCrowd = 3;

/** The best learners that are chosen get pens, and the rest are a grey crowd. Bands over a crowd would hide it. */
function strokesOf(chart: Lines, view: View): Stroke[] {
  const shown = chart.series.filter((series) => !view.isHidden(series));
  const rest = shown.filter((series) => series.learner !== undefined).slice(mostColoured);
  const crowd = new Set(rest.length < leastCrowd ? [] : rest);
  const coloured = shown.filter((series) => !crowd.has(series));
  const pens = distinctPens(
    coloured.map((series) => series.mark),
    view.theme,
  );
  return [
    ...coloured.map((series, i) => ({
      series,
      pen: pens[i],
      inCrowd: false,
      showsIntervals: series.style === "points" || (series.style === "curve" && crowd.size === 0),
    })),
    ...[...crowd].map((series) => ({
      series,
      pen: { colour: view.theme.crowd },
      inCrowd: true,
      showsIntervals: false,
    })),
  ];
}

/** Holds every mean in sight, and the intervals as far as they do not squash the means. */
function heightsOf(strokes: Stroke[], [from, to]: Span, view: View): Span {
  const inSight = (series: Series, values: Values = []) =>
    present(
      values.filter((_, i) => (series.x[i + 1] ?? series.x[i]) >= from && (series.x[i - 1] ?? series.x[i]) <= to),
    );
  const means = strokes.flatMap(({ series }) => inSight(series, series.y));
  const [low = 0, high = 1] = extent(means);
  const room = Math.max(high - low, Math.abs(high) / 2);
  const [floor, ceiling] = view.log ? [low / 3, high * 3] : [low - room, high + room];
  const coloured = strokes.filter((stroke) => !stroke.inCrowd).map((stroke) => stroke.series);
  const bounded = strokes.filter((stroke) => stroke.showsIntervals).map((stroke) => stroke.series);
  const ends = bounded.flatMap((series) => [...inSight(series, series.low), ...inSight(series, series.high)]);
  const runs = view.runs ? coloured.flatMap((series) => series.runs?.flatMap((run) => inSight(series, run)) ?? []) : [];
  return domainOf(
    [...means, ...runs, ...ends.map((end) => Math.max(floor, Math.min(ceiling, end)))],
    view.log,
    view.zoom.y,
  );
}

/** The ends of intervals that lie past the axis. */
const cutEnds = (strokes: Stroke[], x: Scale, y: Scale) =>
  strokes
    .filter((stroke) => stroke.showsIntervals)
    .flatMap(({ series, pen }) =>
      series.x.flatMap((at, i) =>
        present([series.low?.[i] ?? null, series.high?.[i] ?? null])
          .filter((end) => within(x, at) && !within(y, end))
          .map((end) => ({ at, end, pen, above: end > y.domain()[1] })),
      ),
    );

function Marks({ stroke, x, y, runs, joined }: { stroke: Stroke; x: Scale; y: Scale; runs: boolean; joined: boolean }) {
  const { series, pen, inCrowd } = stroke;
  const across = (i: number) => placeOf(x, series.x[i]);
  const up = (values?: Values) => (i: number) => placeOf(y, values?.[i] ?? NaN);
  const all = range(series.x.length);
  const known = all.filter((i) => series.y[i] !== null);
  const bounded = (i: number) => series.low?.[i] != null && series.high?.[i] != null;
  const through = (values: Values) =>
    line(across, up(values))
      .defined((i) => values[i] !== null)
      .curve(series.style === "steps" ? curveStepAfter : curveLinear)(all) ?? "";
  const alone = (i: number) => series.y[i - 1] == null && series.y[i + 1] == null;
  const dotted = series.style === "points" || series.style === "dots" ? known : known.filter(alone);
  const bars = dotted.filter((i) => bounded(i) && stroke.showsIntervals);
  return (
    <g class="series" data-label={series.label} stroke={pen.colour} stroke-linejoin="round">
      {series.style === "curve" && stroke.showsIntervals && (
        <Path
          d={area(across, up(series.low), up(series.high)).defined(bounded)(all) ?? ""}
          fill={pen.colour}
          stroke="none"
          opacity="0.13"
        />
      )}
      {runs && !inCrowd && (
        <Path class="runs" d={series.runs?.map(through).join("")} stroke-width="0.6" opacity="0.4" />
      )}
      <Path
        d={bars.map((i) => `M${across(i)} ${up(series.low)(i)}V${up(series.high)(i)}`).join("")}
        stroke-width="1.2"
        opacity="0.7"
      />
      {joined && series.style !== "dots" && (
        <Path class="line" d={through(series.y)} stroke-width={inCrowd ? 0.7 : 1.8} stroke-dasharray={pen.dash} />
      )}
      <Dots
        at={dotted.map((i) => [across(i), up(series.y)(i)])}
        size={dotted.length > 60 ? 4.5 : 6.5}
        colour={pen.colour}
        opacity={series.style === "dots" ? 0.55 : 1}
      />
    </g>
  );
}

export function drawLines(chart: Lines, view: View): Drawn {
  const { theme, zoom, log } = view;
  const strokes = strokesOf(chart, view);
  const xs = sort(union(...chart.series.map((series) => series.x)));
  const discrete = chart.series.some((series) => series.style === "points" || series.style === "dots");
  const logX = !chart.x.names && (chart.x.log ?? (discrete && spansDecades(xs)));
  const across: Span = chart.x.names
    ? [-0.5, chart.x.names.length - 0.5]
    : domainOf(xs, logX, zoom.x, discrete ? 0.06 : 0.01);

  const leastHeight = Math.round(Math.max(220, Math.min(320, 0.62 * view.width)));
  const height = Math.max(leastHeight, Math.min(view.height, 1.3 * view.width));
  const y = scaleOf(heightsOf(strokes, across, view), [height - bottomRoom, 8], log);
  const yTicks = ticksOf(y, chart.y, log, 45);
  const box = { left: roomFor(yTicks, chart.y.title), top: 8, right: view.width - 10, bottom: height - bottomRoom };
  const x = scaleOf(across, [box.left, box.right], logX);
  const cut = cutEnds(strokes, x, y);
  const { winner } = chart;

  const ink: Pen = { colour: theme.ink };
  const crowd = strokes.filter((stroke) => stroke.inCrowd).length;
  const few = chart.series.filter((series) => series.learner !== undefined).length <= 2 * mostColoured;
  const key: KeyItem[] = chart.series.flatMap((series) => {
    const stroke = strokes.find((one) => one.series === series);
    if (stroke ? stroke.inCrowd : !few) return [];
    const shape = series.style === "dots" || chart.x.names ? "dot" : "line";
    return [{ label: series.label, shape, pen: stroke?.pen ?? { colour: theme.crowd }, who: series }];
  });
  if (crowd > 0) key.push({ label: counted(crowd, "other"), shape: "line", pen: { colour: theme.crowd } });
  const bounded = strokes.find(({ series, showsIntervals }) => showsIntervals && present(series.low ?? []).length > 0);
  if (bounded?.series.style === "curve")
    key.push({ label: "95% interval", shape: "square", pen: { colour: theme.crowd } });
  if (winner) key.push({ label: winner.label, shape: "ring", pen: ink });
  if (cut.length > 0) key.push({ label: "interval runs past the axis", shape: "cut", pen: ink });

  const notes = [];
  if (crowd > 0)
    notes.push(
      `The best ${mostColoured} are in colour. Choose up to ${mostColoured} to see others, with their intervals.`,
    );
  if (view.runs && chart.runsNote) notes.push(chart.runsNote);
  const farthest = least(cut, ({ end }) => -Math.abs(end - y.invert((box.top + box.bottom) / 2)));
  if (farthest)
    notes.push(`Intervals are cut off at the triangles; the farthest ends at ${withInterval(farthest.end)}.`);

  const body = (
    <>
      <LeftAxis box={box} ticks={yTicks} title={chart.y.title + (log ? " (log scale)" : "")} theme={theme} />
      <BottomAxis
        box={box}
        ticks={ticksOf(x, chart.x, logX, 80, xs)}
        title={chart.x.title + (logX ? " (log scale)" : "")}
        theme={theme}
      />
      <Clipped box={box}>
        {[...strokes].reverse().map((stroke) => (
          <Marks stroke={stroke} x={x} y={y} runs={view.runs} joined={!chart.x.names} />
        ))}
      </Clipped>
      {winner && within(x, winner.x) && within(y, winner.y) && (
        <circle
          class="winner"
          cx={placeOf(x, winner.x)}
          cy={placeOf(y, winner.y)}
          r="7"
          stroke={theme.ink}
          stroke-width="1.6"
        />
      )}

      {cut.map(({ at, pen, above }) => (
        <Path
          class="cut"
          d={`M${placeOf(x, at)} ${above ? box.top - 6 : box.bottom + 1}l3 ${above ? 6 : -6}h-6z`}
          fill={pen.colour}
        />
      ))}
    </>
  );
  return {
    height,
    leastHeight,
    body,
    box,
    key,
    notes,
    spots: spotsOf(chart, strokes, x, y),
    zoomTo: chart.x.names ? undefined : (wide, tall) => ({ x: zoomedTo(x, wide), y: tall && zoomedTo(y, tall) }),
  };
}
