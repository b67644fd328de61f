// A table as text for the clipboard. The first row holds the columns' names.
import { max } from "d3-array";
import type { Cell } from "../model";

const textOf = (cell: Cell): string => (cell.detail ? `${cell.text} (${cell.detail})` : cell.text);

export function asText(rows: Cell[][]): string {
  const widths = rows[0].map((_, column) => max(rows, (row) => textOf(row[column]).length) ?? 0);
  return rows
    .map(
      (row) =>
        `${row
          .map((cell, column) => textOf(cell).padEnd(widths[column]))
          .join("  ")
          .trimEnd()}\n`,
    )
    .join("");
}

export function asCsv(rows: Cell[][]): string {
  const field = (cell: Cell) => {
    // A spreadsheet would run a name that starts like a formula.
    const text = typeof cell.value !== "number" && /^[=+\-@\t\r]/.test(cell.text) ? `'${textOf(cell)}` : textOf(cell);
    return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => `${row.map(field).join(",")}\n`).join("");
}

/** It needs the package booktabs. */
export function asLatex([head, ...body]: Cell[][], numeric: boolean[]): string {
  const field = (cell: Cell) =>
    cell.tone === "best" ? `\\textbf{${cell.latex ?? cell.text}}` : (cell.latex ?? cell.text);
  // After \\ or a rule, LaTeX would take [ or * as an option.
  const line = (row: Cell[]) => `${row.map(field).join(" & ").replace(/^[[*]/, "{}$&")} \\\\`;
  const columns = numeric.map((right) => (right ? "r" : "l")).join("");
  return [
    `\\begin{tabular}{${columns}}`,
    "\\toprule",
    line(head),
    "\\midrule",
    ...body.map(line),
    "\\bottomrule",
    "\\end{tabular}\n",
  ].join("\n");
}
