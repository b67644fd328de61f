// What charts.cpp and film.cpp hand to the page.

/** A part of a Vega-Lite definition, or an object of the Vega library. */
type Spec = Record<string, any>;
type Row = Record<string, any>;

interface Chart {
  kind: string;
  x?: string;
  y?: string;
  against?: string;
  series: string[];
  colours: string[];
  rows: Row[];
  others?: Row[];
  runs?: Row[];
  domain?: number[][];
}

interface View {
  width: number;
  log: boolean;
  runs: boolean;
}

interface Film {
  opening: string;
  elements: string[];
  frames: { step: number; elements: number[]; traced: number }[];
  traces: string[][];
  outcome: string;
}

declare const vega: Spec;
declare const vegaLite: Spec;
