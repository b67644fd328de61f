// Grids of coloured tiles: sweeps, pairs of learners, and confusion matrices.
import { extent, max, range } from "d3-array";
import { scaleLinear } from "d3-scale";
import type { Heat, Tile } from "../model";
import type { Theme } from "../theme";
import { BottomAxis, bottomRoom, LeftAxis, roomFor, scaleOf, spaced, ticksOf, type Scale, type Span } from "./axes";
import { present, type Box, type Drawn, type KeyItem, type View } from "./view";
import { fitted, widthOf } from "./words";

const mostLearners = 12;
const rampRoom = 46;

/** Keeps the rows and columns of the best chosen learners. Columns go by number, as names would not fit. */
function narrowed(chart: Heat, view: View): Heat {
  if (!chart.learners) return chart;
  const { learners } = chart;
  const kept = range(learners.length)
    .filter((i) => !view.isHidden(learners[i]))
    .slice(0, mostLearners);
  const tiles = chart.facets[0].tiles
    .map((tile) => ({ ...tile, x: kept.indexOf(tile.x), y: kept.indexOf(tile.y) }))
    .filter((tile) => tile.x >= 0 && tile.y >= 0);
  return {
    ...chart,
    x: { ...chart.x, names: kept.map((i) => `${i + 1}`) },
    y: { ...chart.y, names: kept.map((i) => `${learners[i].label} · ${i + 1}`) },
    facets: [{ title: "", tiles }],
  };
}

interface Shading {
  domain: Span;
  log: boolean;
  inPercent: boolean;
  colour: (value: number) => string;
  /** Whether text on that value needs the paper's colour. */
  strong: (value: number) => boolean;
}

function shadingOf(chart: Heat, view: View): Shading {
  const { scale } = chart.colour;
  const measured = scale === "lower" || scale === "higher";
  const [least = 0, most = 1] = extent(present(chart.facets.flatMap((facet) => facet.tiles.map((tile) => tile.value))));
  const domain: Span = measured ? [least, most] : [0, 1];
  const log = measured && view.log && least > 0;
  const strength = scaleOf(domain, scale === "lower" ? [1, 0] : [0, 1], log);
  const stops = scale === "chance" ? view.theme.sides : view.theme.ramp;
  const blend = scaleLinear(
    stops.map((_, i) => i / (stops.length - 1)),
    stops,
  );
  return {
    domain,
    log,
    inPercent: !measured,
    colour: (value) => blend(strength(value)),
    strong: (value) => scale !== "chance" && strength(value) > 0.62,
  };
}

function Ramp({ box, shading, title, theme }: { box: Box; shading: Shading; title: string; theme: Theme }) {
  const slices = 40;
  const x: Scale = scaleOf(shading.domain, [box.left, box.right], shading.log);
  const width = (box.right - box.left) / slices;
  const percents = [0, 25, 50, 75, 100].map((percent) => ({ at: x(percent / 100), label: `${percent}%` }));
  return (
    <g shape-rendering="crispEdges">
      {range(slices).map((i) => (
        <rect
          x={box.left + i * width}
          y={box.top}
          width={width + 0.5}
          height={box.bottom - box.top}
          fill={shading.colour(x.invert(box.left + (i + 0.5) * width))}
        />
      ))}
      <BottomAxis
        box={box}
        ticks={shading.inPercent ? percents : ticksOf(x, { title }, shading.log, 50)}
        title={title}
        theme={theme}
        grid={false}
      />
    </g>
  );
}

export function drawHeat(whole: Heat, view: View): Drawn {
  const { theme } = view;
  const chart = narrowed(whole, view);
  const shading = shadingOf(chart, view);
  const [columns, rows] = [chart.x.names ?? [], chart.y.names ?? []];
  const rowLabels = rows.map((name) => fitted(name, 0.39 * view.width));
  const margin = roomFor(
    rowLabels.map((label) => ({ at: 0, label })),
    chart.y.title,
  );
  const inRow = Math.max(
    1,
    Math.min(chart.facets.length, Math.floor(view.width / (margin + Math.max(150, 34 * columns.length)))),
  );
  const wide = Math.min(120, (view.width / inRow - margin - 10) / Math.max(1, columns.length));
  const indent = (view.width / inRow - margin - 10 - wide * columns.length) / 2;
  const tall = Math.max(
    Math.min(wide, rows.length < 6 && chart.facets.length === 1 ? 44 : 30, 420 / rows.length),
    Math.min(14, 420 / rows.length),
  );
  const heading = chart.facets.length > 1 ? 20 : 4;
  const pitch = heading + tall * rows.length + bottomRoom + 4;
  const boxOf = (facet: number): Box => {
    const [left, top] = [
      ((facet % inRow) * view.width) / inRow + indent + margin,
      Math.floor(facet / inRow) * pitch + heading,
    ];
    return { left, top, right: left + wide * columns.length, bottom: top + tall * rows.length };
  };
  const centre = (box: Box, tile: Pick<Tile, "x" | "y">) => ({
    x: box.left + wide * (tile.x + 0.5),
    y: box.top + tall * (tile.y + 0.5),
  });
  const tiles = chart.facets.flatMap((facet) => facet.tiles);
  const legible = tall >= 13 && (max(tiles, (tile) => widthOf(tile.text)) ?? 0) <= wide;
  const gap = Math.min(wide, tall) > 8 ? 1 : 0;

  const facets = chart.facets.map((facet, i) => {
    const box = boxOf(i);
    const frame = (tile: Tile) => ({
      x: box.left + wide * tile.x + gap,
      y: box.top + tall * tile.y + gap,
      width: wide - gap,
      height: tall - gap,
      rx: 2 * gap,
    });
    const across = columns.map((name, x) => ({
      at: centre(box, { x, y: 0 }).x,
      label: fitted(name, Math.max(wide - 4, 56)),
    }));
    const down = rowLabels.map((label, y) => ({ at: centre(box, { x: 0, y }).y, label }));
    return (
      <g>
        <text x={box.left} y={box.top - 6} fill={theme.ink} font-weight="600">
          {fitted(facet.title, box.right - box.left)}
        </text>
        <LeftAxis
          box={box}
          ticks={down.filter((_, y) => y % Math.ceil(12 / tall) === 0)}
          title={chart.y.title}
          theme={theme}
          grid={false}
        />
        <BottomAxis box={box} ticks={spaced(across)} title={chart.x.title} theme={theme} grid={false} />
        {chart.colour.scale === "share" && (
          <rect
            x={box.left}
            y={box.top}
            width={box.right - box.left + gap}
            height={box.bottom - box.top + gap}
            fill={shading.colour(0)}
          />
        )}
        {facet.tiles.map((tile) => (
          <rect
            class="tile"
            {...frame(tile)}
            fill={tile.value === null || tile.muted ? theme.crowd : shading.colour(tile.value)}
          />
        ))}
        {legible &&
          facet.tiles.map((tile) => (
            <text
              x={centre(box, tile).x}
              y={centre(box, tile).y + 4}
              text-anchor="middle"
              fill={tile.value !== null && shading.strong(tile.value) ? theme.paper : theme.ink}
            >
              {tile.text}
            </text>
          ))}
        {facet.tiles.map(
          (tile) => tile.winner && <rect class="winner" {...frame(tile)} stroke={theme.marks[4]} stroke-width="3" />,
        )}
      </g>
    );
  });

  const bottom = Math.ceil(chart.facets.length / inRow) * pitch;
  const rampWidth = Math.min(240, view.width - 60);
  const ramp = {
    left: (view.width - rampWidth) / 2,
    right: (view.width + rampWidth) / 2,
    top: bottom,
    bottom: bottom + 8,
  };
  const key: KeyItem[] = [];
  const winner = tiles.find((tile) => tile.winner);
  if (winner) key.push({ label: `best: ${winner.details[0]}`, shape: "ring", pen: { colour: theme.marks[4] } });
  if (tiles.some((tile) => tile.muted))
    key.push({ label: "not significant", shape: "square", pen: { colour: theme.crowd } });
  if (tiles.some((tile) => tile.value === null))
    key.push({ label: "no value", shape: "square", pen: { colour: theme.crowd } });
  const chosen = chart.learners?.filter((learner) => !view.isHidden(learner)).length ?? 0;
  if (chosen > mostLearners)
    key.push({ label: `the best ${mostLearners} of ${chosen}`, shape: "dot", pen: { colour: "none" } });
  return {
    height: bottom + rampRoom,
    body: [
      facets,
      <Ramp
        box={ramp}
        shading={shading}
        title={chart.colour.title + (shading.log ? " (log scale)" : "")}
        theme={theme}
      />,
    ],
    box: { left: 0, top: 0, right: view.width, bottom },
    spots: chart.facets.flatMap((facet, i) =>
      facet.tiles.map((tile) => ({
        ...centre(boxOf(i), tile),
        read: () => ({ title: tile.details[0], lines: tile.details.slice(1).map((label) => ({ label })) }),
      })),
    ),
    key,
    notes: [],
  };
}
