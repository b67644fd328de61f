// Drawings, and episodes that play frame by frame. Several films share one set of controls.
import { greatest, max, sum } from "d3-array";
import { useEffect, useState } from "preact/hooks";
import type { Film, Player } from "../model";
import { Card } from "./parts";
import { SaveButtons } from "./save";

const framesASecond = 4;
const speeds = [0.25, 0.5, 1, 2, 4, 8];

/** A film that has ended stays at its last frame. */
const frameOf = (film: Film, at: number) => film.frames[Math.min(at, film.frames.length - 1)];

const panelsOf = (film: Film, at: number): string[] =>
  frameOf(film, at).panels.map((panel) => panel.map((index) => film.elements[index]).join(""));

/** One SVG, with a row of panels under each film's title. */
function asOneSvg(films: Film[], at: number): string {
  const gap = 14;
  const sizeOf = (panel: string, side: string) => Number(panel.match(`${side}="(\\d+)"`)?.[1]);
  const escaped = (text: string) => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;
  let [width, height, body] = [0, 0, ""];
  for (const film of films) {
    const panels = panelsOf(film, at);
    if (films.length > 1)
      body += `<text y="${(height += 20) - 6}" font-size="13" font-weight="bold">${escaped(film.title)}</text>`;
    panels.forEach((panel, i) => {
      const left = sum(panels.slice(0, i), (earlier) => sizeOf(earlier, "width") + gap);
      body += `<g transform="translate(${left} ${height})">${panel}</g>`;
      width = Math.max(width, left + sizeOf(panel, "width"));
    });
    height += (max(panels, (panel) => sizeOf(panel, "height")) ?? 0) + gap;
  }
  const paper = `<rect width="${width}" height="${height}" fill="#fff"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif">${paper}${body}</svg>`;
}

function Screen({ film, at, title }: { film: Film; at: number; title: string }) {
  const { status } = frameOf(film, at);
  return (
    <div class="film" style={{ flexBasis: 300 * film.frames[0].panels.length }}>
      {film.title && <b>{film.title}</b>}
      {/* The C++ side has escaped all text in these. */}
      <div
        class="panels"
        role="img"
        aria-label={`${title} ${film.title}`}
        dangerouslySetInnerHTML={{ __html: panelsOf(film, at).join("") }}
      />
      {status && (
        // The longest status keeps the room, so that what lies below holds still.
        <p class="status" data-longest={greatest(film.frames, (frame) => frame.status.length)?.status}>
          <output>{status}</output>
        </p>
      )}
    </div>
  );
}

const Icon = ({ path }: { path: string }) => (
  <svg width="14" height="14" aria-hidden="true">
    <path d={path} fill="currentColor" />
  </svg>
);

function Controls({ at, last, onSeek }: { at: number; last: number; onSeek: (at: number) => void }) {
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(last > 60 ? 4 : 1);
  useEffect(() => {
    if (!playing) return;
    if (at === last) return setPlaying(false);
    const timer = setTimeout(() => onSeek(at + 1), 1000 / (framesASecond * speed));
    return () => clearTimeout(timer);
  }, [playing, at, speed]);
  const seek = (to: number) => {
    setPlaying(false);
    onSeek(Math.max(0, Math.min(last, to)));
  };
  const play = () => {
    if (!playing && at === last) onSeek(0);
    setPlaying(!playing);
  };
  return (
    <div class="controls">
      <button aria-label="Previous frame" onClick={() => seek(at - 1)}>
        <Icon path="M2 2h2v10H2zM12 2v10L4 7z" />
      </button>
      <button class="play" aria-label={playing ? "Pause" : "Play"} onClick={play}>
        <Icon path={playing ? "M3 2h3v10H3zM8 2h3v10H8z" : "M3 1v12l10-6z"} />
      </button>
      <button aria-label="Next frame" onClick={() => seek(at + 1)}>
        <Icon path="M10 2h2v10h-2zM2 2v10l8-5z" />
      </button>
      <input
        type="range"
        aria-label="Frame"
        min="0"
        max={last}
        value={at}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.currentTarget.value))}>
        {speeds.map((one) => (
          <option value={one}>{one}×</option>
        ))}
      </select>
    </div>
  );
}

export function PlayerCard({ player }: { player: Player }) {
  const { films, title } = player;
  const last = (max(films, (film) => film.frames.length) ?? 1) - 1;
  const [at, setAt] = useState(last);
  const broad = sum(films, (film) => film.frames[0].panels.length) > 1;
  return (
    <Card
      kind={broad ? "player broad" : "player"}
      title={title}
      notes={player.notes}
      tools={<SaveButtons name={player.name} svg={() => asOneSvg(films, at)} />}
    >
      {last > 0 && <Controls at={at} last={last} onSeek={setAt} />}
      <div class="films">
        {films.map((film) => (
          <Screen film={film} at={at} title={title} />
        ))}
      </div>
    </Card>
  );
}
