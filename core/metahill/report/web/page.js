// Draws each <figure> of the page from the data beside it: a chart, a drawing, or a player.
/* global chartSpec, suitsLogScale, vega, vegaLite */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {object} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
const append = (parent, tag, properties = {}) =>
  parent.appendChild(Object.assign(document.createElement(tag), properties));

const tooltip = append(document.body, "div", { id: "tooltip", hidden: true });

/** @type {(handler: unknown, event: MouseEvent, item: unknown, value: unknown) => void} */
function showTooltip(_handler, event, _item, value) {
  tooltip.hidden = !value;
  if (!value) return;
  tooltip.textContent =
    typeof value === "object"
      ? Object.entries(value)
          .map(([key, text]) => `${key}: ${text}`)
          .join("\n")
      : String(value);
  tooltip.style.left = `${Math.min(event.clientX + 12, innerWidth - tooltip.offsetWidth - 8)}px`;
  tooltip.style.top = `${event.clientY + 12}px`;
}

/** @type {(tools: HTMLElement, stage: HTMLElement) => void} */
function addSaveButtons(tools, stage) {
  /** @type {(href: string, download: string) => void} */
  const save = (href, download) => Object.assign(document.createElement("a"), { href, download }).click();
  const asSvg = () =>
    `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(stage.children[0]))}`;
  const savePng = async () => {
    const image = Object.assign(new Image(), { src: asSvg() });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), {
      width: 4 * image.width,
      height: 4 * image.height,
    });
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    save(canvas.toDataURL(), "figure.png");
  };
  append(tools, "button", { textContent: "SVG", onclick: () => save(asSvg(), "figure.svg") });
  append(tools, "button", { textContent: "PNG", onclick: savePng });
}

/** @type {(chart: Chart, stage: HTMLElement, tools: HTMLElement) => Promise<unknown>} */
function showChart(chart, stage, tools) {
  const view = { width: Math.min(500, innerWidth - 40), log: suitsLogScale(chart), runs: false };
  /** @type {Spec} */
  let drawn;
  const draw = () => {
    drawn?.finalize();
    drawn = new vega.View(vega.parse(vegaLite.compile(chartSpec(chart, view)).spec), {
      renderer: "svg",
      container: stage,
      tooltip: showTooltip,
    });
    return drawn.runAsync();
  };
  /** @type {(words: string, option: "log" | "runs") => void} */
  const addSwitch = (words, option) => {
    const label = append(tools, "label");
    const box = append(label, "input", { type: "checkbox", checked: view[option] });
    label.append(words);
    box.onchange = () => {
      view[option] = box.checked;
      draw();
    };
  };
  const scalable = ["curve", "distribution", "sweep", "heat"].includes(chart.kind);
  if (scalable && chart.rows.every((row) => row.y === null || row.y > 0)) addSwitch("log scale", "log");
  if (chart.kind === "curve" && chart.runs) addSwitch("single runs", "runs");
  return draw();
}

/** @type {(film: Film, stage: HTMLElement, tools: HTMLElement) => void} */
function showPlayer(film, stage, tools) {
  const last = film.frames.length - 1;
  const button = append(tools, "button", { textContent: "Play" });
  const slider = append(tools, "input", {
    type: "range",
    min: "0",
    max: String(last),
    value: String(last),
    ariaLabel: "step",
  });
  const status = append(tools, "output");
  let timer = 0;
  const draw = () => {
    const frame = film.frames[slider.valueAsNumber];
    const traces = film.traces.map(
      (trace) =>
        `<polyline points="${trace.slice(0, frame.traced).join(" ")}" stroke="#d55e00" stroke-width="0.8" opacity="0.6"/>`,
    );
    stage.innerHTML = `${film.opening}${frame.elements.map((index) => film.elements[index]).join("")}${traces.join("")}</svg>`;
    status.textContent = `step ${frame.step} of ${film.frames[last].step}${frame === film.frames[last] ? `: ${film.outcome}` : ""}`;
  };
  const pause = () => {
    clearInterval(timer);
    timer = 0;
    button.textContent = "Play";
  };
  const advance = () => {
    slider.valueAsNumber = (slider.valueAsNumber + 1) % film.frames.length;
    draw();
    if (slider.valueAsNumber === last) pause();
  };
  button.onclick = () => {
    if (timer) return pause();
    button.textContent = "Pause";
    timer = window.setInterval(advance, last > 100 ? 40 : 180);
  };
  slider.oninput = () => {
    pause();
    draw();
  };
  draw();
}

async function showFigures() {
  /** @type {(Chart & {svg?: string, film?: Film})[]} */
  const figures = JSON.parse(document.getElementById("figures")?.textContent ?? "[]");
  for (const element of document.querySelectorAll("figure")) {
    const figure = figures[Number(element.dataset.figure)];
    const stage = append(element, "div", { className: "stage" });
    const tools = append(element, "div", { className: "tools" });
    if (figure.svg) stage.innerHTML = figure.svg;
    else if (figure.film) showPlayer(figure.film, stage, tools);
    else await showChart(figure, stage, tools);
    addSaveButtons(tools, stage);
    await new Promise((resolve) => setTimeout(resolve)); // lets the page paint
  }
  document.body.dataset.ready = "true";
}

showFigures();
