// A row of dots for each learner's runs, with their mean and its interval.
import { max, sort } from "d3-array";
import type { Strips } from "../model";
import { distinctPens } from "../theme";
import { BottomAxis, bottomRoom, Clipped, domainOf, Dots, placeOf, scaleOf, ticksOf, within, zoomedTo } from "./axes";
import { present, type Drawn, type KeyItem, type Spot, type View } from "./view";
import { fitted, number, widthOf } from "./words";

const mostStrips = 12;

export function drawStrips(chart: Strips, view: View): Drawn {
  const { theme, log } = view;
  const chosen = chart.strips.filter((strip) => !view.isHidden(strip));
  const strips = chosen.slice(0, mostStrips);
  const pens = distinctPens(
    strips.map((strip) => strip.mark),
    theme,
  );
  // Long names stand above their rows, so that none is cut short.
  const widest = max(strips, (strip) => widthOf(strip.label)) ?? 0;
  const above = widest > 0.3 * view.width;
  const leastPitch = above ? 38 : 28;
  const pitch = Math.max(leastPitch, Math.min(130, (view.height - bottomRoom - 4) / strips.length));
  const box = { left: above ? 8 : widest + 12, top: 4, right: view.width - 10, bottom: 4 + pitch * strips.length };
  const middle = (row: number) => box.top + pitch * (row + 0.5) + (above ? 7 : 0);

  const values = strips.flatMap((strip) => [...strip.values, ...present([strip.low, strip.high])]);
  const x = scaleOf(domainOf(values, log, view.zoom.x), [box.left, box.right], log);
  const goldenRatio = 0.618; // spreads successive seeds evenly over the row
  const dotAt = (row: number, i: number) => [
    placeOf(x, strips[row].values[i]),
    Math.round(middle(row) + Math.max(16, pitch / 3) * (((strips[row].seeds[i] * goldenRatio) % 1) - 0.5)),
  ];
  const cut = strips.flatMap((strip, row) => (strip.low !== null && log && strip.low <= 0 ? [row] : []));

  const spots = strips.flatMap((strip, row): Spot[] => {
    const mean = { label: "mean", value: strip.text, pen: pens[row] };
    const runs = strip.values.map((value, i) => {
      const lines = [{ label: `seed ${strip.seeds[i]}`, value: number(value) }, mean];
      return { value, x: x(value), y: dotAt(row, i)[1], read: () => ({ title: strip.label, lines }) };
    });
    const own = {
      value: strip.mean,
      x: x(strip.mean),
      y: middle(row),
      read: () => ({ title: strip.label, lines: [mean] }),
    };
    return [own, ...sort(runs, (run) => run.x)].filter((spot) => within(x, spot.value));
  });

  const body = (
    <>
      <BottomAxis
        box={box}
        ticks={ticksOf(x, chart.x, log, 70)}
        title={chart.x.title + (log ? " (log scale)" : "")}
        theme={theme}
      />
      {strips.map((strip, row) => (
        <text
          x={above ? box.left : box.left - 8}
          y={middle(row) + (above ? -13 : 4)}
          text-anchor={above ? "start" : "end"}
          fill={theme.ink}
        >
          {fitted(strip.label, view.width - 20)}
        </text>
      ))}
      <Clipped box={box}>
        {strips.map((strip, row) => (
          <g class="series" data-label={strip.label}>
            <Dots at={strip.values.map((_, i) => dotAt(row, i))} size={4.5} colour={pens[row].colour} opacity={0.6} />
            <path
              d={`M${placeOf(x, strip.mean)} ${middle(row) - 9}v18M${placeOf(x, strip.low ?? strip.mean)} ${middle(row)}H${placeOf(x, strip.high ?? strip.mean)}`}
              stroke={theme.ink}
              stroke-width="1.5"
            />
          </g>
        ))}
      </Clipped>
      {cut.map((row) => (
        <path class="cut" d={`M${box.left - 5} ${middle(row)}l6 -3v6z`} fill={theme.ink} />
      ))}
    </>
  );
  const key: KeyItem[] = [
    { label: "a run", shape: "dot", pen: { colour: theme.muted } },
    { label: "the mean's 95% interval", shape: "line", pen: { colour: theme.ink } },
  ];
  if (cut.length > 0) key.push({ label: "interval runs past the axis", shape: "cut", pen: { colour: theme.ink } });
  if (chosen.length > strips.length)
    key.push({ label: `the best ${strips.length} of ${chosen.length}`, shape: "dot", pen: { colour: "none" } });
  return {
    height: box.bottom + bottomRoom,
    leastHeight: box.top + leastPitch * strips.length + bottomRoom,
    body,
    box,
    spots,
    key,
    notes: [],
    zoomTo: (wide) => ({ x: zoomedTo(x, wide) }),
  };
}
