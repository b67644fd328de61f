// The colours of charts. Those of the page around them are in styles/base.css.

export interface Theme {
  paper: string;
  ink: string;
  muted: string;
  grid: string;
  rule: string;
  /** For the many lines that are not among the best. */
  crowd: string;
  /** Okabe and Ito's colours, which colour-blind readers can tell apart, then three more. */
  marks: string[];
  /** From weak to strong. */
  ramp: string[];
  /** Against, even, and in favour. */
  sides: string[];
}

export const light: Theme = {
  paper: "#ffffff",
  ink: "#1b2028",
  muted: "#566070",
  grid: "#edf0f3",
  rule: "#b9c0ca",
  crowd: "#c6ccd4",
  marks: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#882255", "#30363f", "#999933", "#7656d6"],
  ramp: ["#f4f8fc", "#c9deef", "#7fb6dc", "#2a77b5", "#0b3a70"],
  sides: ["#eda869", "#f8f8f8", "#74b3de"],
};

export const dark: Theme = {
  paper: "#171b22",
  ink: "#e7ebf0",
  muted: "#a0aab8",
  grid: "#242a33",
  rule: "#4a5361",
  crowd: "#454d59",
  marks: ["#3d9be0", "#f47b2a", "#22bf91", "#e597c2", "#f2bb3c", "#9bd8fa", "#d6507f", "#dde2e9", "#b5b552", "#a48cf5"],
  ramp: ["#1c2531", "#1f4568", "#2a70a8", "#6db2e3", "#d3ebfc"],
  sides: ["#99511a", "#222730", "#1f6298"],
};

const dashes = [undefined, "6 3", "1.5 3", "8 3 1.5 3", "3 3", "12 4"];

export interface Pen {
  colour: string;
  dash?: string;
}

export const penOf = (mark: number, theme: Theme): Pen => ({
  colour: theme.marks[mark % theme.marks.length],
  dash: dashes[Math.floor(mark / theme.marks.length) % dashes.length],
});

/** The pens of these marks. Where two would look alike, the later one takes a colour that is free. */
export function distinctPens(marks: number[], theme: Theme): Pen[] {
  const looks = theme.marks.length * dashes.length;
  const taken = new Set<number>();
  return marks.map((mark) => {
    while (taken.has(mark % looks) && taken.size < looks) ++mark;
    taken.add(mark % looks);
    return penOf(mark, theme);
  });
}
