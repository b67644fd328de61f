// How a chart is looked at, and what comes of drawing it so.
import { extent } from "d3-array";
import type { ComponentChildren } from "preact";
import type { Chart, Identity, Range, Values } from "../model";
import { light, type Pen, type Theme } from "../theme";

export interface Zoom {
  x?: Range;
  y?: Range;
}

export interface View {
  width: number;
  /** The room that it may grow into. */
  height: number;
  theme: Theme;
  /** Whether the measured values are on a log scale. */
  log: boolean;
  runs: boolean;
  zoom: Zoom;
  isHidden: (who: Identity) => boolean;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Readout {
  title: string;
  lines: { label: string; value?: string; pen?: Pen; y?: number; nearest?: boolean }[];
}

/** A place that the pointer or the arrow keys can stop at. Without a y, it is a whole column. */
export interface Spot {
  x: number;
  y?: number;
  read: (pointerY?: number) => Readout;
}

export interface KeyItem {
  label: string;
  shape: "line" | "dot" | "ring" | "cut" | "square";
  pen: Pen;
  /** If a click can hide it. */
  who?: Identity;
}

export interface Drawn {
  height: number;
  /** If it has grown, the height that it needs. */
  leastHeight?: number;
  body: ComponentChildren;
  box: Box;
  spots: Spot[];
  key: KeyItem[];
  /** What this view leaves out or cuts off. */
  notes: string[];
  /** The zoom that shows those pixels, if it can zoom. */
  zoomTo?: (x: [number, number], y?: [number, number]) => Zoom;
}

export const present = (values: Values): number[] => values.filter((value) => value !== null);

/** The means that set the scale. Empty if the chart has no choice of scale. */
export function measured(chart: Chart): number[] {
  if (chart.kind === "lines") return present(chart.series.flatMap((series) => series.y));
  if (chart.kind === "strips") return chart.strips.flatMap((strip) => strip.values);
  if (chart.kind === "plot" || chart.colour.scale === "share" || chart.colour.scale === "chance") return [];
  return present(chart.facets.flatMap((facet) => facet.tiles.map((tile) => tile.value)));
}

export const allowsLog = (chart: Chart): boolean => (extent(measured(chart))[0] ?? 0) > 0;

export function spansDecades(values: number[]): boolean {
  const [least = 0, most = 0] = extent(values);
  return least > 0 && most > 12 * least;
}

export const firstView = (chart: Chart): View => ({
  width: 480,
  height: 0,
  theme: light,
  log: (chart.kind === "lines" ? chart.y.log : undefined) ?? spansDecades(measured(chart)),
  runs: false,
  zoom: {},
  isHidden: () => false,
});
