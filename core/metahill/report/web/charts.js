// The Vega-Lite definition of each chart, shared by the page and by `metahill figure`.
/* exported chartSpec, suitsLogScale */

/** @type {(chart: Chart) => number[]} */
const valuesOf = (chart) => [...chart.rows, ...(chart.others ?? [])].map((row) => row.y).filter((y) => y !== null);

/** @type {(values: number[]) => boolean} */
const spansDecades = (values) =>
  values.every((value) => value > 0) &&
  values.reduce((a, b) => Math.max(a, b), 0) > 12 * values.reduce((a, b) => Math.min(a, b), Infinity);

/** @type {(chart: Chart) => boolean} */
const suitsLogScale = (chart) => spansDecades(valuesOf(chart));

/** @type {(field: string, title: string | undefined, log: boolean) => Spec} */
const numberAxis = (field, title, log) => ({
  field,
  title,
  type: "quantitative",
  scale: log ? { type: "log", nice: false, padding: 6 } : { zero: false, nice: false, padding: 6 },
  axis: log ? { format: ",~r", tickCount: 5, labelOverlap: "greedy" } : { tickCount: 6 },
});

/** @type {(chart: Chart, view: View) => Spec} */
const bySeries = (chart, view) => ({
  field: "series",
  scale: { domain: chart.series, range: chart.colours },
  legend: chart.series.length > 1 ? { columns: legendColumns(chart.series, view) } : null,
});

/** @type {(names: string[], view: View) => number} */
const legendColumns = (names, view) =>
  Math.max(1, Math.floor((view.width - 50) / (36 + 5.8 * Math.min(40, Math.max(...names.map((name) => name.length))))));

/** @type {(chart: Chart) => Spec[]} */
const estimateTooltip = (chart) => [
  { field: "series", title: "learner" },
  ...(chart.x ? [{ field: "x", title: chart.x }] : []),
  { field: "y", title: chart.y },
  { field: "low" },
  { field: "high" },
];

/**
 * A wide band must not squash the means, nor reach 0 on a log scale.
 * @type {(chart: Chart, log: boolean) => Row[]}
 */
function withTamedIntervals(chart, log) {
  const values = valuesOf(chart);
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const margin = Math.max(most - least, Math.abs(most) / 2);
  const [floor, ceiling] = log ? [least / 2, most * 3] : [least - margin, most + margin];
  return chart.rows
    .filter((row) => row.y !== null)
    .map((row) => ({ ...row, from: Math.max(row.low ?? row.y, floor), to: Math.min(row.high ?? row.y, ceiling) }));
}

/** @type {Record<string, (chart: Chart, view: View) => Spec>} */
const chartKinds = {
  curve: (chart, view) => ({
    data: { values: withTamedIntervals(chart, view.log) },
    encoding: { x: numberAxis("x", chart.x, false), y: numberAxis("y", chart.y, view.log) },
    layer: [
      {
        data: { values: chart.others ?? [] },
        mark: { type: "line", color: "#c9ced4", strokeWidth: 0.6 },
        encoding: { detail: { field: "series" }, tooltip: { field: "series" } },
      },
      {
        data: { values: view.runs ? (chart.runs ?? []) : [] },
        transform: [{ flatten: ["x", "y"] }, ...(view.log ? [{ filter: "datum.y > 0" }] : [])],
        mark: { type: "line", strokeWidth: 0.6, opacity: 0.35 },
        encoding: { color: bySeries(chart, view), detail: { field: "run" } },
      },
      {
        mark: { type: "area", opacity: 0.18 },
        encoding: { y: numberAxis("from", chart.y, view.log), y2: { field: "to" }, color: bySeries(chart, view) },
      },
      { mark: { type: "line", strokeWidth: 1.7 }, encoding: { color: bySeries(chart, view) } },
      { mark: { type: "circle", size: 70, opacity: 0 }, encoding: { tooltip: estimateTooltip(chart) } },
    ],
  }),

  distribution: (chart, view) => ({
    height: 24 * chart.series.length + 50,
    encoding: {
      y: { field: "series", sort: chart.series, title: null, type: "nominal" },
      x: numberAxis("y", chart.y, view.log),
    },
    layer: [
      {
        data: { values: chart.runs?.filter((run) => !view.log || run.y > 0) },
        transform: [{ calculate: "datum.run * 0.618 % 1", as: "jitter" }],
        mark: { type: "circle", size: 16, opacity: 0.45 },
        encoding: {
          yOffset: { field: "jitter", type: "quantitative", scale: { domain: [-0.3, 1.3] } },
          color: { ...bySeries(chart, view), legend: null },
          tooltip: [
            { field: "run", title: "seed" },
            { field: "y", title: chart.y },
          ],
        },
      },
      {
        data: { values: withTamedIntervals(chart, view.log) },
        mark: { type: "rule", strokeWidth: 1.5 },
        encoding: { x: numberAxis("from", chart.y, view.log), x2: { field: "to" } },
      },
      {
        mark: { type: "tick", color: "#24292f", thickness: 1.5, size: 14, opacity: 1 },
        encoding: { tooltip: estimateTooltip(chart) },
      },
    ],
  }),

  survival: (chart, view) => ({
    mark: { type: "line", interpolate: "step-after", strokeWidth: 1.7 },
    encoding: {
      x: numberAxis("x", "steps", true),
      y: { field: "y", type: "quantitative", title: "share unfinished" },
      color: bySeries(chart, view),
    },
  }),

  matrix: (chart) => ({
    height: 24 * chart.series.length + 70,
    encoding: {
      y: { field: "series", sort: chart.series, title: null },
      x: { field: "against", sort: chart.series, title: null, axis: { labelAngle: -30 } },
      tooltip: ["series", "against", "difference", "adjusted p"].map((field) => ({ field })),
    },
    layer: [
      {
        mark: { type: "rect", stroke: "white" },
        encoding: {
          color: {
            condition: {
              test: "datum.established",
              field: "y",
              type: "quantitative",
              legend: null,
              scale: { domain: [0, 0.5, 1], range: ["#f0b98d", "#fdfdfd", "#8fc3e3"], interpolate: "rgb" },
            },
            value: "#dfe2e6",
          },
        },
      },
      { mark: { type: "text", fontSize: 10 }, encoding: { text: { field: "y", type: "quantitative", format: ".0%" } } },
    ],
  }),

  sweep(chart, view) {
    const xs = chart.rows.map((row) => row.x);
    const numeric = xs.every((x) => typeof x === "number");
    return {
      data: { values: withTamedIntervals(chart, view.log) },
      encoding: {
        x: numeric
          ? numberAxis("x", chart.x, spansDecades(xs))
          : { field: "x", title: chart.x, sort: null, axis: { labelAngle: 0 } },
        y: numberAxis("y", chart.y, view.log),
        color: bySeries(chart, view),
      },
      layer: [
        {
          mark: { type: "rule", opacity: 0.6 },
          encoding: { y: numberAxis("from", chart.y, view.log), y2: { field: "to" } },
        },
        ...(numeric ? [{ mark: { type: "line", strokeWidth: 1.5 } }] : []),
        {
          mark: { type: "circle", size: xs.length > 50 ? 12 : 36, opacity: 1 },
          encoding: { tooltip: estimateTooltip(chart) },
        },
      ],
    };
  },

  heat: (chart, view) => ({
    mark: "rect",
    encoding: {
      x: { field: "x", type: "ordinal", title: chart.x, axis: { labelOverlap: true, labelAngle: 0 } },
      y: { field: "against", type: "ordinal", title: chart.against, sort: "descending", axis: { labelOverlap: true } },
      color: {
        field: "y",
        type: "quantitative",
        title: chart.y,
        scale: { scheme: "cividis", type: view.log ? "log" : "linear" },
        legend: { orient: "right", format: "~g" },
      },
      tooltip: [...estimateTooltip(chart), { field: "against", title: chart.against }],
    },
  }),

  weights: (chart, view) => ({
    mark: { type: "line", strokeWidth: 1.3 },
    encoding: {
      x: numberAxis("x", chart.x, false),
      y: numberAxis("y", chart.y, false),
      color: {
        field: "series",
        sort: null,
        scale: { scheme: "tableau20" },
        legend: {
          columns: legendColumns(
            chart.rows.slice(0, 40).map((row) => row.series),
            view,
          ),
          symbolLimit: 40,
        },
      },
      tooltip: [
        { field: "series", title: "weight" },
        { field: "y", title: "value" },
      ],
    },
    height: 380,
  }),

  plot(chart) {
    /** @type {(shape: string, mark: Spec, encoding: Spec) => Spec} */
    const layer = (shape, mark, encoding) => ({
      data: { values: chart.rows.filter((row) => row.shape === shape) },
      mark: { ...mark, clip: true },
      encoding,
    });
    const ends = { x2: { field: "x2" }, y2: { field: "y2" } };
    return {
      encoding: {
        x: { field: "x", type: "quantitative", title: chart.x, scale: { domain: chart.domain?.[0], nice: false } },
        y: { field: "y", type: "quantitative", title: chart.y, scale: { domain: chart.domain?.[1], nice: false } },
        color: { field: "colour", type: "nominal", scale: null },
        opacity: { field: "opacity", type: "quantitative", scale: null },
      },
      layer: [
        layer("cell", { type: "rect" }, ends),
        layer("line", { type: "rule" }, ends),
        layer("circle", { type: "circle", size: 18 }, {}),
        layer("text", { type: "text" }, { text: { field: "text" } }),
      ],
    };
  },
};

/** @type {(chart: Chart, view: View) => Spec} */
function chartSpec(chart, view) {
  const legendRows = chart.series.length > 1 ? Math.ceil(chart.series.length / legendColumns(chart.series, view)) : 0;
  const text = {
    labelFontSize: 10.5,
    titleFontSize: 11,
    titleFontWeight: "normal",
    labelColor: "#3d444d",
    titleColor: "#3d444d",
  };
  return {
    width: view.width,
    height: Math.round(Math.max(0.6 * view.width, 230) + 14 * legendRows),
    autosize: { type: "fit", contains: "padding" },
    background: "white",
    padding: { left: 5, top: 5, right: 12, bottom: 5 },
    data: { values: chart.rows },
    config: {
      font: "Helvetica, Arial, Liberation Sans, sans-serif",
      aria: false,
      view: { stroke: null },
      axis: { ...text, gridColor: "#eef0f2", domainColor: "#b4bac2", tickColor: "#b4bac2" },
      legend: {
        ...text,
        orient: "bottom",
        title: null,
        symbolType: "stroke",
        symbolStrokeWidth: 3,
        symbolOpacity: 1,
        labelLimit: 240,
        offset: 8,
      },
    },
    ...chartKinds[chart.kind](chart, view),
  };
}
