// The contents, the choice of learners and the theme. On a narrow screen they fold into a bar at the top.
import { useEffect, useState } from "preact/hooks";
import type { Identity, Page, Section } from "../model";
import { penOf } from "../theme";
import { Swatch } from "./parts";
import { hiddenLearners, theme, toggled, wantsDark } from "./state";

/** The id of the last section whose top has passed the upper part of the window. */
function useCurrentSection(): string | undefined {
  const [current, setCurrent] = useState<string>();
  useEffect(() => {
    const look = () => {
      const passed = [...document.querySelectorAll("section")].filter(
        (one) => one.getBoundingClientRect().top < innerHeight / 3,
      );
      setCurrent(passed.at(-1)?.id);
    };
    look();
    addEventListener("scroll", look, { passive: true });
    return () => removeEventListener("scroll", look);
  }, []);
  return current;
}

const Links = ({ sections, current }: { sections: Section[]; current?: string }) => (
  <ul>
    {sections.map(({ id, title, sections: inner }) => (
      <li>
        <a href={`#${id}`} aria-current={id === current ? "location" : undefined}>
          {title}
        </a>
        {inner.length > 0 && <Links sections={inner} current={current} />}
      </li>
    ))}
  </ul>
);

function Contents({ sections, onFollow }: { sections: Section[]; onFollow: () => void }) {
  return (
    <nav aria-label="Contents" onClick={onFollow}>
      <p class="heading">Contents</p>
      <Links sections={sections} current={useCurrentSection()} />
    </nav>
  );
}

function Learners({ learners }: { learners: Identity[] }) {
  const mostListed = 100;
  const [filter, setFilter] = useState("");
  const hidden = hiddenLearners.value;
  const idOf = (who: Identity) => who.learner ?? "";
  const matching = learners.filter((who) => who.label.toLowerCase().includes(filter.toLowerCase()));
  const showOnly = (shown: Identity[]) => {
    const kept = new Set(shown);
    hiddenLearners.value = new Set(learners.filter((who) => !kept.has(who)).map(idOf));
  };
  return (
    <div class="learners" role="group" aria-label="Learners in the charts">
      <p class="heading">
        Learners
        <span class="tools">
          <button onClick={() => showOnly(matching)}>{filter ? "These" : "All"}</button>
          <button onClick={() => showOnly([])}>None</button>
        </span>
      </p>
      {learners.length > 12 && (
        <input
          type="search"
          aria-label="Find learners"
          placeholder="Find"
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      {matching.slice(0, mostListed).map((who) => (
        <label key={who.learner}>
          <input
            type="checkbox"
            checked={!hidden.has(idOf(who))}
            onChange={() => (hiddenLearners.value = toggled(hidden, idOf(who)))}
          />
          <Swatch pen={penOf(who.mark, theme.value)} />
          <span>{who.label}</span>
        </label>
      ))}
      {matching.length > mostListed && <p class="aside">and {matching.length - mostListed} more; type to find them</p>}
    </div>
  );
}

export function Sidebar({ page }: { page: Page }) {
  const [open, setOpen] = useState(false);
  const hasMenu = page.sections.length > 0;
  return (
    <aside class={open ? "open" : undefined}>
      <div class="bar">
        <b>metahill</b>
        {hasMenu && (
          <button class="menu" aria-expanded={open} onClick={() => setOpen(!open)}>
            {page.learners.length > 1 ? "Contents and learners" : "Contents"}
          </button>
        )}
        <button aria-pressed={wantsDark.value} onClick={() => (wantsDark.value = !wantsDark.value)}>
          Dark
        </button>
      </div>
      <div class="drawer">
        {hasMenu && <Contents sections={page.sections} onFollow={() => setOpen(false)} />}
        {page.learners.length > 1 && <Learners learners={page.learners} />}
      </div>
    </aside>
  );
}
