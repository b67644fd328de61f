// Numbers and names as charts write them.
import { format } from "d3-format";

export const fontSize = 11;

/** An estimate, as a saved figure is drawn where no font can be measured. */
export const widthOf = (text: string): number =>
  [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1 : /[ilj.,:; [\]]/.test(letter) ? 0.36 : 0.63), 0) *
  fontSize;

export const number = (value: number): string =>
  format(value !== 0 && (Math.abs(value) < 1e-4 || Math.abs(value) >= 1e9) ? ".3~e" : ",.5~r")(value);

export const withInterval = (value: number, low?: number | null, high?: number | null): string => {
  const short = (end: number) => number(Number(end.toPrecision(4)));
  return low == null || high == null ? short(value) : `${short(value)} [${short(low)}, ${short(high)}]`;
};

export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Names that are too wide lose their beginnings, as the names of a sweep differ at their ends. */
export function fitted(name: string, width: number): string {
  const letters = [...name];
  if (widthOf(name) <= width) return name;
  while (letters.length > 1 && widthOf(`…${letters.join("")}`) > width) letters.shift();
  return `…${letters.join("")}`;
}

/** Breaks a text into lines no wider than that. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    if (lines.length > 0 && widthOf(`${lines.at(-1)} ${word}`) <= width) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
