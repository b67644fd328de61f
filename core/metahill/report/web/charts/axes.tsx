// Scales, and the axes and grid that show them.
import { extent, max, range } from "d3-array";
import { scaleLinear, scaleLog, type ScaleContinuousNumeric } from "d3-scale";
import type { ComponentChildren, JSX } from "preact";
import type { Axis, Range } from "../model";
import type { Theme } from "../theme";
import type { Box } from "./view";
import { fitted, number, widthOf } from "./words";

export type Scale = ScaleContinuousNumeric<number, number>;
export type Span = [number, number];

export interface Tick {
  at: number;
  label: string;
}

/** The values' extent with a margin, but for the ends that `fixed` gives. */
export function domainOf(values: number[], log: boolean, fixed?: Range, margin = 0.04): Span {
  const [into, back] = log ? [Math.log, Math.exp] : [Number, Number];
  const usable = (value: number | null | undefined): value is number => value != null && (!log || value > 0);
  const [least = 0, most = 1] = extent(values.filter(usable), (value) => into(value));
  const room = most > least ? margin * (most - least) : log ? 0.5 : Math.abs(most) / 10 || 1;
  const [low, high] = fixed ?? [];
  return [usable(low) ? low : back(least - room), usable(high) ? high : back(most + room)];
}

export const scaleOf = (domain: Span, pixels: Span, log: boolean): Scale =>
  (log ? scaleLog() : scaleLinear()).domain(domain).range(pixels);

/** Where a value lies. One that a log scale cannot show lies far past the low end. */
export const placeOf = (scale: Scale, value: number): number => {
  const at = scale(value);
  const [from, to] = scale.range();
  return Math.round(10 * (Number.isFinite(at) ? Math.max(-1e5, Math.min(1e5, at)) : from + 100 * (from - to))) / 10;
};

export const within = (scale: Scale, value: number): boolean =>
  value >= scale.domain()[0] && value <= scale.domain()[1];

function roundValues([low, high]: number[], log: boolean, count: number): number[] {
  const decades = log ? Math.log10(high / low) : 0;
  if (decades < 0.8) return scaleLinear().domain([low, high]).ticks(count);
  const leads = [
    [1, 2, 3, 5, 7],
    [1, 2, 5],
    [1, 3],
  ].find((some) => some.length * decades <= count + 1) ?? [1];
  return range(Math.floor(Math.log10(low)), Math.log10(high), Math.ceil(decades / (count + 1)))
    .flatMap((power) => leads.map((lead) => Number(`${lead}e${power}`)))
    .filter((value) => value >= low && value <= high);
}

/** At round values, or at the `preferred` ones if there are just a few. */
export function ticksOf(scale: Scale, axis: Axis, log: boolean, gap: number, preferred: number[] = []): Tick[] {
  const length = Math.abs(scale.range()[1] - scale.range()[0]);
  const { names } = axis;
  if (names)
    return names.map((name, i) => ({ at: scale(i), label: fitted(name, Math.max(60, length / names.length - 6)) }));
  const few = preferred.length > 0 && preferred.length <= 8;
  const values = few ? preferred : roundValues(scale.domain(), log, Math.max(2, Math.round(length / gap)));
  // Zoomed far in, five digits no longer tell the ticks apart.
  const write = new Set(values.map(number)).size < values.length ? String : number;
  return values.filter((value) => within(scale, value)).map((value) => ({ at: scale(value), label: write(value) }));
}

/** Leaves out the labels that would run into the one before. */
export function spaced(ticks: Tick[]): Tick[] {
  let free = -Infinity;
  return ticks.filter(({ at, label }) => {
    if (at - widthOf(label) / 2 < free) return false;
    free = at + widthOf(label) / 2 + 6;
    return true;
  });
}

export const bottomRoom = 38;
export const roomFor = (ticks: Tick[], title: string): number =>
  (title ? 28 : 8) + (max(ticks, (tick) => widthOf(tick.label)) ?? 0);

/** Left out if it is empty, as an attribute with no value would not be XML. */
export const Path = (props: JSX.IntrinsicElements["path"]) => (props.d ? <path {...props} /> : null);

interface AxisProps {
  box: Box;
  ticks: Tick[];
  title: string;
  theme: Theme;
  grid?: boolean;
}

export const BottomAxis = ({ box, ticks, title, theme, grid = true }: AxisProps) => (
  <g text-anchor="middle" fill={theme.muted}>
    {grid && <Path d={ticks.map(({ at }) => `M${at} ${box.top}V${box.bottom}`).join("")} stroke={theme.grid} />}
    {grid && <Path d={`M${box.left} ${box.bottom}H${box.right}`} stroke={theme.rule} />}
    {spaced(ticks).map(({ at, label }) => (
      <text x={Math.min(at, box.right + 8 - widthOf(label) / 2)} y={box.bottom + 15}>
        {label}
      </text>
    ))}
    <text x={(box.left + box.right) / 2} y={box.bottom + 32} fill={theme.ink}>
      {title}
    </text>
  </g>
);

export const LeftAxis = ({ box, ticks, title, theme, grid = true }: AxisProps) => (
  <g text-anchor="end" fill={theme.muted}>
    {grid && <Path d={ticks.map(({ at }) => `M${box.left} ${at}H${box.right}`).join("")} stroke={theme.grid} />}
    {ticks.map(({ at, label }) => (
      <text x={box.left - 6} y={at + 4}>
        {label}
      </text>
    ))}
    <text
      transform={`translate(${box.left - roomFor(ticks, title) + 11} ${(box.top + box.bottom) / 2}) rotate(-90)`}
      text-anchor="middle"
      fill={theme.ink}
    >
      {title}
    </text>
  </g>
);

/** Cuts its children off at the box. */
export function Clipped({ box, children }: { box: Box; children: ComponentChildren }) {
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  return (
    <svg x={box.left} y={box.top} width={width} height={height} viewBox={`${box.left} ${box.top} ${width} ${height}`}>
      {children}
    </svg>
  );
}

/** Many round dots as one path, which is far quicker to draw than as many circles. */
export const Dots = (props: { at: number[][]; size: number; colour: string; opacity?: number }) => (
  <Path
    d={props.at.map(([x, y]) => `M${x} ${y}h.01`).join("")}
    stroke={props.colour}
    stroke-width={props.size}
    stroke-linecap="round"
    opacity={props.opacity}
  />
);

export const zoomedTo = (scale: Scale, pixels: Span): Span => extent(pixels, (at) => scale.invert(at)) as Span;
