// Small pieces that several blocks share.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Sign, signWidth } from "../charts/key";
import type { KeyItem } from "../charts/view";
import type { Pen } from "../theme";

export const Swatch = ({ pen, shape = "line" }: { pen: Pen; shape?: KeyItem["shape"] }) => (
  <svg class="swatch" width={signWidth} height="12" aria-hidden="true">
    <Sign shape={shape} pen={pen} />
  </svg>
);

interface CardProps {
  kind: string;
  title: string;
  tools: ComponentChildren;
  notes: string[];
  children: ComponentChildren;
}

/** The frame of a chart, a table or a player. */
export const Card = ({ kind, title, tools, notes, children }: CardProps) => (
  <figure class={`card ${kind}`}>
    <figcaption>
      <span class="title">{title}</span>
      <span class="tools">{tools}</span>
    </figcaption>
    {children}
    {notes.length > 0 && <p class="aside">{notes.join(" ")}</p>}
  </figure>
);

export function CopyButton({ label, text }: { label: string; text: () => string }) {
  const [outcome, setOutcome] = useState("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome("Copied");
    } catch {
      setOutcome("Not allowed");
    }
    setTimeout(() => setOutcome(""), 1200);
  };
  return (
    <button title="Copy to the clipboard" aria-live="polite" onClick={copy}>
      {outcome || label}
    </button>
  );
}
