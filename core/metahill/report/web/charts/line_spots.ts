// What pointing at a chart of lines reads out.
import { bisectCenter, bisectRight, least, sort, union } from "d3-array";
import type { Lines, Series } from "../model";
import type { Pen } from "../theme";
import { placeOf, within, type Scale } from "./axes";
import type { Readout, Spot } from "./view";
import { number, withInterval } from "./words";

export interface Stroke {
  series: Series;
  pen: Pen;
  inCrowd: boolean;
  showsIntervals: boolean;
}

const valueAt = (series: Series, i: number): string =>
  withInterval(series.y[i] ?? NaN, series.low?.[i], series.high?.[i]);

const placeAt = ({ x }: Lines, at: number): string => `${x.title} ${x.names?.[at] ?? number(at)}`;

/** The series' point that stands for that x, if it has one. */
function indexAt(series: Series, at: number): number | undefined {
  if (at < series.x[0] || at > series.x[series.x.length - 1]) return undefined;
  const i = series.style === "steps" ? bisectRight(series.x, at) - 1 : bisectCenter(series.x, at);
  return series.y[i] === null || (series.style === "points" && series.x[i] !== at) ? undefined : i;
}

/** Every line in colour at that x, and the grey one under the pointer, from the top down. */
function column(chart: Lines, strokes: Stroke[], at: number, y: Scale, pointerY?: number): Readout {
  const points = strokes.flatMap((stroke) => {
    const i = indexAt(stroke.series, at);
    return i === undefined ? [] : [{ ...stroke, i, height: placeOf(y, stroke.series.y[i] ?? NaN) }];
  });
  const nearest = pointerY === undefined ? undefined : least(points, ({ height }) => Math.abs(height - pointerY));
  const exact = points.find(({ series, i }) => series.x[i] === at);
  const title = exact?.series.places?.[exact.i] ?? placeAt(chart, at);
  const listed = points.filter((point) => !point.inCrowd || point === nearest);
  return {
    title,
    lines: sort(listed, (point) => point.height).map((point) => {
      const { series, pen, i } = point;
      const own = series.style === "steps" ? title : (series.places?.[i] ?? placeAt(chart, series.x[i]));
      const label = own === title ? series.label : `${series.label} (${own})`;
      return { label, value: valueAt(series, i), pen, y: point.height, nearest: point === nearest };
    }),
  };
}

export function spotsOf(chart: Lines, strokes: Stroke[], x: Scale, y: Scale): Spot[] {
  const dots = strokes.filter(({ series }) => series.style === "dots");
  if (dots.length === 0) {
    const xs = union(...strokes.filter((stroke) => !stroke.inCrowd).map((stroke) => stroke.series.x));
    return sort(xs)
      .filter((at) => within(x, at))
      .map((at) => ({ x: x(at), read: (pointerY) => column(chart, strokes, at, y, pointerY) }));
  }
  const spots = strokes.flatMap(({ series, pen }) =>
    series.x.flatMap((at, i): Spot[] => {
      const value = series.y[i];
      if (value === null || !within(x, at) || !within(y, value)) return [];
      const lines = [{ label: series.style === "dots" ? chart.y.title : series.label, value: valueAt(series, i), pen }];
      return [{ x: x(at), y: y(value), read: () => ({ title: series.places?.[i] ?? placeAt(chart, at), lines }) }];
    }),
  );
  return sort(spots, (spot) => spot.x);
}
