// A table that sorts and copies. Where its columns would not fit, each row becomes a block of labelled values.
import { max, sum } from "d3-array";
import { useMemo, useState } from "preact/hooks";
import { widthOf } from "../charts/words";
import type { Cell, Table } from "../model";
import { penOf } from "../theme";
import { Card, CopyButton, Swatch } from "./parts";
import { printing, theme, useSize } from "./state";
import { asCsv, asLatex, asText } from "./table_text";

interface Order {
  column: number;
  sign: 1 | -1;
}

const byText = new Intl.Collator("en", { numeric: true });

/** Rows without a number come last, either way. */
function sorted(rows: Cell[][], numeric: boolean[], order?: Order): Cell[][] {
  if (!order) return rows;
  const { column, sign } = order;
  const compare = (a: Cell, b: Cell) => {
    if (!numeric[column]) return sign * byText.compare(a.text, b.text);
    return a.value == null || b.value == null
      ? Number(a.value == null) - Number(b.value == null)
      : sign * (a.value - b.value);
  };
  return [...rows].sort((a, b) => compare(a[column], b[column]));
}

const isBadge = ({ tone }: Cell) => tone === "good" || tone === "warn" || tone === "bad";

/** Whether it needs a line of its own, once rows are blocks. */
const isWordy = ({ text, detail = "", mark }: Cell) =>
  Math.max(text.length, detail.length) > 32 || (mark !== undefined && text.length > 15);

/** About how wide it is if its words break only where `breaks` matches. */
function widthWith({ columns, rows }: Table, breaks: (cell: Cell) => RegExp): number {
  const [textScale, padding, swatch] = [1.06, 12, 25];
  const need = (cell: Cell) =>
    (isBadge(cell) ? widthOf(cell.text) + 18 : textScale * (max(cell.text.split(breaks(cell)), widthOf) ?? 0)) +
    (cell.mark === undefined ? 0 : swatch);
  return sum(columns, (head, column) => padding + Math.max(need(head), max(rows, (row) => need(row[column])) ?? 0));
}

/** Intervals move under their figures if the room is tight, and rows become blocks if even that will not do. */
function layoutsOf(table: Table): (width: number) => string | undefined {
  const tight = widthWith(table, (cell) => (cell.value == null ? /(?<=[ _-])/ : /(?<!,) /));
  const roomy = 1.25 * widthWith(table, (cell) => (cell.value == null ? / / : /(?<!,) (?!\[)/));
  return (width) => (width === 0 || width >= roomy ? undefined : width >= tight ? "tight" : "stacked");
}

/** Lets a name such as late_steps break after its underscore. */
const breakable = (name: string) => name.split(/(?<=_)/).flatMap((part, i) => (i > 0 ? [<wbr />, part] : [part]));

function Content({ cell }: { cell: Cell }) {
  const [figure, interval, remark] = cell.value == null ? [cell.text] : cell.text.split(/ (\[.*?\])[,;:]? ?/);
  const text = <span class={cell.tone}>{cell.link ? <a href={`#${cell.link}`}>{figure}</a> : breakable(figure)}</span>;
  return (
    <div class={cell.mark === undefined ? undefined : "marked"}>
      {cell.mark !== undefined && <Swatch pen={penOf(cell.mark, theme.value)} />}
      <div>
        {text} {interval && <span class="interval">{interval}</span>} {remark}
        {cell.detail && <small>{cell.detail}</small>}
      </div>
    </div>
  );
}

export function TableCard({ table }: { table: Table }) {
  const { columns } = table;
  const { ref, width } = useSize<HTMLDivElement>(780);
  const [order, setOrder] = useState<Order>();
  const [whole, setWhole] = useState(false);
  const numeric = useMemo(
    () => columns.map((_, column) => table.rows.some((row) => row[column].value != null)),
    [table],
  );
  const layoutAt = useMemo(() => layoutsOf(table), [table]);
  const wordy = useMemo(() => columns.map((_, column) => table.rows.some((row) => isWordy(row[column]))), [table]);
  const rows = sorted(table.rows, numeric, order);
  const fits = rows.length <= (printing.value ? Math.max(60, table.shown) : table.shown + 2);
  const shown = whole || fits ? rows : rows.slice(0, table.shown);
  const sortBy = (column: number) =>
    setOrder(order?.column !== column ? { column, sign: 1 } : order.sign > 0 ? { column, sign: -1 } : undefined);

  const tools = (
    <>
      <CopyButton label="Text" text={() => asText([columns, ...rows])} />
      <CopyButton label="CSV" text={() => asCsv([columns, ...rows])} />
      <CopyButton label="LaTeX" text={() => asLatex([columns, ...rows], numeric)} />
    </>
  );
  return (
    <Card kind="table" title={table.title} tools={tools} notes={table.notes}>
      <div ref={ref}>
        <table class={layoutAt(width)}>
          <thead>
            <tr>
              {columns.map((head, column) => (
                <th
                  scope="col"
                  aria-sort={order?.column === column ? (order.sign > 0 ? "ascending" : "descending") : undefined}
                >
                  <button aria-label={head.text} onClick={() => sortBy(column)}>
                    {breakable(head.text)}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr>
                {row.map((cell, column) => (
                  <td
                    data-column={columns[column].text}
                    class={cell.text ? (wordy[column] ? "wordy" : undefined) : "blank"}
                  >
                    <Content cell={cell} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {(whole || shown.length < rows.length) && (
        <p class="more">
          {shown.length} of {rows.length} rows{" "}
          <button onClick={() => setWhole(!whole)}>{whole ? "Show fewer" : "Show all"}</button>
        </p>
      )}
    </Card>
  );
}
