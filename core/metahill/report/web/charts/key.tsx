// A chart's key: its signs, and its layout in a saved figure.
import type { Pen, Theme } from "../theme";
import type { KeyItem } from "./view";
import { widthOf, wrapped } from "./words";

export const signWidth = 18;

/** Drawn in a box of `signWidth` by 12. */
export function Sign({ shape, pen }: { shape: KeyItem["shape"]; pen: Pen }) {
  if (shape === "line") return <path d="M0 6H18" stroke={pen.colour} stroke-width="2.5" stroke-dasharray={pen.dash} />;
  if (shape === "dot") return <circle cx="9" cy="6" r="3.5" fill={pen.colour} />;
  if (shape === "ring") return <circle cx="9" cy="6" r="4.5" fill="none" stroke={pen.colour} stroke-width="1.8" />;
  return <path d={shape === "cut" ? "M9 2l4 8h-8z" : "M4 1h10v10H4z"} fill={pen.colour} />;
}

/** Sets the items in rows, from the top left. */
export function laidOutKey(items: KeyItem[], width: number, theme: Theme) {
  const [margin, lineHeight, indent] = [8, 15, signWidth + 5];
  let [x, y] = [margin, 0];
  const body = items.map(({ label, shape, pen }) => {
    const lines = wrapped(label, width - 2 * margin - indent);
    if (x > margin && x + indent + widthOf(label) > width - margin) [x, y] = [margin, y + lineHeight];
    const item = (
      <g class="key" transform={`translate(${x} ${y})`}>
        <Sign shape={shape} pen={pen} />
        {lines.map((line, i) => (
          <text x={indent} y={10 + lineHeight * i} fill={theme.ink}>
            {line}
          </text>
        ))}
      </g>
    );
    x += indent + widthOf(label) + 10;
    y += lineHeight * (lines.length - 1);
    return item;
  });
  return { body, height: items.length > 0 ? y + lineHeight + 2 : 0 };
}
