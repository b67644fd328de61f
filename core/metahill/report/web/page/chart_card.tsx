// A chart with its switches, key and notes.
import { useMemo, useState } from "preact/hooks";
import { draw, standalone } from "../charts/chart";
import { allowsLog, firstView, type KeyItem, type View, type Zoom } from "../charts/view";
import { counted } from "../charts/words";
import type { Chart, Identity } from "../model";
import { Card, Swatch } from "./parts";
import { SaveButtons } from "./save";
import { Stage } from "./stage";
import { hiddenLearners, theme, toggled, useSize } from "./state";

function identitiesIn(chart: Chart): Identity[] {
  if (chart.kind === "lines") return chart.series;
  if (chart.kind === "strips") return chart.strips;
  return chart.kind === "heat" ? (chart.learners ?? []) : [];
}

function Key({ items, view, onToggle }: { items: KeyItem[]; view: View; onToggle: (who: Identity) => void }) {
  const entry = ({ label, shape, pen, who }: KeyItem) => {
    const content = [<Swatch pen={pen} shape={shape} />, label];
    if (!who) return <span>{content}</span>;
    return (
      <button aria-pressed={!view.isHidden(who)} onClick={() => onToggle(who)}>
        {content}
      </button>
    );
  };
  return <div class="key">{items.map(entry)}</div>;
}

export function ChartCard({ chart }: { chart: Chart }) {
  const { ref, width, height } = useSize<HTMLDivElement>(430);
  const [first, scalable] = useMemo(() => [firstView(chart), allowsLog(chart)], [chart]);
  const [log, setLog] = useState(first.log);
  const [runs, setRuns] = useState(false);
  const [zoom, setZoom] = useState<Zoom>({});
  // Lines that are no learner's, such as weights, are hidden in their own chart alone.
  const [hiddenHere, setHiddenHere] = useState<ReadonlySet<string>>(new Set());
  const hidden = hiddenLearners.value;
  const isHidden = (who: Identity) => (who.learner === undefined ? hiddenHere.has(who.label) : hidden.has(who.learner));
  const toggle = (who: Identity) => {
    if (who.learner === undefined) setHiddenHere(toggled(hiddenHere, who.label));
    else hiddenLearners.value = toggled(hidden, who.learner);
  };

  const left = identitiesIn(chart).filter(isHidden);
  const view: View = { width, height, theme: theme.value, log, runs, zoom, isHidden };
  const leftOut = left.map((who) => who.label).join("\n");
  const drawn = useMemo(
    () => (width > 0 ? draw(chart, view) : undefined),
    [chart, width, height, view.theme, log, runs, zoom, leftOut],
  );

  const notes = [...chart.notes, ...(drawn?.notes ?? [])];
  if (left.length > 0)
    notes.push(
      `Hidden: ${left.length > 4 ? counted(left.length, "learner") : left.map((who) => who.label).join(", ")}.`,
    );
  if (zoom.x) notes.push("Zoomed in.");
  const tools = (
    <>
      {zoom.x && <button onClick={() => setZoom({})}>Reset zoom</button>}
      {scalable && (
        <button title="Logarithmic scale" aria-pressed={log} onClick={() => setLog(!log)}>
          Log
        </button>
      )}
      {chart.kind === "lines" && chart.runsNote && (
        <button title="Show single runs" aria-pressed={runs} onClick={() => setRuns(!runs)}>
          Runs
        </button>
      )}
      <SaveButtons name={chart.name} svg={() => standalone(chart, view)} />
    </>
  );
  return (
    <Card kind={chart.kind} title={chart.title} tools={tools} notes={notes}>
      <div ref={ref} class="canvas" style={{ minHeight: drawn?.leastHeight ?? drawn?.height ?? 300 }}>
        {drawn && <Stage drawn={drawn} width={width} title={chart.title} onZoom={setZoom} />}
      </div>
      {drawn && <Key items={drawn.key} view={view} onToggle={toggle} />}
    </Card>
  );
}
