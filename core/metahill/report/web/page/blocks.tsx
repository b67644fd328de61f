// Each kind of block, and those that hold others.
import { useState } from "preact/hooks";
import type { Block, Choice, Group } from "../model";
import { ChartCard } from "./chart_card";
import { CopyButton } from "./parts";
import { PlayerCard } from "./player_card";
import { printing } from "./state";
import { TableCard } from "./table_card";

/** Its blocks are not drawn until it is opened, or printed. */
function Fold({ fold }: { fold: Group }) {
  const [opened, setOpened] = useState(false);
  const open = opened || printing.value;
  return (
    <details open={open} onToggle={(event) => printing.value || setOpened(event.currentTarget.open)}>
      <summary>{fold.title}</summary>
      {open && <Blocks blocks={fold.blocks} />}
    </details>
  );
}

function Chooser({ choice }: { choice: Choice }) {
  const { title, options } = choice;
  const [chosen, setChosen] = useState(0);
  const short = options.length <= 10 && options.every((option) => option.label.length <= 28);
  return (
    <div class="choice">
      <div class="options" role="group" aria-label={title}>
        <span>{title}</span>
        {short ? (
          options.map((option, i) => (
            <button aria-pressed={i === chosen} onClick={() => setChosen(i)}>
              {option.label}
            </button>
          ))
        ) : (
          <select aria-label={title} value={chosen} onChange={(event) => setChosen(Number(event.currentTarget.value))}>
            {options.map((option, i) => (
              <option value={i}>{option.label}</option>
            ))}
          </select>
        )}
      </div>
      <p class="on-paper">
        {title}: {options[chosen].label} (one of {options.length} on the page)
      </p>
      <Blocks key={chosen} blocks={options[chosen].blocks} />
    </div>
  );
}

function One({ block }: { block: Block }) {
  switch (block.kind) {
    case "lead":
    case "paragraph":
    case "aside":
    case "warning":
      return <p class={block.kind}>{block.text}</p>;
    case "code":
      return (
        <div class="code">
          <span class="tools">
            <CopyButton label="Copy" text={() => block.text} />
          </span>
          <pre>{block.text}</pre>
        </div>
      );
    case "notes":
      return (
        <ul class="notes">
          {block.items.map(({ who, text }) => (
            <li>
              {who.length <= 40 && <b>{who}: </b>}
              {text}
              {who.length > 40 && <small>{who}</small>}
            </li>
          ))}
        </ul>
      );
    case "tally":
      return (
        <ul class="tally">
          {block.items.map(({ count, text, tone }) => (
            <li data-tone={tone}>
              <b>{count}</b> {text}
            </li>
          ))}
        </ul>
      );
    case "grid":
      return (
        <div class="grid">
          <Blocks blocks={block.blocks} />
        </div>
      );
    case "fold":
      return <Fold fold={block} />;
    case "choice":
      return <Chooser choice={block} />;
    case "table":
      return <TableCard table={block} />;
    case "player":
      return <PlayerCard player={block} />;
    default:
      return <ChartCard chart={block} />;
  }
}

export const Blocks = ({ blocks }: { blocks: Block[] }) => (
  <>
    {blocks.map((block) => (
      <One block={block} />
    ))}
  </>
);
