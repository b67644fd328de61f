// A drawn chart under the pointer and the keyboard: the readout, and zooming.
import { leastIndex } from "d3-array";
import { useMemo, useState } from "preact/hooks";
import type { Drawn, Readout, Zoom } from "../charts/view";
import { fontSize } from "../charts/words";
import { Swatch } from "./parts";

type Point = [number, number];

const leastDrag = 12;

function ReadoutBox({ readout, at, width }: { readout: Readout; at: number; width: number }) {
  const side = width < 420 ? { left: 0, top: "100%" } : at > width / 2 ? { right: width - at + 14 } : { left: at + 14 };
  return (
    <div class="readout" style={side}>
      <b>{readout.title}</b>
      {readout.lines.map(({ label, value, pen, nearest }) => (
        <div class={nearest ? "nearest" : undefined}>
          {pen && <Swatch pen={pen} />}
          <span>{label}</span> <span class="value">{value}</span>
        </div>
      ))}
    </div>
  );
}

interface StageProps {
  drawn: Drawn;
  width: number;
  title: string;
  onZoom: (zoom: Zoom) => void;
}

export function Stage({ drawn, width, title, onZoom }: StageProps) {
  const { box, spots, height, zoomTo } = drawn;
  const [cursor, setCursor] = useState<{ index: number; y?: number }>();
  const [drag, setDrag] = useState<[Point, Point]>();
  const body = useMemo(() => <g>{drawn.body}</g>, [drawn]);
  const spot = cursor && spots[cursor.index];
  const readout = spot?.read(cursor?.y);

  const placeOf = (event: PointerEvent): Point => {
    const corner = (event.currentTarget as Element).getBoundingClientRect();
    const inside = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));
    return [
      inside(event.clientX - corner.left, box.left, box.right),
      inside(event.clientY - corner.top, box.top, box.bottom),
    ];
  };
  const point = (event: PointerEvent) => {
    const [x, y] = placeOf(event);
    setCursor({ index: leastIndex(spots, (one) => Math.hypot(one.x - x, (one.y ?? y) - y)) ?? -1, y });
    if (drag) setDrag([drag[0], [x, y]]);
  };
  const press = (event: PointerEvent) => {
    point(event);
    if (!zoomTo || event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    setDrag([placeOf(event), placeOf(event)]);
  };
  const wide = drag && Math.abs(drag[0][0] - drag[1][0]) > leastDrag ? ([drag[0][0], drag[1][0]] as Point) : undefined;
  const tall =
    drag && Math.abs(drag[0][1] - drag[1][1]) > 2 * leastDrag ? ([drag[0][1], drag[1][1]] as Point) : undefined;
  const release = () => {
    if (wide && zoomTo) {
      onZoom(zoomTo(wide, tall));
      setCursor(undefined);
    }
    setDrag(undefined);
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const index = cursor?.index ?? -1;
    const moves = new Map(
      Object.entries({
        ArrowRight: index + 1,
        ArrowLeft: index - 1,
        PageDown: index + 10,
        PageUp: index - 10,
        Home: 0,
        End: Infinity,
      }),
    );
    const next = moves.get(event.key);
    const centre = spot?.x ?? (box.left + box.right) / 2;
    if (next !== undefined) {
      setCursor({ index: Math.max(0, Math.min(spots.length - 1, next)) });
    } else if (event.key === "+" && zoomTo && !event.ctrlKey && !event.metaKey) {
      onZoom(zoomTo([(box.left + centre) / 2, (centre + box.right) / 2]));
      setCursor(undefined);
    } else if (event.key === "Escape") {
      onZoom({});
      setCursor(undefined);
    } else {
      return;
    }
    event.preventDefault();
  };

  const [top, bottom] = tall ?? [box.top, box.bottom];
  return (
    <div
      class={zoomTo ? "stage zooms" : "stage"}
      tabIndex={0}
      role="application"
      aria-roledescription="chart"
      aria-label={`${title}. The left and right arrows read its values${zoomTo ? ", plus zooms, and Escape goes back" : ""}.`}
      onPointerDown={press}
      onPointerMove={point}
      onPointerUp={release}
      onPointerCancel={() => setDrag(undefined)}
      onPointerLeave={(event) => event.pointerType === "mouse" && setCursor(undefined)}
      onBlur={() => setCursor(undefined)}
      onDblClick={() => onZoom({})}
      onKeyDown={onKeyDown}
    >
      <svg viewBox={`0 0 ${width} ${height}`} fill="none" font-size={fontSize} aria-hidden="true">
        {body}
        {wide && <path class="brush" d={`M${wide[0]} ${top}H${wide[1]}V${bottom}H${wide[0]}z`} />}
        {spot && !wide && (
          <g class="cursor">
            {spot.y === undefined ? (
              <path d={`M${spot.x} ${box.top}V${box.bottom}`} />
            ) : (
              <circle cx={spot.x} cy={spot.y} r="6" />
            )}
            {readout?.lines.map(
              ({ y, pen }) =>
                y !== undefined &&
                y >= box.top &&
                y <= box.bottom && <circle class="value" cx={spot.x} cy={y} r="3.5" fill={pen?.colour} />,
            )}
          </g>
        )}
      </svg>
      <div aria-live="polite">
        {spot && readout && !wide && <ReadoutBox readout={readout} at={spot.x} width={width} />}
      </div>
    </div>
  );
}
