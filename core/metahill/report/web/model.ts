// What the C++ side hands over (blocks.hpp). It decides every number and sentence; these scripts only lay them out.

export interface Page {
  title: string;
  about: string;
  facts: string[];
  /** Those that a reader can choose among, for all charts at once. */
  learners: Identity[];
  blocks: Block[];
  sections: Section[];
}

export interface Section {
  id: string;
  title: string;
  blocks: Block[];
  sections: Section[];
}

export type Block = Text | Notes | Tally | Group | Choice | Table | Player | Chart;

/** Whose line, dot or row it is. */
export interface Identity {
  label: string;
  /** Picks a colour and, once the colours are used up, a dash pattern. */
  mark: number;
  /** Shared by all that belongs to one learner. */
  learner?: string;
}

export interface Text {
  kind: "lead" | "paragraph" | "aside" | "warning" | "code";
  text: string;
}

export interface Notes {
  kind: "notes";
  items: { who: string; text: string }[];
}

export type Tone = "good" | "bad" | "warn" | "best" | "quiet";

export interface Tally {
  kind: "tally";
  items: { count: number; text: string; tone: Tone }[];
}

export interface Group {
  /** A grid sets its blocks side by side; a fold is closed at first. */
  kind: "grid" | "fold";
  title?: string;
  blocks: Block[];
}

/** Shows one of its options at a time. */
export interface Choice {
  kind: "choice";
  title: string;
  options: { label: string; blocks: Block[] }[];
}

export interface Cell {
  text: string;
  /** The text for LaTeX, where that differs. */
  latex?: string;
  /** A second, smaller line. */
  detail?: string;
  /** What it sorts by, if it is a number. */
  value?: number | null;
  mark?: number;
  tone?: Tone;
  /** A section's id. */
  link?: string;
}

export interface Table {
  kind: "table";
  title: string;
  columns: Cell[];
  rows: Cell[][];
  /** How many rows show at first. */
  shown: number;
  notes: string[];
}

/** A drawing, an episode to play, or several that play in step. */
export interface Player {
  kind: "player";
  title: string;
  /** For a saved file. */
  name: string;
  films: Film[];
  notes: string[];
}

export interface Film {
  title: string;
  /** Pieces of SVG, which the frames share. */
  elements: string[];
  frames: { status: string; panels: number[][] }[];
}

export type Chart = Lines | Strips | Heat | Plot;
/** Null where there is no value. */
export type Values = (number | null)[];
export type Range = [number | null, number | null];

export interface Axis {
  title: string;
  /** With these, a value is an index into them. */
  names?: string[];
  log?: boolean;
}

interface Figure {
  title: string;
  name: string;
  x: Axis;
  y: Axis;
  notes: string[];
}

export interface Series extends Identity {
  /** A curve has a band, and points have bars. Dots are not joined. */
  style: "curve" | "steps" | "points" | "dots";
  x: number[];
  y: Values;
  low?: Values;
  high?: Values;
  /** What each point stands for, where its x does not say all. */
  places?: string[];
  runs?: Values[];
}

export interface Lines extends Figure {
  kind: "lines";
  series: Series[];
  winner?: { x: number; y: number; label: string };
  /** Which runs the series' `runs` are. */
  runsNote?: string;
}

export interface Strip extends Identity {
  text: string;
  mean: number;
  low: number | null;
  high: number | null;
  seeds: number[];
  values: number[];
}

export interface Strips extends Figure {
  kind: "strips";
  strips: Strip[];
}

export interface Tile {
  x: number;
  y: number;
  value: number | null;
  text: string;
  /** The readout's lines. */
  details: string[];
  muted?: boolean;
  winner?: boolean;
}

export interface Heat extends Figure {
  kind: "heat";
  /** What the colour shows, and how: darker is lower, darker is higher, a share, or a chance on either side of even. */
  colour: { title: string; scale: "lower" | "higher" | "share" | "chance" };
  facets: { title: string; tiles: Tile[] }[];
  /** If both axes list learners. */
  learners?: Identity[];
}

/** A panel of a scene that has axes. */
export interface Plot extends Figure {
  kind: "plot";
  domain: [[number, number], [number, number]];
  shapes: { kind: string; at: [number, number, number, number]; colour: string; opacity: number; text: string }[];
  key: { kind: string; colour: string; text: string }[];
}
